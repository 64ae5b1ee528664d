"""Reads an API key from a file. No error shows the text, or the path, which may be a key."""

import json
from pathlib import Path

from titlebout import TitleBoutError

KEY_FILE_FLAG = "--api-key-file"
_MOST_BYTES = 64 * 1024


def key_in(path: str) -> str:
    """The file is like the server's, with one key."""
    # Here, since it loads the engine, which a call to a server does not otherwise need.
    from titlebout_server.keys import _COMMENT

    try:
        with Path(path).open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise _refusal(f"cannot read the file: {error.strerror}") from None
    if len(content) > _MOST_BYTES:
        raise _refusal("the file is far too large to hold one key")
    text = content.decode(json.detect_encoding(content), errors="replace")
    lines = (_COMMENT.sub("", line).strip() for line in text.splitlines())
    keys = {number: line for number, line in enumerate(lines, 1) if line}
    if not keys:
        raise _refusal("the file holds no key")
    first, *others = keys
    if others:
        raise _refusal(f"the file must hold one key, but has text on lines {first} and {others[0]}")
    return keys[first]


def _refusal(message: str) -> TitleBoutError:
    return TitleBoutError(f"{KEY_FILE_FLAG}: {message}")
