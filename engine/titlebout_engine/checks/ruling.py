"""What a check is, and the explained ruling that it gives."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from titlebout_engine.charts.chart import Chart, ChartCell, ChartColumn, Erratum
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.table import Modifier, Reading, Table
from titlebout_engine.ring.cards import Card
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Span

OutcomeT = TypeVar("OutcomeT")


class FollowUp(NamedTuple):
    """A check that the rules call for next, by its name, with the inputs that are known."""

    check: str
    known: Mapping[str, Any] = MappingProxyType({})


class Check(Protocol[OutcomeT]):
    """A named tuple of inputs.

    It may also have `needs(pack)`, the optional inputs that it cannot do without this time, and
    `follow_ups(outcome)`.
    """

    def rule(self, table: Table) -> OutcomeT: ...

    def describe(self, outcome: OutcomeT) -> str: ...


class Step(NamedTuple):
    chart: str
    column: str
    card: Card | None
    roll: int | None
    modifiers: tuple[Modifier, ...]
    modified_roll: int | None
    band: Span | None
    row: str
    row_index: int | None
    text: str
    note: str
    errata: tuple[Erratum, ...]
    borrowed_from: str


class Ruling(NamedTuple, Generic[OutcomeT]):
    outcome: OutcomeT
    sentence: str
    steps: tuple[Step, ...]
    follow_ups: tuple[FollowUp, ...]
    edition: str
    fingerprint: str
    seed: int | None = None


def known(check: str, **inputs: Any) -> FollowUp:
    given = {name: value for name, value in inputs.items() if value is not None}
    return FollowUp(check, MappingProxyType(given))


def checked(check: Check[OutcomeT], pack: Pack) -> Check[OutcomeT]:
    """The check with valid inputs of the proper types, or a refusal that lists every fault."""
    record: Any = check
    cleaned: Check[OutcomeT] = validated(
        record, tuple(record.needs(pack)) if hasattr(check, "needs") else ()
    )
    return cleaned


def make_ruling(check: Check[OutcomeT], table: Table, seed: int | None = None) -> Ruling[OutcomeT]:
    pack = table.pack
    valid: Any = checked(check, pack)
    outcome = valid.rule(table)
    follow_ups: tuple[FollowUp, ...] = ()
    if hasattr(valid, "follow_ups"):
        follow_ups = tuple(each for each in valid.follow_ups(outcome) if pack.uses(each.check))
    steps = tuple(map(_step, table.readings))
    return Ruling(
        outcome, valid.describe(outcome), steps, follow_ups, pack.id, pack.fingerprint, seed
    )


def _step(reading: Reading) -> Step:
    if reading.draw or reading.note or reading.cases or reading.modifiers:
        return _written(reading)
    return _plain_step(reading.chart, reading.column, reading.cell, reading.roll)


@lru_cache(maxsize=1024)
def _plain_step(
    chart: Chart[Any, Any], column: ChartColumn, cell: ChartCell, amount: int | None
) -> Step:
    """A reading with neither a card nor a remark. A technical knockout makes three."""
    return _written(Reading(chart, column, cell, amount, amount))


def _written(reading: Reading) -> Step:
    chart, column, cell, draw = reading.chart, reading.column, reading.cell, reading.draw
    return Step(
        chart.id,
        column.id,
        draw.number.on_a_card(draw.face) if draw else None,
        reading.roll,
        reading.modifiers,
        reading.modified_roll,
        cell.band if cell and column.cells else None,
        chart.row_ids[cell.row_index] if cell else "",
        cell.row_index if cell else None,
        reading.text or (chart.rows[cell.row_index].meaning if cell else ""),
        reading.note,
        chart.errata_at(column, cell, reading.modified_roll, reading.cases) + reading.errata,
        chart.borrowed_from,
    )
