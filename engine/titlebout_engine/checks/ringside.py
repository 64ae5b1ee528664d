"""The referee's habits and mistakes, and drawing officials."""

from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.checks.amounts import REFEREE
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.table import Table
from titlebout_engine.ring import calls
from titlebout_engine.ring.cards import RN
from titlebout_engine.ring.officials import (
    DoctorReputation,
    RefereePurpose,
    RefereeQuality,
    RefereeType,
)
from titlebout_engine.ring.wording import counted


class ClinchOutcome(NamedTuple):
    cards_removed: int


@declare(RN)
class Clinch(NamedTuple):
    """The time that a clinch takes."""

    referee: Annotated[RefereeType, REFEREE]

    def rule(self, table: Table) -> ClinchOutcome:
        return ClinchOutcome(table.roll(kinds.CLINCH, self.referee.word).cards_removed)

    def describe(self, outcome: ClinchOutcome) -> str:
        if not outcome.cards_removed:
            return "The clinch breaks at once."
        return f"The clinch drags on: remove {counted(outcome.cards_removed, 'extra card')}."


class RefereeErrorOutcome(NamedTuple):
    error: calls.RefereeError
    once: bool
    points: int
    acts_as: RefereeType | None
    endurance: int
    killer_instinct_cards: int
    round_cards: int


_MISTAKES = {
    calls.RefereeError.NONE: "make no mistake",
    calls.RefereeError.MISSES_FLASH_KNOCKDOWN: "rule a flash knockdown a slip",
    calls.RefereeError.CALLS_SLIP_KNOCKDOWN: "rule a slip a knockdown",
    calls.RefereeError.MISSES_FOULS: "overlook most fouls",
    calls.RefereeError.FAVORS_NAMED_FIGHTER: "spare the higher-rated fighter a deduction",
    calls.RefereeError.IGNORES_LOW_BLOWS: "let low blows go",
    calls.RefereeError.LOVES_SPOTLIGHT: "turn each warning into a lecture",
    calls.RefereeError.ENDS_ROUND_EARLY: "call time too early",
    calls.RefereeError.ENDS_ROUND_LATE: "call time too late",
}


def describe_mistake(error: calls.RefereeError) -> str:
    return f"In this round the referee will {_MISTAKES[error]}."


@declare(RN)
class RefereeError(NamedTuple):
    """The mistake that a referee makes in a round."""

    quality: Annotated[
        RefereeQuality, Input("How good the referee is.", "good", "referee.quality", "referee")
    ]

    def rule(self, table: Table) -> RefereeErrorOutcome:
        row = table.roll(kinds.REFEREE_ERROR, self.quality.word)
        return RefereeErrorOutcome._make(getattr(row, f) for f in RefereeErrorOutcome._fields)

    def describe(self, outcome: RefereeErrorOutcome) -> str:
        return describe_mistake(outcome.error)


class SelectRefereeOutcome(NamedTuple):
    type: RefereeType


@declare(RN)
class SelectReferee(NamedTuple):
    """A referee, drawn from one of the two selection charts."""

    purpose: Annotated[RefereePurpose, Input("Which selection chart to use.", "cuts")]

    def rule(self, table: Table) -> SelectRefereeOutcome:
        for_cuts = self.purpose is RefereePurpose.CUTS
        row = table.roll(kinds.REFEREE_FOR_CUTS if for_cuts else kinds.REFEREE_FOR_FOULS)
        return SelectRefereeOutcome(row.type)

    def describe(self, outcome: SelectRefereeOutcome) -> str:
        return f"The bout gets a {outcome.type.phrase} referee."


class SelectDoctorOutcome(NamedTuple):
    reputation: DoctorReputation


@declare(RN)
class SelectDoctor(NamedTuple):
    """A ringside doctor, drawn at random."""

    def rule(self, table: Table) -> SelectDoctorOutcome:
        return SelectDoctorOutcome(table.roll(kinds.DOCTOR_SELECTION).reputation)

    def describe(self, outcome: SelectDoctorOutcome) -> str:
        return f"The bout gets a {outcome.reputation.phrase} doctor."
