"""Tactics, the computer's choice of one, and form. These charts are our own."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.rows import MAX_SWING, Effects
from titlebout_engine.checks.amounts import Points
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp, known
from titlebout_engine.checks.table import Table
from titlebout_engine.ring import tactics
from titlebout_engine.ring.cards import D20
from titlebout_engine.ring.officials import CornerQuality
from titlebout_engine.ring.tactics import AIMS, RATED, RoundModifier, Situation
from titlebout_engine.validation.terms import Span

_CHANGED = {
    "punches_landed": "punches landed",
    "kp": "KP",
    "opponent_punches_landed": "the opponent's punches landed",
    "opponent_kp": "the opponent's KP",
    "opponent_endurance": "the opponent's endurance",
}


def total(*parts: Effects | None) -> RoundModifier:
    return RoundModifier._make(
        sum(getattr(part, name) for part in parts if part) for name in RoundModifier._fields
    )


def describe_modifier(modifier: RoundModifier) -> str:
    changes = modifier._asdict().items()
    return ", ".join(f"{_CHANGED.get(n, n)} {by:+}" for n, by in changes if by) or "no change"


def tactic_column(pack: Pack, rating: int | None, trainer: CornerQuality | None) -> int:
    settings = pack[kinds.TACTIC].settings
    coaching: int = getattr(settings.trainer, (trainer or CornerQuality.AVERAGE).word)
    return max(0, (settings.unrated if rating is None else rating) + coaching)


class TacticOutcome(NamedTuple):
    carried_out: bool
    answers: bool
    modifier: RoundModifier


@declare(D20)
class Tactic(NamedTuple):
    """Whether a fighter carries out the corner's tactic."""

    tactic: Annotated[tactics.Tactic, Span(RATED[0], RATED[-1]), Input("The order.", "inside")]
    rating: Annotated[Points | None, Input("The card's strategy rating for that tactic.", 7)] = None
    trainer: Annotated[CornerQuality | None, Input("How good the trainer is.", "average")] = None
    opponent_tactic: Annotated[
        Annotated[tactics.Tactic, Span(tactics.Tactic.NONE, RATED[-1])] | None,
        Input("The other corner's order."),
    ] = None

    def rule(self, table: Table) -> TacticOutcome:
        column = tactic_column(table.pack, self.rating, self.trainer)
        carried_out = table.roll(kinds.TACTIC, column).carried_out
        if self.rating is None:
            table.remark(f"With no rating on the card, the fighter's counts as {column}.")
        elif column != self.rating:
            table.remark(f"With this trainer, the rating of {self.rating} counts as {column}.")
        row = table.consult(kinds.TACTIC_EFFECTS, self.tactic.word)
        if not carried_out:
            return TacticOutcome(False, False, total(row.cost))
        answer = getattr(row.against, (self.opponent_tactic or tactics.Tactic.NONE).word, None)
        return TacticOutcome(True, any(total(answer)), total(row.cost, row.gain, answer))

    def describe(self, outcome: TacticOutcome) -> str:
        how = "manages" if outcome.carried_out else "tries, and fails,"
        answer = ", which answers the opponent's tactic" if outcome.answers else ""
        changes = describe_modifier(outcome.modifier)
        return f"The fighter {how} to {AIMS[self.tactic]}{answer}: {changes}."


class ComputerPlanOutcome(NamedTuple):
    tactic: tactics.Tactic


@declare(D20)
class ComputerPlan(NamedTuple):
    """The tactic that the computer's corner orders."""

    situation: Annotated[Situation, Input("Where its fighter stands.", "level")]

    def rule(self, table: Table) -> ComputerPlanOutcome:
        return ComputerPlanOutcome(table.roll(kinds.COMPUTER_PLAN, self.situation.word).tactic)

    def describe(self, outcome: ComputerPlanOutcome) -> str:
        return f"The corner's order is to {AIMS[outcome.tactic]}."

    def follow_ups(self, outcome: ComputerPlanOutcome) -> Iterator[FollowUp]:
        if outcome.tactic in RATED:
            yield known("tactic", tactic=outcome.tactic)


class FormOutcome(NamedTuple):
    modifier: RoundModifier


@declare(D20)
class Form(NamedTuple):
    """A fighter's form on the night, which holds for the whole bout."""

    swing: Annotated[int, Span(1, MAX_SWING), Input("How many times the result counts.", 1)] = 1

    def rule(self, table: Table) -> FormOutcome:
        effects = table.roll(kinds.FORM).effects
        if self.swing > 1:
            table.remark(f"The result counts {self.swing} times.")
        return FormOutcome(total(*[effects] * self.swing))

    def describe(self, outcome: FormOutcome) -> str:
        return f"The fighter's form for this bout: {describe_modifier(outcome.modifier)}."
