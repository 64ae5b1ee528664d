"""A tournament's results as one JSON object, and its standings as CSV."""

import json
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from titlebout.toolkit import completed
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Method
from titlebout_cli.reports.report import Report, enum_names
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.saves.tournaments import tournament_json


def summary_json(report: Report) -> str:
    return json.dumps(summary_object(report), indent=2)


def saved_json(report: Report) -> str:
    whole, summary = completed(report.start, report.tournament), summary_object(report)
    return tournament_json(whole, report.tournament.entrants, summary, report.house_rules)


def summary_object(report: Report) -> dict[str, Any]:
    settings = report.start.tournament
    counts: dict[int, int] = {each.method: each.count for each in report.summary.methods}
    summary = {
        "format": enum_names(pb.TournamentFormat)[settings.format],
        "seed": str(settings.seed),
        "fingerprint": settings.expected_fingerprint,
        "repeat": settings.repeat,
        "bouts": report.summary.bouts,
        "methods": {name: counts.get(number, 0) for number, name in enum_names(Method).items()},
        "standings": [standing_object(report, standing) for standing in report.standings],
    }
    if report.matches:
        summary["matches"] = [
            _fields(match) | {"stage_name": report.start.stages[match.stage].name}
            for match in report.matches
        ]
    return summary


def standing_object(report: Report, standing: pb.Standing) -> dict[str, Any]:
    fields = _fields(standing)
    reached = fields.pop("reached")
    if not standing.group:
        del fields["group"], fields["group_place"], fields["group_points"]
    if report.is_repeated:
        fields["titles"] = _fields(standing.titles)
        fields["reached"] = dict(zip(report.start.milestones, reached, strict=True))
    return fields


def _fields(message: Message) -> dict[str, Any]:
    """Zeros too, and in the order of the message's definition."""
    fields = MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    return {f.name: fields[f.name] for f in message.DESCRIPTOR.fields if f.name in fields}


def standings_csv(report: Report) -> str:
    rows = [_columns(standing_object(report, standing)) for standing in report.standings]
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    return BOM + "".join(csv_cells(line) + LINE_END for line in lines)


def _columns(fields: dict[str, Any]) -> dict[str, Any]:
    del fields["entrant"]
    if "titles" in fields:
        shares = {"titles": fields.pop("titles"), **fields.pop("reached")}
        for name, share in shares.items():
            fields |= {f"{name}_{part}": value for part, value in share.items()}
    return fields
