"""The values that each chart's rows and settings hold."""

from typing import Annotated, Literal

from titlebout_engine.charts.schema import Entry, Id, Row, at_most, within
from titlebout_engine.ring import calls
from titlebout_engine.ring.fighters import FoulRating
from titlebout_engine.ring.officials import DoctorReputation, RefereeType
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.ring.wording import clock_face

FIRST_YEAR, LAST_YEAR = 1000, 9999
# The most times that a fighter's form can count.
MAX_SWING = 3

# No bout can add these up past its 16-bit fields, or past the inputs that the checks take.
RowPoints = Annotated[int, within(0, 20)]
Change = Annotated[int, within(-10, 10)]
Shift = Annotated[int, within(-20, 20)]
Gain = Annotated[int, within(0, 10)]
Loss = Annotated[int, within(-3, 0)]
Tally = Annotated[int, within(0, 20)]
RowModifier = Annotated[int, within(-80, 80)]
RowControl = Annotated[int, within(1, 20)]
Seconds = Annotated[int, within(0, 3600)]


class Blow(Entry):
    points: RowPoints
    knocked_down: bool = False
    knockout_check: bool = False
    keeps_control: bool = False
    killer_instinct: bool = False
    min_killer_instinct_cards: Tally = 0
    adds_kd2: bool = False
    cf_bonus: Gain = 0


class GridRow(Row, Blow):
    # The blow is a knockdown, with a knockout check, if the puncher's KP reaches the threshold.
    power: bool = False
    # The blow that replaces this one if a second card, read in the row's own column, says so.
    fall: Blow | None = None
    knockout: Literal["never", "always", "second_card", "power"] = "never"


class GridSettings(Entry):
    # The KP threshold is this number minus the column.
    power_base: Annotated[int, within(0, 80)] = 0


class SecondCardRow(Row):
    falls: bool = False


class RecoveryRow(Row):
    carry_over: bool = False


class StoppageRow(Row):
    stopped: bool = False


class StoppageSettings(Entry):
    """What a referee's stoppage rating adds to each limit."""

    early: Shift = -3
    late: Shift = 3
    very_late: Shift = 5


class ClockRow(Row):
    seconds: Seconds

    @property
    def meaning(self) -> str:
        return self.text or f"The clock shows {clock_face(self.seconds)}."


class ClockSettings(Entry):
    shows: Literal["elapsed", "remaining"]
    round_seconds: Seconds


class CutRow(Row):
    points: RowPoints = 0
    kind: calls.InjuryKind | None = None
    place: calls.InjuryPlace | None = None
    side: calls.InjurySide | None = None
    severity: calls.InjurySeverity | None = None
    cause: Literal["punch", "head_butt", "second_card"] = "punch"
    cf: Change = 0
    opponent_cf: Change = 0
    defense: Change = 0
    punches_landed: Change = 0
    # Every injury at once must leave the rating below the number of a card with no cut.
    cut_rating: Annotated[int, within(-3, 3)] = 0
    endurance_per_round: Change = 0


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
    change: Change


class ConditionRow(Row):
    cf: Change = 0
    defense: Change = 0
    lasting: bool = False


class ConditionSettings(Entry):
    # The points against in a round that call for the check.
    points_against: Annotated[int, within(1, 999)] = 25


class ScoringRow(Row):
    """The high scorer's winning margin, by the way that the judge leans."""

    high_scorer: Change
    low_scorer: Change
    even: Change

    @property
    def leaves_a_choice(self) -> bool:
        return not self.high_scorer == self.low_scorer == self.even


class ScoringSettings(Entry):
    must: Annotated[int, within(1, 20)]
    widest_knockdown_margin: Annotated[int, within(1, 10)]
    lead_that_outweighs_a_knockdown: Annotated[int, within(1, 999)]


class ControlRow(Row):
    higher: RowControl
    lower: RowControl
    printed: bool = False

    @property
    def meaning(self) -> str:
        return self.text or f"Control becomes {self.higher} and {self.lower}."


class ControlSettings(Entry):
    printed_for_higher: Annotated[list[RowControl], at_most(20)]


class ClinchRow(Row):
    cards_removed: Gain


class RefereeErrorRow(Row):
    error: calls.RefereeError
    once: bool = False
    points: RowPoints = 0
    acts_as: RefereeType | None = None
    endurance: Gain = 0
    killer_instinct_cards: Change = 0
    round_cards: Annotated[int, within(-40, 40)] = 0


class ByReferee(Entry):
    very_lenient: RowModifier
    lenient: RowModifier
    normal: RowModifier
    strict: RowModifier

    def of(self, referee: RefereeType) -> int:
        return int(getattr(self, referee.word))


class Allowance(ByReferee):
    very_lenient: Tally
    lenient: Tally
    normal: Tally
    strict: Tally


class LaterFoul(Entry):
    from_year: Annotated[int, within(FIRST_YEAR, LAST_YEAR)]
    kind: calls.FoulKind


class FoulRow(Row):
    call: calls.FoulCall
    kind: calls.FoulKind | None = None
    later: LaterFoul | None = None


class RepeatOffender(Entry):
    from_warnings: Tally
    modifier: RowModifier


class FoulSettings(Entry):
    referee: ByReferee
    anger: RowModifier
    warned: RepeatOffender | None = None


class EraRow(Row):
    modifier: RowModifier


class DisqualificationRow(Row):
    disqualified: bool = False


class DisqualificationSettings(Entry):
    allowance: Allowance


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


class Effects(Entry):
    """A `RoundModifier`, or a part of one."""

    control: Change = 0
    defense: Shift = 0
    punches_landed: Shift = 0
    kp: Shift = 0
    counterpunch: Shift = 0
    endurance: Shift = 0
    opponent_punches_landed: Shift = 0
    opponent_kp: Shift = 0
    opponent_endurance: Shift = 0


class TacticRow(Row):
    carried_out: bool = False


class ByTrainer(Entry):
    excellent: Change = 0
    very_good: Change = 0
    good: Change = 0
    average: Change = 0
    poor: Change = 0


class TacticSettings(Entry):
    # The rating of a card that has none.
    unrated: Tally
    # What the trainer adds to the rating.
    trainer: ByTrainer


class Answers(Entry):
    inside: Effects | None = None
    outside: Effects | None = None
    cover_up: Effects | None = None
    knockout: Effects | None = None


class TacticEffectsRow(Row):
    cost: Effects | None = None
    gain: Effects | None = None
    # A further gain, by the opponent's tactic.
    against: Answers | None = None


class PlanRow(Row):
    tactic: Tactic


class PlanSettings(Entry):
    # A fighter is hurt by this many points against in the last round, or by a carry-over.
    hurt_points: Annotated[int, within(1, 999)]
    # The judges' mean lead is safe from this many points plus this percentage of the rounds left.
    safe_lead: Annotated[int, within(0, 999)]
    safe_lead_percent: Annotated[int, within(1, 999)]
    # A fighter is tiring with this much endurance or less.
    tiring_endurance: Annotated[int, within(0, 999)]


class RetirementRow(Row):
    retires: bool = False


class RetirementSettings(Entry):
    # The least margin of a lost round after which a fatigued fighter's corner rolls.
    lost_by: Annotated[int, within(1, 999)]


class FormRow(Row):
    effects: Effects | None = None


class TraitRow(Row):
    """One effect of a trait. A trait that changes in the course of a bout has several rows."""

    trait: Id
    also_called: Id | None = None
    # It holds where each of these five allows.
    from_round: Tally = 0
    to_round: Tally = 0
    last_rounds: Tally = 0
    first_fatigued: bool = False
    unless_shared: bool = False
    effects: Effects | None = None
    tactic_rating: Change = 0
    foul_roll: RowModifier = 0
    form_swing: Annotated[int, within(0, MAX_SWING - 1)] = 0


class IncidentRow(Row):
    points: RowPoints = 0
    opponent_points: RowPoints = 0
    effects: Effects | None = None


class InjuryRow(IncidentRow):
    # Added to `effects` from the next round on.
    later: Effects | None = None
    # Such a row changes nothing for a slugger.
    must_slug: bool = False
    two_point_punches: Loss = 0
    three_point_punches: Loss = 0
    all_punches: Loss = 0
    # When a second card is read, in the row's own column.
    second_card: Literal["never", "at_once", "next_bell", "each_bell"] = "never"


class InjurySecondCardRow(Row):
    # The first two count on a card that is read at once, and the last at a bell.
    to_opponent: bool = False
    shaken_off: bool = False
    stopped: bool = False


class SpecialActionRow(IncidentRow):
    kind: calls.SpecialActionKind | None = None
    killer_instinct: Literal["goes_on", "ends", "prevents"] = "goes_on"


class SpecialActionSettings(Entry):
    # The best foul rating with which an angry fighter bites.
    bites_from: FoulRating
    # Which of a fighter's hits on the break is the first to draw each call.
    warning_from: Annotated[int, within(1, 5)]
    deduction_from: Annotated[int, within(1, 5)]
    # The most cards that an early bell cuts from a round.
    early_bell_cards: Gain
