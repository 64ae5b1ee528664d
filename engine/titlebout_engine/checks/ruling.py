"""What a check is, and the explained ruling that it gives."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from titlebout_engine.charts.chart import Erratum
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


def follow_ups_of(check: Any, outcome: Any) -> Iterable[FollowUp]:
    return check.follow_ups(outcome) if hasattr(check, "follow_ups") else ()


def make_ruling(check: Check[OutcomeT], table: Table) -> Ruling[OutcomeT]:
    check = checked(check, table.pack)
    outcome = check.rule(table)
    return Ruling(
        outcome,
        check.describe(outcome),
        tuple(map(step_of, table.readings)),
        tuple(follow_ups_of(check, outcome)),
        table.pack.id,
        table.pack.fingerprint,
    )


def errata_of(reading: Reading) -> tuple[Erratum, ...]:
    chart = reading.chart
    if not chart.errata:
        return reading.errata
    own = chart.errata_at(reading.column, reading.cell, reading.modified_roll, reading.cases)
    return own + reading.errata


def step_of(reading: Reading) -> Step:
    chart, cell, draw = reading.chart, reading.cell, reading.draw
    return Step(
        chart=chart.id,
        column=reading.column.id,
        card=draw.number.on_a_card(draw.face) if draw else None,
        roll=reading.roll,
        modifiers=reading.modifiers,
        modified_roll=reading.modified_roll,
        band=cell.band if cell else None,
        row=chart.row_ids[cell.row_index] if cell else "",
        row_index=cell.row_index if cell else None,
        text=chart.rows[cell.row_index].meaning if cell else "",
        note=reading.note,
        errata=errata_of(reading),
        borrowed_from=chart.borrowed_from,
    )
