"""Officials, for people."""

from typing import Any

from titlebout.v1.rosters_pb2 import Officials
from titlebout_cli.views.output import View, plain, table
from titlebout_cli.views.wording import counted, enum_word


def officials_view(officials: Officials) -> View:
    referees = [
        (each.name, *(_word(each.referee, field) for field in ("type", "stoppage", "quality")))
        for each in officials.referees
    ]
    corners, trainers = (
        [(each.name, _word(each, "quality")) for each in people]
        for people in (officials.corners, officials.trainers)
    )
    for header, rows in (
        (("Referee", "Fouls", "Stoppage", "Quality"), referees),
        (("Corner", "Quality"), corners),
        (("Trainer", "Quality"), trainers),
    ):
        if rows:
            yield table(("Row", *header), ((str(at), *row) for at, row in enumerate(rows, 1)))
            yield ""
    totals = {"referee": len(referees), "corner": len(corners), "trainer": len(trainers)}
    yield plain(", ".join(counted(count, noun) for noun, count in totals.items()), "dim")


def _word(message: Any, field: str) -> str:
    number = getattr(message, field)
    return enum_word(message.DESCRIPTOR.fields_by_name[field].enum_type, number) if number else "-"
