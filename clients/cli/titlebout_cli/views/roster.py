"""A roster of fighters or of officials, for people."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from titlebout.v1.bout_service_pb2 import ParseRosterResponse
from titlebout.v1.fighter_service_pb2 import RatedFighter, RateFightersResponse
from titlebout.v1.ring_pb2 import Fighter, Style
from titlebout.v1.rosters_pb2 import Officials
from titlebout_cli.views.output import View, plain, table
from titlebout_cli.wording import counted, enum_word, printable
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.traits import unruled_traits

_HEADER = ("Row", "Name", "Nickname", "Style", "OR", "CFB/S", "KP", "END")
# Fitting a table to the terminal takes milliseconds for each row.
_MOST_FITTED_ROWS = 300
_WIDEST_PADDED = 40


def roster_view(roster: ParseRosterResponse, pack: Pack) -> View:
    yield _listing(_HEADER, [(str(each.row), *_row(each.fighter)) for each in roster.fighters])
    yield ""
    traits = (trait for entry in roster.fighters for trait in entry.fighter.traits)
    if unruled := unruled_traits(pack, traits):
        yield plain(f"Traits that have no rule in {pack.id}: {', '.join(unruled)}")
    totals = counted(len(roster.fighters), "fighter"), counted(roster.warning_count, "warning")
    yield plain(", ".join(totals), "dim")


def cards_view(fighters: Iterable[Fighter], summary: str) -> View:
    return _listing(_HEADER[1:], list(map(_row, fighters))), "", plain(summary, "dim")


def strengths_view(rated: RateFightersResponse) -> View:
    rows = [
        (
            *(each.name, each.nickname, _overall(each)),
            *(str(each.strength), f"{each.low} to {each.high}"),
            *(str(each.against_boxers), str(each.against_sluggers)),
        )
        for each in sorted(rated.fighters, key=lambda each: -each.strength)
    ]
    yield _listing(
        ("Name", "Nickname", "OR", "Strength", "95% interval", "v boxers", "v sluggers"), rows
    )


def _overall(card: Fighter | RatedFighter) -> str:
    return str(card.overall) if card.HasField("overall") else "-"


def _listing(titles: Sequence[str], rows: Sequence[tuple[str, ...]]) -> RenderableType:
    """A table. A long one leaves long lines to the terminal."""
    if len(rows) <= _MOST_FITTED_ROWS:
        return table(titles, rows)
    columns = []
    for title, *cells in zip(titles, *rows, strict=True):
        texts = [title, *map(printable, cells)]
        width = min(max(map(cell_len, texts)), _WIDEST_PADDED)
        columns.append([text + " " * (width - cell_len(text)) for text in texts])
    header, *lines = map("  ".join, zip(*columns, strict=True))
    return Text("\n".join([header, "-" * len(header), *lines]), no_wrap=True)


def _row(fighter: Fighter) -> tuple[str, ...]:
    ratings = fighter.ratings
    return (
        fighter.name,
        fighter.nickname,
        enum_word(Style.DESCRIPTOR, fighter.style),
        _overall(fighter),
        f"{ratings.control_vs_boxers}/{ratings.control_vs_sluggers}",
        str(ratings.kp),
        str(fighter.endurance),
    )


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
