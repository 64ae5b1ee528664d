"""The JSON file that holds a tournament's results and the whole request, for a replay."""

import json
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict, ParseError

from titlebout import TitleBoutError
from titlebout.v1.tournament_service_pb2 import Tournament
from titlebout_cli.reports.destination import FilePath
from titlebout_cli.reports.file_header import FILE_VERSION, TOURNAMENT_FILE, file_header
from titlebout_cli.reports.report import Report
from titlebout_cli.reports.summary import summary_object
from titlebout_cli.text import printable
from titlebout_engine.rosters.formats.decoding import decoded
from titlebout_engine.rosters.problems import Unreadable

MOST_BYTES = 200_000_000

# From here on, a tool that keeps numbers as floats has changed their last digits.
_FIRST_INEXACT = 2**53
_LONGEST_CAUSE = 300
_NOT_OURS = "is not a tournament saved by 'titlebout tournament --out FILE.json'"


def saved_json(report: Report) -> str:
    whole = Tournament(entrants=report.tournament.entrants)
    whole.MergeFrom(report.start.tournament)
    if report.tournament.HasField("deck"):
        whole.deck.CopyFrom(report.tournament.deck)
    request = MessageToDict(whole, preserving_proto_field_name=True)
    saved = {**file_header(TOURNAMENT_FILE), **summary_object(report), "tournament": request}
    if report.house_rules:
        saved["house_rules"] = report.house_rules
    return json.dumps(saved, indent=2) + "\n"


def read_saved(path: FilePath) -> tuple[Tournament, str]:
    """The request, and the text of its house pack if it has one."""
    try:
        saved = _parsed(decoded(_content(path)))
        return _tournament(_request(saved)), _house_rules(saved)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except RecursionError:
        cause = "is nested too deeply to be a saved tournament"
    except (Unreadable, ValueError) as error:
        cause = str(error)
    raise TitleBoutError(printable(f"{path}: {cause[:_LONGEST_CAUSE]}"))


def _content(path: FilePath) -> bytes:
    with Path(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError(f"is larger than {MOST_BYTES:,} bytes")
    return content


def _parsed(text: str) -> Any:
    if not text.lstrip().startswith("{"):
        raise ValueError(f"{_NOT_OURS}: it does not start as a JSON object")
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


def _request(saved: Any) -> dict[str, Any]:
    if saved.get("file_type") != TOURNAMENT_FILE:
        raise ValueError(f"{_NOT_OURS}: its file_type is not {TOURNAMENT_FILE!r}")
    version = saved.get("file_version")
    if version != FILE_VERSION:
        is_later = isinstance(version, int) and version > FILE_VERSION
        advice = "upgrade titlebout to read it" if is_later else f"it must be {FILE_VERSION}"
        raise ValueError(f"file_version is {version!r}; {advice}")
    request = saved.get("tournament")
    if not isinstance(request, dict):
        raise ValueError("has no object under 'tournament'")
    return request


def _house_rules(saved: dict[str, Any]) -> str:
    text = saved.get("house_rules", "")
    if not isinstance(text, str):
        raise ValueError("house_rules must be the text of a pack")
    return text


def _tournament(request: dict[str, Any]) -> Tournament:
    # Left to the server's defaults, these would retell some other bout.
    for field in ("entrants", "seed"):
        if request.get(field) in (None, [], ""):
            raise ValueError(f"tournament.{field} is missing")
    seed = request["seed"]
    is_digits = isinstance(seed, str) and seed.strip().isdecimal()
    if not is_digits and not (type(seed) is int and seed < _FIRST_INEXACT):
        raise ValueError(
            f"tournament.seed is {seed!r}, which may have been rounded; "
            "it must be all of the seed's digits, in quotes"
        )
    try:
        return ParseDict(request, Tournament())
    except (ParseError, OverflowError) as error:
        # The later lines list every field that there is.
        raise ValueError(f"tournament: {str(error).splitlines()[0]}") from None
