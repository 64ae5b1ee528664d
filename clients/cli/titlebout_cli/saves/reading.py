"""Reads back a JSON file that a command saved, and names the cause if it cannot."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from titlebout import TitleBoutError
from titlebout_cli.saves.destination import FilePath
from titlebout_cli.saves.file_header import FILE_VERSION
from titlebout_cli.wording import printable
from titlebout_engine.files import Unreadable, decoded

T = TypeVar("T")
M = TypeVar("M", bound=Message)

MOST_BYTES = 200_000_000

# From here on, a tool that keeps numbers as floats has changed their last digits.
_FIRST_INEXACT = 2**53
_LONGEST_CAUSE = 300


def read_json(
    path: FilePath, file_type: str, what: str, interpret: Callable[[dict[str, Any]], T]
) -> T:
    """`what` names the kind of file to people. `interpret` refuses with a ValueError."""
    try:
        saved = _parsed(decoded(_content(path)), what)
        check_header(saved, file_type, what)
        return interpret(saved)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except RecursionError:
        cause = f"is nested too deeply to be {what}"
    except (Unreadable, ValueError) as error:
        cause = str(error)
    raise TitleBoutError(printable(f"{path}: {cause[:_LONGEST_CAUSE]}"))


def saved_message(saved: dict[str, Any], key: str, message: M, *required: str) -> M:
    """The message under this key, which must have the required fields."""
    fields = saved.get(key)
    if not isinstance(fields, dict):
        raise ValueError(f"has no object under {key!r}")
    # Left to the server's defaults, these would give some other bout.
    for field in required:
        if fields.get(field) in (None, [], "") or fields[field] is False:
            raise ValueError(f"{key}.{field} is missing")
    seed = fields.get("seed", 0)
    is_digits = isinstance(seed, str) and seed.strip().isdecimal()
    if not is_digits and not (type(seed) is int and seed < _FIRST_INEXACT):
        raise ValueError(
            f"{key}.seed is {seed!r}, which may have been rounded; "
            "it must be all of the seed's digits, in quotes"
        )
    try:
        return ParseDict(fields, message)
    except (ParseError, OverflowError) as error:
        # The later lines list every field that there is.
        raise ValueError(f"{key}: {str(error).splitlines()[0]}") from None


def house_rules_in(saved: dict[str, Any]) -> str:
    text = saved.get("house_rules", "")
    if not isinstance(text, str):
        raise ValueError("house_rules must be the text of a pack")
    return text


def _content(path: FilePath) -> bytes:
    with Path(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError(f"is larger than {MOST_BYTES:,} bytes")
    return content


def _parsed(text: str, what: str) -> Any:
    if not text.lstrip().startswith("{"):
        raise ValueError(f"is not {what}: it does not start as a JSON object")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"is cut short or is not valid JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"has {key!r} twice in one object")
        fields[key] = value
    return fields


def check_header(saved: dict[str, Any], file_type: str, what: str) -> None:
    if saved.get("file_type") != file_type:
        raise ValueError(f"is not {what}: its file_type is not {file_type!r}")
    version = saved.get("file_version")
    if version != FILE_VERSION:
        is_later = isinstance(version, int) and version > FILE_VERSION
        advice = "upgrade titlebout to read it" if is_later else f"it must be {FILE_VERSION}"
        raise ValueError(f"file_version is {version!r}; {advice}")
