"""Reads the text of a pack file, and its TOML, within bounds."""

import re
import tomllib
from pathlib import Path

from titlebout_engine.charts.loader import Document
from titlebout_engine.files import Unreadable, decoded

MAX_PACK_BYTES = 1_000_000
# Python refuses to print a number much longer than this.
_LONGEST_LINE = 2_000
_DEEPEST = 12
_TOO_LARGE = f"is larger than {MAX_PACK_BYTES:,} bytes"
_TOO_DEEP = "is nested too deeply to be a pack"
# What word processors and web pages put in, which looks like sound TOML.
_PASTED = {
    r"=\s*[\u2018\u201c\u201e]": "; use straight quotes",
    r"\xa0=|=\xa0": "; use plain spaces, not no-break ones",
}
# The parser needs memory for the square of a dotted key's length.
_LONG_KEY = re.compile(
    rf"""[ \t\[]*(?:(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')[ \t]*\.[ \t]*){{{_DEEPEST}}}"""
)


def text_of(path: Path) -> str:
    """Raises `Unreadable`."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PACK_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > MAX_PACK_BYTES:
        raise Unreadable(_TOO_LARGE)
    try:
        return decoded(content)
    except Unreadable:
        raise Unreadable("is not text, or is cut short; save it as TOML in UTF-8") from None


def document_of(text: str) -> Document:
    """Raises `Unreadable`."""
    if len(text) > MAX_PACK_BYTES:
        raise Unreadable(_TOO_LARGE)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            raise Unreadable(f"line {number} is longer than {_LONGEST_LINE:,} characters")
        if _LONG_KEY.match(line):
            raise Unreadable(f"line {number} {_TOO_DEEP}")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = "".join(advice for mark, advice in _PASTED.items() if re.search(mark, text))
        raise Unreadable(f"is not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    if _is_deeper(document, _DEEPEST):
        raise Unreadable(_TOO_DEEP)
    return document


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in parts)
