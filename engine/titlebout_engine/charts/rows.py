"""The values that each chart's rows and settings hold."""

from typing import Literal

from titlebout_engine.charts.schema import Entry, Row
from titlebout_engine.ring import calls
from titlebout_engine.ring.officials import DoctorReputation, RefereeType
from titlebout_engine.ring.wording import clock_face


class Blow(Entry):
    points: int
    knocked_down: bool = False
    knockout_check: bool = False
    keeps_control: bool = False
    killer_instinct: bool = False
    min_killer_instinct_cards: int = 0
    adds_kd2: bool = False
    cf_bonus: int = 0


class GridRow(Row, Blow):
    # The blow is a knockdown, with a knockout check, if the puncher's KP reaches the threshold.
    power: bool = False
    # The blow that replaces this one if a second card, read in the row's own column, says so.
    fall: Blow | None = None
    knockout: Literal["never", "always", "second_card", "power"] = "never"


class GridSettings(Entry):
    # The KP threshold is this number minus the column.
    power_base: int = 0


class SecondCardRow(Row):
    falls: bool = False


class RecoveryRow(Row):
    carry_over: bool = False


class StoppageRow(Row):
    stopped: bool = False


class ClockRow(Row):
    seconds: int

    @property
    def meaning(self) -> str:
        return self.text or f"The clock shows {clock_face(self.seconds)}."


class ClockSettings(Entry):
    shows: Literal["elapsed", "remaining"]
    round_seconds: int


class CutRow(Row):
    points: int = 0
    kind: calls.InjuryKind | None = None
    place: calls.InjuryPlace | None = None
    side: calls.InjurySide | None = None
    severity: calls.InjurySeverity | None = None
    cause: Literal["punch", "head_butt", "second_card"] = "punch"
    cf: int = 0
    opponent_cf: int = 0
    defense: int = 0
    punches_landed: int = 0
    cut_rating: int = 0
    endurance_per_round: int = 0


class CutCauseRow(Row):
    head_butt: bool = False


class InspectionRow(Row):
    # Without an action, the referee rolls on the doctor_call chart.
    action: calls.InspectionAction | None = None


class DoctorCallRow(Row):
    calls_doctor: bool = False


class DoctorRow(Row):
    decision: calls.DoctorDecision


class CornerRow(Row):
    change: int


class ConditionRow(Row):
    cf: int = 0
    defense: int = 0
    lasting: bool = False


class ScoringRow(Row):
    """The high scorer's winning margin, by the way that the judge leans."""

    high_scorer: int
    low_scorer: int
    even: int

    @property
    def leaves_a_choice(self) -> bool:
        return not self.high_scorer == self.low_scorer == self.even


class ScoringSettings(Entry):
    must: int
    widest_knockdown_margin: int
    lead_that_outweighs_a_knockdown: int


class ControlRow(Row):
    higher: int
    lower: int
    printed: bool = False

    @property
    def meaning(self) -> str:
        return self.text or f"Control becomes {self.higher} and {self.lower}."


class ControlSettings(Entry):
    printed_for_higher: list[int]


class ClinchRow(Row):
    cards_removed: int


class RefereeErrorRow(Row):
    error: calls.RefereeError
    once: bool = False
    points: int = 0
    acts_as: RefereeType | None = None
    endurance: int = 0
    killer_instinct_cards: int = 0
    round_cards: int = 0


class ByReferee(Entry):
    very_lenient: int
    lenient: int
    normal: int
    strict: int

    def of(self, referee: RefereeType) -> int:
        return int(getattr(self, referee.word))


class LaterFoul(Entry):
    from_year: int
    kind: calls.FoulKind


class FoulRow(Row):
    call: calls.FoulCall
    kind: calls.FoulKind | None = None
    later: LaterFoul | None = None


class RepeatOffender(Entry):
    from_warnings: int
    modifier: int


class FoulSettings(Entry):
    referee: ByReferee
    anger: int
    warned: RepeatOffender | None = None


class EraRow(Row):
    modifier: int


class DisqualificationRow(Row):
    disqualified: bool = False


class DisqualificationSettings(Entry):
    allowance: ByReferee


class PenaltyRow(Row):
    extra_deduction: bool = False
    disqualified: bool = False


class ReactionRow(PenaltyRow):
    # A second card, read in the row's own column, decides the penalty.
    second_card: bool = False


class FoulTypeRow(Row):
    boxer: calls.FoulKind
    slugger: calls.FoulKind


class HeadButtRow(Row):
    when_led: calls.ButtResult
    when_level: calls.ButtResult


class RefereeRow(Row):
    type: RefereeType


class ReputationRow(Row):
    reputation: DoctorReputation
