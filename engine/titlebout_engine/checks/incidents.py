"""The deck's injury card and its special-action card."""

from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.rows import InjuryRow
from titlebout_engine.checks.amounts import Points, Times
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.table import Table
from titlebout_engine.checks.tactics import describe_modifier, total
from titlebout_engine.ring.calls import BodyInjury, FoulCall, SpecialActionKind
from titlebout_engine.ring.cards import INJURY, RN, SPECIAL
from titlebout_engine.ring.fighters import FoulRating
from titlebout_engine.ring.tactics import RoundModifier
from titlebout_engine.ring.wording import listed

_UNCHANGED = RoundModifier()


class InjuryOutcome(NamedTuple):
    kind: BodyInjury | None = None
    to_opponent: bool = False
    points: int = 0
    opponent_points: int = 0
    modifier: RoundModifier = _UNCHANGED
    later: RoundModifier = _UNCHANGED
    must_slug: bool = False
    two_point_punches: int = 0
    three_point_punches: int = 0
    all_punches: int = 0
    at_the_bell: bool = False
    stopped: bool = False


def injury_of(kind: BodyInjury, row: InjuryRow) -> InjuryOutcome:
    modifiers = total(row.effects), total(row.effects, row.later)
    punches = row.two_point_punches, row.three_point_punches, row.all_punches
    return InjuryOutcome(
        kind, False, row.points, row.opponent_points, *modifiers, row.must_slug, *punches
    )


@declare(INJURY, RN)
class Injury(NamedTuple):
    """What the injury card does, or whether an injury stops the bout at the bell."""

    carried: Annotated[
        BodyInjury | None, Input("An injury to roll for at the bell.", "unspecified")
    ] = None

    def rule(self, table: Table) -> InjuryOutcome:
        if kind := self.carried:
            rolls = table.consult(kinds.INJURY, kind.word).second_card.endswith("bell")
            stopped = rolls and table.roll(kinds.INJURY_SECOND_CARD, kind.word).stopped
            return InjuryOutcome(kind, at_the_bell=True, stopped=stopped)
        row = table.roll(kinds.INJURY)
        if table.row_id not in BodyInjury.words():
            return InjuryOutcome()
        injury = injury_of(BodyInjury[table.row_id.upper()], row)
        if row.second_card != "at_once":
            return injury
        second = table.roll(kinds.INJURY_SECOND_CARD, table.row_id)
        return (
            InjuryOutcome()
            if second.shaken_off
            else injury._replace(to_opponent=second.to_opponent)
        )

    def describe(self, outcome: InjuryOutcome) -> str:
        if outcome.at_the_bell:
            return "The injury stops the bout." if outcome.stopped else "The fighter can go on."
        if not outcome.kind:
            return "Nobody is injured."
        parts = _gains(outcome)
        parts += [f"{describe_modifier(outcome.later)} in later rounds"] * any(outcome.later)
        parts += ["the fighter must slug; a slugger is spared all this"] * outcome.must_slug
        for which in ("two_point_punches", "three_point_punches", "all_punches"):
            if change := getattr(outcome, which):
                parts.append(f"{which.replace('_', ' ')} score {-change} less")
        who = "opponent" if outcome.to_opponent else "fighter"
        return _sentence(f"The {who} is injured ({outcome.kind.phrase})", parts)


class SpecialActionOutcome(NamedTuple):
    kind: SpecialActionKind | None = None
    points: int = 0
    opponent_points: int = 0
    modifier: RoundModifier = _UNCHANGED
    call: FoulCall | None = None
    ends_killer_instinct: bool = False


@declare(SPECIAL)
class SpecialAction(NamedTuple):
    """What the special-action card does."""

    killer_instinct: Annotated[bool, Input("Either fighter has killer instinct.")] = False
    angry: Annotated[bool, Input("The acting fighter has Anger.")] = False
    foul: Annotated[FoulRating | None, Input("The acting fighter's foul rating.", "c")] = None
    higher_kp: Annotated[bool, Input("The acting fighter has the higher KP.")] = False
    lower_kp: Annotated[bool, Input("The opponent has the higher KP.")] = False
    earlier_hits: Annotated[Points, Input("The fighter's earlier hits on the break.", 0)] = 0
    cards_left: Annotated[Times | None, Input("The cards left in the round.", 20)] = None

    def rule(self, table: Table) -> SpecialActionOutcome:
        row, limits = table.roll(kinds.SPECIAL_ACTION), table.pack[kinds.SPECIAL_ACTION].settings
        points, call, happens = (row.points, row.opponent_points), None, True
        match row.kind:
            case SpecialActionKind.BITE:
                call, happens = (
                    FoulCall.DEDUCTION,
                    self.angry and (self.foul or 0) >= limits.bites_from,
                )
            case SpecialActionKind.EARLY_BELL:
                happens = self.cards_left is not None and self.cards_left <= limits.early_bell_cards
            case SpecialActionKind.EXCHANGE:
                lead = self.higher_kp - self.lower_kp
                points = (max if lead > 0 else min)(points), (max if lead < 0 else min)(points)
            case SpecialActionKind.HIT_ON_BREAK if self.earlier_hits + 1 >= limits.deduction_from:
                call = FoulCall.DEDUCTION
            case SpecialActionKind.HIT_ON_BREAK if self.earlier_hits + 1 >= limits.warning_from:
                call = FoulCall.WARNING
        if not happens or (self.killer_instinct and row.killer_instinct == "prevents"):
            table.remark("That does not apply here.")
            return SpecialActionOutcome()
        ends = row.killer_instinct == "ends"
        return SpecialActionOutcome(row.kind, *points, total(row.effects), call, ends)

    def describe(self, outcome: SpecialActionOutcome) -> str:
        parts = _gains(outcome) + ["killer instinct ends"] * outcome.ends_killer_instinct
        parts += [f"a {outcome.call.word}"] if outcome.call else []
        return _sentence(outcome.kind.phrase.capitalize() if outcome.kind else "A lull", parts)


def _gains(outcome: InjuryOutcome | SpecialActionOutcome) -> list[str]:
    scores = {"fighter": outcome.points, "opponent": outcome.opponent_points}
    parts = [f"the {who} scores {points}" for who, points in scores.items() if points]
    return parts + [f"{describe_modifier(outcome.modifier)} in this round"] * any(outcome.modifier)


def _sentence(what: str, parts: list[str]) -> str:
    return f"{what}: {listed(parts)}." if parts else f"{what}."
