"""The JSON file that holds a tournament's results and the whole request, for a replay."""

import hashlib
import io
import json
from functools import partial
from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToDict

from titlebout.toolkit import completed
from titlebout.v1.tournament_service_pb2 import Tournament
from titlebout_cli.reports.destination import FilePath
from titlebout_cli.reports.file_header import TOURNAMENT_FILE, file_header
from titlebout_cli.reports.reading import house_rules_in, read_json, saved_message
from titlebout_cli.reports.report import Report
from titlebout_cli.reports.summary import summary_object

_WHAT = "a tournament saved by 'titlebout tournament --out FILE.json'"
# What the bouts decide, among the keys that every release has written.
_DECIDED = {
    "standings": ("entrant", "name", "wins", "losses", "draws", "no_contests", "stoppages"),
    "matches": ("stage", "first", "second", "first_wins", "second_wins", "bouts", "winner"),
}
_as_object = partial(MessageToDict, preserving_proto_field_name=True)


class Saved(NamedTuple):
    tournament: Tournament
    house_rules: str
    # As `results_in` gives them.
    results: dict[str, Any]
    # None for a file without a checksum.
    is_unchanged: bool | None


def saved_json(report: Report) -> str:
    whole = completed(report.start, report.tournament)
    saved = {**file_header(TOURNAMENT_FILE), **summary_object(report)}
    saved["checksum"] = _checksum(whole, results_in(saved))
    whole.ClearField("entrants")
    saved["tournament"] = {"entrants": list(report.tournament.entrants), **_as_object(whole)}
    if report.house_rules:
        saved["house_rules"] = report.house_rules
    # One card at a time: as objects and then as pieces of text, they take ten times the file.
    text = io.StringIO()
    json.dump(saved, text, indent=2, default=_as_object)
    text.write("\n")
    return text.getvalue()


def read_saved(path: FilePath) -> tuple[Tournament, str]:
    """The request, and the text of its house pack if it has one."""
    return read_with_results(path)[:2]


def read_with_results(path: FilePath) -> Saved:
    def interpret(saved: dict[str, Any]) -> Saved:
        tournament = saved_message(saved, "tournament", Tournament(), "entrants", "seed")
        results, checksum = results_in(saved), saved.get("checksum")
        is_unchanged = None if checksum is None else checksum == _checksum(tournament, results)
        return Saved(tournament, house_rules_in(saved), results, is_unchanged)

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
