"""The JSON file that holds a tournament's results and the whole request, for a replay."""

import hashlib
import io
import json
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from titlebout.v1.tournament_service_pb2 import Tournament
from titlebout_cli.saves.destination import FilePath
from titlebout_cli.saves.file_header import TOURNAMENT_FILE, file_header
from titlebout_cli.saves.reading import house_rules_in, read_json, saved_message

_WHAT = "a tournament saved by 'titlebout tournament --out FILE.json'"
# What the bouts decide, among the keys that every release has written.
_DECIDED = {
    "standings": ("entrant", "name", "wins", "losses", "draws", "no_contests", "stoppages"),
    "matches": ("stage", "first", "second", "first_wins", "second_wins", "bouts", "winner"),
}
_as_object = partial(MessageToDict, preserving_proto_field_name=True)


class SavedTournament(NamedTuple):
    tournament: Tournament
    house_rules: str
    # As `results_in` gives them.
    results: dict[str, Any]
    # None for a file without a checksum.
    is_unchanged: bool | None


def tournament_json(
    whole: Tournament, entrants: Iterable[Message], summary: dict[str, Any], house_rules: str
) -> str:
    saved = {**file_header(TOURNAMENT_FILE), **summary}
    saved["checksum"] = _checksum(whole, results_in(saved))
    whole.ClearField("entrants")
    saved["tournament"] = {"entrants": list(entrants), **_as_object(whole)}
    if house_rules:
        saved["house_rules"] = house_rules
    # One card at a time: as objects and then as pieces of text, they take ten times the file.
    text = io.StringIO()
    json.dump(saved, text, indent=2, default=_as_object)
    text.write("\n")
    return text.getvalue()


def read_tournament(path: FilePath) -> SavedTournament:
    def interpret(saved: dict[str, Any]) -> SavedTournament:
        tournament = saved_message(saved, "tournament", Tournament(), "entrants", "seed")
        results, checksum = results_in(saved), saved.get("checksum")
        is_unchanged = None if checksum is None else checksum == _checksum(tournament, results)
        return SavedTournament(tournament, house_rules_in(saved), results, is_unchanged)

    return read_json(path, TOURNAMENT_FILE, _WHAT, interpret)


def results_in(summary: dict[str, Any]) -> dict[str, Any]:
    """Those of the methods, standings and matches that it has, in a form to compare."""
    results: dict[str, Any] = {}
    if isinstance(methods := summary.get("methods"), dict):
        results["methods"] = sorted(each for each in methods.items() if each[1])
    for part, keys in _DECIDED.items():
        if isinstance(items := summary.get(part), list):
            results[part] = [list(map(each.get, keys)) for each in items if isinstance(each, dict)]
    return results


def _checksum(tournament: Tournament, results: dict[str, Any]) -> str:
    request = tournament.SerializeToString(deterministic=True)
    return hashlib.sha256(request + json.dumps(results).encode()).hexdigest()
