"""The table at which a check is made: it turns cards, reads charts and remembers both."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from titlebout_engine.charts.chart import NO_COLUMN, Chart, ChartCell, ChartColumn, Erratum
from titlebout_engine.charts.kinds import ONLY_COLUMN, ChartKind
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.schema import RowT
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.ring.cards import JUDGE, NUMBERS, Card, JudgeLean, Number
from titlebout_engine.ring.generator import pick
from titlebout_engine.validation.hints import rule_for, validated_value

_FACES: dict[str, Any] = {
    **{name: Annotated[int, number.span] for name, number in NUMBERS.items()},
    JUDGE.name: JudgeLean,
}


def impossible_numbers(cards: Iterable[Card]) -> list[Fault]:
    """A fault for each number on these cards that no card can show."""
    faults: list[Fault] = []
    for position, card in enumerate(cards):
        for name, hint in _FACES.items():
            rule_for(hint | None).apply(getattr(card, name), f"cards[{position}].{name}", faults)
    return faults


class Modifier(NamedTuple):
    reason: str
    amount: int


def modified(number: Number, face: int, modifiers: Iterable[Modifier]) -> int:
    return number.span.clamp(face + sum([modifier.amount for modifier in modifiers]))


class Draw(NamedTuple):
    number: Number
    face: int


@dataclass(slots=True)
class Reading:
    """What a check read, kept so that its steps can be written afterwards."""

    chart: Chart[Any, Any]
    column: ChartColumn
    cell: ChartCell | None = None
    roll: int | None = None
    modified_roll: int | None = None
    draw: Draw | None = None
    modifiers: tuple[Modifier, ...] = ()
    note: str = ""
    # In place of the row's own.
    text: str = ""
    cases: tuple[str, ...] = ()
    errata: tuple[Erratum, ...] = ()


class Table:
    """A check learns only the row that a card leads to, never the number on the card."""

    __slots__ = ("_cards", "_seed", "draws", "pack", "readings")

    def __init__(self, pack: Pack, cards: Iterable[Card] = (), seed: int | None = None) -> None:
        self.pack = pack
        self.draws: list[Draw] = []
        self.readings: list[Reading] = []
        self._cards = iter(cards)
        self._seed = seed

    def roll(
        self,
        kind: ChartKind[RowT, Any],
        column: str | int = ONLY_COLUMN,
        modifiers: tuple[Modifier, ...] = (),
    ) -> RowT:
        """Turn a card and read the chart with it."""
        chart = self.pack[kind]
        draw = self._draw(NUMBERS[chart.key], chart)
        roll = modified(draw.number, draw.face, modifiers) if modifiers else draw.face
        found = chart.column(column)
        cell = found.cell(roll)
        self.readings.append(Reading(chart, found, cell, draw.face, roll, draw, modifiers))
        return chart.rows[cell.row_index]

    def read(
        self,
        kind: ChartKind[RowT, Any],
        amount: int | None,
        column: str | int = ONLY_COLUMN,
        modifiers: tuple[Modifier, ...] = (),
    ) -> RowT:
        """Read the chart without a card. A column with a single result needs no amount."""
        chart = self.pack[kind]
        found = chart.column(column)
        total = amount
        if amount is not None and modifiers:
            total = max(0, amount + sum(modifier.amount for modifier in modifiers))
        cell = found.cells[0] if total is None else found.cell(total)
        self.readings.append(Reading(chart, found, cell, amount, total, modifiers=modifiers))
        return chart.rows[cell.row_index]

    def consult(self, kind: ChartKind[RowT, Any], row_id: str) -> RowT:
        """Read a row of a list."""
        chart = self.pack[kind]
        index = chart.row_ids.index(row_id)
        self.readings.append(Reading(chart, NO_COLUMN, ChartCell(chart.span, index)))
        return chart.rows[index]

    def skip(self, kind: ChartKind[Any, Any], column: str, note: str) -> None:
        """Record why the chart was not read."""
        chart = self.pack[kind]
        self.readings.append(Reading(chart, chart.column(column), note=note))

    def judge(self) -> JudgeLean:
        """Turn a card for the judge's lean on the last reading."""
        last = self.readings[-1]
        last.draw = self._draw(JUDGE, last.chart)
        return JudgeLean(last.draw.face)

    def remark(self, note: str = "", case: str = "", errata: tuple[Erratum, ...] = ()) -> None:
        """Add to the last reading: working, a case that errata can name, or other errata."""
        last = self.readings[-1]
        last.note = f"{last.note} {note}".strip()
        last.cases += (case,)
        last.errata += errata

    def reword(self, text: str) -> None:
        """Say what the last row means, where the chart's own words are for another check."""
        self.readings[-1].text = text

    @property
    def row_id(self) -> str:
        """The id of the row that was read last."""
        last = self.readings[-1]
        return "" if last.cell is None else last.chart.row_ids[last.cell.row_index]

    def _draw(self, number: Number, chart: Chart[Any, Any]) -> Draw:
        position = len(self.draws)
        card = next(self._cards, None)
        if card is not None:
            path = f"cards[{position}].{number.name}"
            face = validated_value(_FACES[number.name], getattr(card, number.name), path)
        elif self._seed is not None:
            face = pick(number.faces, self._seed, position)
        else:
            message = f"turn another card: the {chart.id} chart needs its {number.name}"
            raise Refusal.of(
                Reason.CARD_NEEDED, "cards", message, chart=chart.id, number=number.name
            )
        self.draws.append(Draw(number, face))
        return self.draws[-1]
