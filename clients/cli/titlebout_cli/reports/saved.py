"""The JSON file that holds a tournament's results and the whole request, for a replay."""

import json
from typing import Any

from google.protobuf.json_format import MessageToDict

from titlebout.v1.tournament_service_pb2 import Tournament
from titlebout_cli.reports.destination import FilePath
from titlebout_cli.reports.file_header import TOURNAMENT_FILE, file_header
from titlebout_cli.reports.reading import house_rules_in, read_json, seeded_message
from titlebout_cli.reports.report import Report
from titlebout_cli.reports.summary import summary_object

_WHAT = "a tournament saved by 'titlebout tournament --out FILE.json'"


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

    def interpret(saved: dict[str, Any]) -> tuple[Tournament, str]:
        return seeded_message(saved, "tournament", Tournament(), "entrants"), house_rules_in(saved)

    return read_json(path, TOURNAMENT_FILE, _WHAT, interpret)
