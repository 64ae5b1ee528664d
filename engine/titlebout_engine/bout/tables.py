"""Tabulates a pack for the kernel, by making each check with every run of cards."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np

from titlebout_engine import checks
from titlebout_engine.bout.kernel import records
from titlebout_engine.bout.kernel.tabulated_checks import TabulatedCheck, tabulated_checks
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.traits import foul_modifiers
from titlebout_engine.checks.incidents import injury_of
from titlebout_engine.checks.ruling import Check, checked
from titlebout_engine.checks.table import Table, modified
from titlebout_engine.checks.tactics import total
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.calls import BodyInjury
from titlebout_engine.ring.cards import JUDGE, NUMBERS, RN, Card, JudgeLean

# The kernel numbers charts from 1, so that 0 can mean none.
CHART_IDS = ("", *kinds.KINDS)

_CARDS = {
    name: {face: number.on_a_card(face) for face in number.faces}
    for name, number in NUMBERS.items()
}


class Tables:
    """A pack's `RULES` record for one era, and the outcomes that its indexes stand for."""

    def __init__(self, pack: Pack, year: int) -> None:
        self.pack = pack
        self._roots: list[int] = []
        self._branches = [0]
        self._forks: dict[tuple[int, ...], int] = {}
        self.outcomes: dict[EventKind, list[Any]] = {}
        # The chart that each kind of event reads first.
        self.charts: dict[EventKind, str] = {}
        self.rules = np.zeros(1, records.RULES)
        rules = self.rules[0]
        self.checks = tabulated_checks(pack, year)
        for kind, tabulated in self.checks.items():
            self._tabulate(rules, kind, tabulated)
        self._fit("a chart's inputs", len(self._roots), records.MAX_ROOTS)
        self._fit("the charts' cells", len(self._branches), records.MAX_BRANCHES)
        rules["roots"][: len(self._roots)] = self._roots
        rules["branches"][: len(self._branches)] = self._branches
        self._add_arithmetic(rules)
        self._add_traits(rules)
        self._add_injuries(rules)

    def _tabulate(self, rules: Any, kind: EventKind, tabulated: TabulatedCheck) -> None:
        ranges, table = tabulated.ranges, rules["tables"][kind]
        stride = prod(map(len, ranges.values()))
        self._fit("a chart's inputs", stride, records.MAX_ROOTS)
        table["start"] = len(self._roots)
        for name, values in ranges.items():
            axis, stride = tabulated.check._fields.index(name), stride // len(values)
            table["last"][axis], table["stride"][axis] = values[-1], stride
            table["start"] -= values[0] * stride
        found: dict[tuple[Any, ...], int] = {}
        trees: dict[Hashable, int] = {}
        for numbers in product(*ranges.values()):
            inputs = dict(zip(ranges, numbers, strict=True))
            key = tabulated.alike(**inputs) if tabulated.alike else numbers
            if key not in trees:
                check = checked(tabulated.with_inputs(inputs), self.pack)
                trees[key] = self._node(check, (), found)
                if kind not in self.charts:
                    self.charts[kind] = self._first_chart(check)
            self._roots.append(trees[key])
        self._fit(f"the results for {kind.phrase}", len(found), records.MAX_OUTCOMES)
        self.outcomes[kind] = [outcome for outcome, *_ in found]
        for index, (outcome, *row) in enumerate(found):
            injury = (*row, index + 1) if row else ()
            rules[tabulated.check.__name__][index] = (*(value or 0 for value in outcome), *injury)

    def _first_chart(self, check: Check[Any]) -> str:
        table = Table(self.pack, seed=0)
        check.rule(table)
        return table.readings[0].chart.id

    def _node(self, check: Check[Any], cards: tuple[Card, ...], found: dict[Any, int]) -> int:
        table = Table(self.pack, cards)
        try:
            outcome = check.rule(table)
        except Refusal as card_needed:
            chart, number = card_needed.metadata["chart"], card_needed.metadata["number"]
            nodes = self._nodes(check, cards, number, found)
            return self._fork((CHART_IDS.index(chart), *nodes), number == RN.name)
        # An injury is a row of its chart, and its effects apply once for each row.
        cell = table.readings[0].cell if isinstance(check, checks.Cut) else None
        return found.setdefault((outcome, cell.row_index) if cell else (outcome,), len(found))

    def _nodes(
        self, check: Check[Any], cards: tuple[Card, ...], number: str, found: dict[Any, int]
    ) -> Iterator[int]:
        """For each face of the next card. A check learns only the cell that a face leads to."""
        check.rule(table := Table(self.pack, cards, seed=0))
        read = next(each for each in table.readings if each.draw is table.draws[len(cards)])
        nodes: dict[object, int] = {}
        for face, card in _CARDS[number].items():
            cell: object = face
            if number != JUDGE.name:
                cell = read.column.cell(modified(NUMBERS[number], face, read.modifiers))
            if cell not in nodes:
                nodes[cell] = self._node(check, (*cards, card), found)
            yield nodes[cell]

    def _fork(self, fork: tuple[int, ...], is_odd: bool) -> int:
        if fork not in self._forks:
            self._branches += [0] * (len(self._branches) % 2 != is_odd)
            self._forks[fork] = -len(self._branches)
            self._branches += fork
        return self._forks[fork]

    def _add_arithmetic(self, rules: Any) -> None:
        pack, margins = self.pack, rules["margins"]
        chart = pack[kinds.SCORING]
        self._fit("the widest lead", chart.column(kinds.ONLY_COLUMN).cells[-1].band.low, 255)
        for lead in range(len(margins)):
            row = chart.row(kinds.ONLY_COLUMN, lead)
            margins[lead] = row.leaves_a_choice, *(getattr(row, lean.word) for lean in JudgeLean)
        rules["no_leans"] = JudgeLean.HIGH_SCORER
        rules["must"] = chart.settings.must
        rules["widest_margin"] = chart.settings.widest_knockdown_margin
        rules["outweighing_lead"] = chart.settings.lead_that_outweighs_a_knockdown
        rules["punishing_points"] = pack[kinds.CONDITION].settings.points_against
        rules["retiring_margin"] = pack[kinds.RETIREMENT].settings.lost_by
        rules["unrated"] = pack[kinds.TACTIC].settings.unrated
        rules["plan"] = tuple(dict(pack[kinds.COMPUTER_PLAN].settings).values())
        rules["clock"] = clock = pack[kinds.CLOCK].column(kinds.ONLY_COLUMN).cells[-1].band.low
        longer = max(0, *(row.round_cards for row in pack[kinds.REFEREE_ERROR].rows))
        self._fit("the cards of the longest round", clock + longer, records.MAX_CLOCK)

    def _add_traits(self, rules: Any) -> None:
        for index, row in enumerate(self.pack[kinds.TRAITS].rows):
            modifier = total(row.effects)
            # Endurance must come back before the fighter is fatigued, which is for good.
            regained = modifier.endurance if row.first_fatigued else 0
            values = dict(row) | {
                "to_round": row.to_round or MAX_ROUNDS,
                "last_rounds": row.last_rounds or MAX_ROUNDS,
                "foul_roll": foul_modifiers(self.pack).index(row.foul_roll),
                "regained": regained,
                "modifier": modifier._replace(endurance=modifier.endurance - regained),
            }
            rules["traits"][index] = tuple(values[name] for name in records.TRAIT.names or ())

    def _add_injuries(self, rules: Any) -> None:
        for kind in BodyInjury:
            row = self.pack[kinds.INJURY].entry.rows[kind.word]
            rules["injuries"][kind] = injury_of(kind, row)
            if row.second_card.endswith("bell"):
                rules[row.second_card] |= 1 << kind

    def _fit(self, what: str, size: int, most: int) -> None:
        if size > most:
            message = f"is too large for bouts: {what} come to {size}, and {most} fit"
            raise Refusal.of(Reason.INVALID_PACK, "edition", message)


def tables_for(pack: Pack, year: int, job: Job | None = None) -> Tables:
    made = _made(pack, era_of(pack, year))
    if not made:
        (job or Job()).expect_delay()
        made.append(Tables(pack, era_of(pack, year)))
    return made[0]


@lru_cache(maxsize=64)
def _made(pack: Pack, era: int) -> list[Tables]:
    return []


@lru_cache(maxsize=256)
def era_of(pack: Pack, year: int) -> int:
    """Years between the same two changes of rule share their tables."""
    changes = [cell.band.low for cell in pack[kinds.FOUL_ERA].column(kinds.ONLY_COLUMN).cells]
    changes += [row.later.from_year for row in pack[kinds.FOUL].rows if row.later]
    return max(kinds.YEARS.low, *(change for change in changes if change <= year))
