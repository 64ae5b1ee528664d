"""Where a server is, and how to be let in. No error shows a key."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from titlebout import TitleBoutError
from titlebout_server.settings import StartError, variable

KEY_FILE_FLAG = "--api-key-file"
KEY_VARIABLE = variable("api_key")


class Given(NamedTuple):
    """A setting, and the flag or variable that gave it; if none did, the flag that would."""

    source: str
    value: str | None


@dataclass(frozen=True)
class Remote:
    address: str
    tls: bool
    ca_file: Given
    client_cert: Given
    client_key: Given
    api_key_file: str | None


def key_in(path: str) -> str:
    """The file is like the server's, with one key."""
    # Here, since it loads the engine, which a call to a server does not otherwise need.
    from titlebout_server.security.keys import key_lines

    try:
        lines = key_lines(KEY_FILE_FLAG, Path(path))
    except StartError as error:
        raise TitleBoutError(str(error)) from None
    keys = {number: line for number, line in enumerate(lines, 1) if line}
    if not keys:
        raise _refusal("the file holds no key")
    first, *others = keys
    if others:
        raise _refusal(f"the file must hold one key, but has text on lines {first} and {others[0]}")
    return keys[first]


def _refusal(message: str) -> TitleBoutError:
    return TitleBoutError(f"{KEY_FILE_FLAG}: {message}")
