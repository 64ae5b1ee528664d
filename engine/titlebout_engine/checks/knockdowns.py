"""Knockdowns, knockouts and recovery."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.rows import Blow
from titlebout_engine.checks.amounts import KO, SOME
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp, known
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.cards import D20, RN
from titlebout_engine.ring.deck import Count
from titlebout_engine.ring.fighters import GRID_COLUMNS, ActionBand, GridRating
from titlebout_engine.ring.wording import counted, listed

_LAST_COLUMN = GRID_COLUMNS.high or 0
_KP = Input("The puncher's knockdown power (classic).", 7, "puncher.ratings.kp")


def knockdown_column(kd1: int, kd2: int, kd2_added: bool, carry_over: bool) -> int:
    added = kd2 + 1 if carry_over else kd2 if kd2_added else 0
    return min(kd1 + added, _LAST_COLUMN)


def power_threshold(pack: Pack, column: int) -> int:
    return pack[kinds.KNOCKDOWN].settings.power_base - column


def _power_reaches(table: Table, kp: int | None, column: int) -> bool:
    threshold = power_threshold(table.pack, column)
    reaches = (kp or 0) >= threshold
    table.remark(f"KP {kp} {'reaches' if reaches else 'misses'} the threshold of {threshold}.")
    return reaches


def _second_card_falls(table: Table) -> bool:
    return table.roll(kinds.KNOCKDOWN_SECOND_CARD, table.row_id).falls


class KnockdownOutcome(NamedTuple):
    points: int
    knocked_down: bool
    knockout_check: bool
    keeps_control: bool
    killer_instinct: bool
    min_killer_instinct_cards: int
    adds_kd2: bool
    cf_bonus: int


def _outcome(blow: Blow) -> KnockdownOutcome:
    return KnockdownOutcome._make(getattr(blow, name) for name in KnockdownOutcome._fields)


@declare(D20, RN)
class Knockdown(NamedTuple):
    """What a heavy punch does."""

    kd1: Annotated[GridRating, Input("The struck fighter's KD1.", 3, "fighter.ratings.kd1")]
    kd2: Annotated[
        GridRating | None, Input("The struck fighter's KD2.", 2, "fighter.ratings.kd2")
    ] = None
    kd2_added: Annotated[bool, Input("The fighter was shaken earlier in this round.")] = False
    carry_over: Annotated[bool, Input("A knockdown carries over from the last round.")] = False
    kp: Annotated[ActionBand | None, _KP] = None

    def needs(self, pack: Pack) -> Iterator[str]:
        if self.kd2_added or self.carry_over:
            yield "kd2"
        if pack.reads_power:
            yield "kp"

    def rule(self, table: Table) -> KnockdownOutcome:
        column = knockdown_column(self.kd1, self.kd2 or 0, self.kd2_added, self.carry_over)
        row = table.roll(kinds.KNOCKDOWN, column)
        table.remark(case="knockdown")
        if self.kd2_added or self.carry_over:
            carried = " + 1 carried over" if self.carry_over else ""
            table.remark(f"KD1 {self.kd1} + KD2 {self.kd2}{carried}: column {column}.", "kd2")
        if row.fall and _second_card_falls(table):
            return _outcome(row.fall)
        if row.power and _power_reaches(table, self.kp, column):
            return _outcome(row)._replace(knocked_down=True, knockout_check=True)
        return _outcome(row)

    def describe(self, outcome: KnockdownOutcome) -> str:
        least = outcome.min_killer_instinct_cards
        instinct = f" for at least {counted(least, 'card')}" if least else ""
        gains = {
            f"scores {counted(outcome.points, 'point')}": True,
            "keeps control": outcome.keeps_control,
            f"gets killer instinct{instinct}": outcome.killer_instinct,
            f"gains {outcome.cf_bonus} control": outcome.cf_bonus,
        }
        parts = {
            "The fighter goes down." if outcome.knocked_down else "The fighter stays up.": True,
            f"The puncher {listed([gain for gain, holds in gains.items() if holds])}.": True,
            "KD2 is added for the rest of the round.": outcome.adds_kd2,
            "Check for a knockout.": outcome.knockout_check,
        }
        return " ".join(part for part, holds in parts.items() if holds)

    def follow_ups(self, outcome: KnockdownOutcome) -> Iterator[FollowUp]:
        if outcome.knockout_check:
            yield known("knockout", kp=self.kp)
        elif outcome.knocked_down:
            yield FollowUp("recovery")
        if outcome.killer_instinct:
            yield FollowUp("distress")


_COUNTS = {
    "never": "The fighter beats the count.",
    "always": "The fighter is counted out.",
    "second_card": "A second card says whether the fighter beats the count.",
    "power": "The puncher's power says whether the fighter beats the count.",
}


class KnockoutOutcome(NamedTuple):
    knocked_out: bool


@declare(D20, RN)
class Knockout(NamedTuple):
    """Whether a fallen fighter is counted out."""

    ko: Annotated[GridRating, KO]
    kp: Annotated[ActionBand | None, _KP] = None

    def needs(self, pack: Pack) -> Iterator[str]:
        if pack.reads_power:
            yield "kp"

    def rule(self, table: Table) -> KnockoutOutcome:
        procedure = table.roll(kinds.KNOCKDOWN, self.ko).knockout
        table.remark(case="knockout")
        table.reword(_COUNTS[procedure])
        if procedure == "second_card":
            is_out = _second_card_falls(table)
            table.reword(_COUNTS["always" if is_out else "never"])
            return KnockoutOutcome(is_out)
        if procedure == "power":
            return KnockoutOutcome(_power_reaches(table, self.kp, self.ko))
        return KnockoutOutcome(procedure == "always")

    def describe(self, outcome: KnockoutOutcome) -> str:
        return _COUNTS["always" if outcome.knocked_out else "never"]

    def follow_ups(self, outcome: KnockoutOutcome) -> Iterator[FollowUp]:
        yield FollowUp("stoppage_time" if outcome.knocked_out else "recovery")


class RecoveryOutcome(NamedTuple):
    carry_over: bool


@declare(RN)
class Recovery(NamedTuple):
    """Whether knockdowns carry over to the next round."""

    counts: Annotated[tuple[Count, ...], SOME, Input("The counts taken in this round.", (6,))]

    def rule(self, table: Table) -> RecoveryOutcome:
        total = sum(self.counts)
        if len(table.pack[kinds.RECOVERY].column(total).cells) == 1:
            row = table.read(kinds.RECOVERY, None, total)
        else:
            row = table.roll(kinds.RECOVERY, total)
        if len(self.counts) > 1:
            table.remark(f"The counts add up to {total}.", "added")
        return RecoveryOutcome(row.carry_over)

    def describe(self, outcome: RecoveryOutcome) -> str:
        if outcome.carry_over:
            return "The fighter is still shaken: KD2 + 1 is added to KD1 for the next round."
        return "The fighter recovers between rounds."
