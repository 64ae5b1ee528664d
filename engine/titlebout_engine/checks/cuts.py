"""Cuts and swelling: how they happen, who looks at them, and the toll of a hard round."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.checks.amounts import KO, POINTS, REFEREE, Points
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp, known
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.calls import (
    DoctorDecision,
    InjuryKind,
    InjuryPlace,
    InjurySeverity,
    InjurySide,
    InspectionAction,
)
from titlebout_engine.ring.cards import D20, RN
from titlebout_engine.ring.fighters import GridRating
from titlebout_engine.ring.officials import CornerQuality, DoctorReputation, RefereeType
from titlebout_engine.ring.wording import counted, listed

_CUT_POINTS = Input("The fighter's total cut points.", 8)


class CutEffects(NamedTuple):
    cf: int
    opponent_cf: int
    defense: int
    punches_landed: int
    cut_rating: int
    endurance_per_round: int


class CutOutcome(NamedTuple):
    cut_points: int
    head_butt: bool
    effects: CutEffects
    kind: InjuryKind | None
    place: InjuryPlace | None
    side: InjurySide | None
    severity: InjurySeverity | None


_EFFECTS = (
    "control",
    "the opponent's control",
    "defense",
    "punches landed",
    "cut rating",
    "endurance each round",
)
_PLACES = {
    InjuryPlace.CHEEK: "on the {}cheek",
    InjuryPlace.FOREHEAD: "on the {}forehead",
    InjuryPlace.NOSE: "on the {}nose",
    InjuryPlace.LIP: "on the {}lip",
    InjuryPlace.MOUTH: "inside the {}mouth",
    InjuryPlace.UNDER_EYE: "below the {}eye",
    InjuryPlace.OVER_EYE: "above the {}eye",
    None: "on the {}face",
}


def name_injury(injury: CutOutcome) -> str:
    severity = f"{injury.severity.word} " if injury.severity else ""
    kind = injury.kind.word if injury.kind else "cut or swelling"
    place = _PLACES[injury.place].format(f"{injury.side.word} " if injury.side else "")
    return f"{severity}{kind} {place}"


@declare(RN, D20)
class Cut(NamedTuple):
    """The injury that a punch causes."""

    earlier_cut_points: Annotated[
        Points | None, Input("Cut points so far, for the follow-up.", 0)
    ] = None
    referee: Annotated[RefereeType | None, REFEREE] = None

    def rule(self, table: Table) -> CutOutcome:
        row = table.roll(kinds.CUTS)
        if row.cause == "second_card":
            head_butt = table.roll(kinds.CUT_CAUSE).head_butt
        else:
            head_butt = row.cause == "head_butt"
        effects = CutEffects._make(getattr(row, name) for name in CutEffects._fields)
        return CutOutcome(
            row.points, head_butt, effects, row.kind, row.place, row.side, row.severity
        )

    def describe(self, outcome: CutOutcome) -> str:
        if outcome.kind is InjuryKind.NONE:
            return "The punch leaves no mark."
        cause = ", from an accidental clash of heads" if outcome.head_butt else ""
        changes = [f"{n} {e:+}" for n, e in zip(_EFFECTS, outcome.effects, strict=True) if e]
        toll = listed([counted(outcome.cut_points, "cut point"), *changes])
        return f"A {name_injury(outcome)}{cause}: {toll}."

    def follow_ups(self, outcome: CutOutcome) -> Iterator[FollowUp]:
        if outcome.cut_points:
            earlier = self.earlier_cut_points
            total = None if earlier is None else POINTS.clamp(earlier + outcome.cut_points)
            yield known("cut_inspection", cut_points=total, referee=self.referee)


class CutInspectionOutcome(NamedTuple):
    action: InspectionAction


@declare(D20)
class CutInspection(NamedTuple):
    """What the referee does about cuts."""

    cut_points: Annotated[Points, _CUT_POINTS]
    referee: Annotated[RefereeType, REFEREE]

    def rule(self, table: Table) -> CutInspectionOutcome:
        action = table.read(kinds.CUT_INSPECTION, self.cut_points, self.referee.word).action
        if action is None:
            calls = DoctorCall(self.referee).rule(table).calls_doctor
            action = InspectionAction.CALL_DOCTOR if calls else InspectionAction.CONTINUE
        return CutInspectionOutcome(action)

    def describe(self, outcome: CutInspectionOutcome) -> str:
        if outcome.action is InspectionAction.STOP:
            return "The damage is too great: the bout ends in a technical knockout."
        called = DoctorCallOutcome(outcome.action is InspectionAction.CALL_DOCTOR)
        return DoctorCall(self.referee).describe(called)

    def follow_ups(self, outcome: CutInspectionOutcome) -> Iterator[FollowUp]:
        if outcome.action is InspectionAction.CALL_DOCTOR:
            yield FollowUp("doctor")
        elif outcome.action is InspectionAction.STOP:
            yield FollowUp("stoppage_time")


class DoctorCallOutcome(NamedTuple):
    calls_doctor: bool


@declare(D20)
class DoctorCall(NamedTuple):
    """Whether a referee who has the choice calls the doctor."""

    referee: Annotated[RefereeType, REFEREE]

    def rule(self, table: Table) -> DoctorCallOutcome:
        return DoctorCallOutcome(table.roll(kinds.DOCTOR_CALL, self.referee.word).calls_doctor)

    def describe(self, outcome: DoctorCallOutcome) -> str:
        if outcome.calls_doctor:
            return "The referee calls the doctor."
        return "The referee lets the bout go on."

    def follow_ups(self, outcome: DoctorCallOutcome) -> Iterator[FollowUp]:
        if outcome.calls_doctor:
            yield FollowUp("doctor")


class DoctorOutcome(NamedTuple):
    decision: DoctorDecision


@declare(D20)
class Doctor(NamedTuple):
    """What the doctor decides."""

    reputation: Annotated[
        DoctorReputation, Input("How readily the doctor stops a bout.", "balanced")
    ]

    def rule(self, table: Table) -> DoctorOutcome:
        return DoctorOutcome(table.roll(kinds.DOCTOR, self.reputation.word).decision)

    def describe(self, outcome: DoctorOutcome) -> str:
        return {
            DoctorDecision.CONTINUE: "The doctor lets the bout go on.",
            DoctorDecision.ONE_MORE_ROUND: "The doctor allows only one more round.",
            DoctorDecision.STOP: "The doctor stops the bout: a technical knockout on cuts.",
        }[outcome.decision]

    def follow_ups(self, outcome: DoctorOutcome) -> Iterator[FollowUp]:
        if outcome.decision is DoctorDecision.STOP:
            yield FollowUp("stoppage_time")


def treated(cut_points: int, change: int) -> int:
    return max(0, cut_points + change)


class CornerOutcome(NamedTuple):
    change: int
    cut_points: int


@declare(RN)
class Corner(NamedTuple):
    """What the corner does for cuts between rounds."""

    quality: Annotated[CornerQuality, Input("How good the corner is.", "good")]
    cut_points: Annotated[Points, _CUT_POINTS]

    def rule(self, table: Table) -> CornerOutcome:
        change = table.roll(kinds.CORNER, self.quality.word).change
        if self.cut_points + change < 0:
            table.remark(case="floor")
        return CornerOutcome(change, treated(self.cut_points, change))

    def describe(self, outcome: CornerOutcome) -> str:
        if not outcome.change:
            return f"The corner's work changes nothing: cut points stay at {outcome.cut_points}."
        effect = "helps" if outcome.change < 0 else "does harm"
        total = f"cut points are now {outcome.cut_points}"
        return f"The corner's work {effect} ({outcome.change:+}): {total}."


class ConditionOutcome(NamedTuple):
    cf: int
    defense: int
    lasting: bool


@declare(RN)
class Condition(NamedTuple):
    """How a fighter comes out after a punishing round."""

    ko: Annotated[GridRating, KO]

    def rule(self, table: Table) -> ConditionOutcome:
        row = table.roll(kinds.CONDITION, self.ko)
        return ConditionOutcome(row.cf, row.defense, row.lasting)

    def describe(self, outcome: ConditionOutcome) -> str:
        changes = []
        if outcome.cf:
            changes.append(f"control {outcome.cf:+} for the next round")
        if outcome.defense:
            length = "the rest of the bout" if outcome.lasting else "the next round"
            changes.append(f"defense {outcome.defense:+} for {length}")
        if not changes:
            return "The fighter shakes off the round."
        return f"The round takes its toll: {listed(changes)}."
