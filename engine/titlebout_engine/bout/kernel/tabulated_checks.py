"""The table checks that the kernel makes, and the inputs for which each is tabulated."""

from collections.abc import Callable, Hashable
from typing import Any

from titlebout_engine import checks
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.rows import MAX_SWING
from titlebout_engine.charts.schema import parse_band
from titlebout_engine.charts.traits import foul_modifiers
from titlebout_engine.checks.fouls import foul_amounts
from titlebout_engine.checks.knockdowns import knockdown_column, power_threshold
from titlebout_engine.checks.tactics import tactic_column
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.calls import BodyInjury, ButtParty
from titlebout_engine.ring.cards import D20, RN
from titlebout_engine.ring.deck import HIGHEST_COUNT
from titlebout_engine.ring.fighters import GRID_COLUMNS, FoulRating, Style
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereePurpose,
    RefereeQuality,
    RefereeType,
)
from titlebout_engine.ring.tactics import RATED, Situation, Tactic
from titlebout_engine.validation.terms import Term

# The event that reports each check.
EVENT_KINDS: dict[Any, EventKind] = {
    checks.Knockdown: EventKind.HEAVY_PUNCH,
    checks.Knockout: EventKind.KNOCKOUT_CHECK,
    checks.Recovery: EventKind.RECOVERY,
    checks.Cut: EventKind.CUT,
    checks.CutInspection: EventKind.CUT_INSPECTION,
    checks.Doctor: EventKind.DOCTOR,
    checks.Corner: EventKind.CORNER_WORK,
    checks.Condition: EventKind.CONDITION,
    checks.Foul: EventKind.FOUL,
    checks.FoulType: EventKind.FOUL_TYPE,
    checks.Disqualification: EventKind.DISQUALIFICATION_CHECK,
    checks.Reaction: EventKind.REACTION,
    checks.HeadButt: EventKind.HEAD_BUTT_RULING,
    checks.Clinch: EventKind.CLINCH,
    checks.RefereeError: EventKind.REFEREE_ERROR,
    checks.SelectReferee: EventKind.REFEREE_DRAWN,
    checks.SelectDoctor: EventKind.DOCTOR_DRAWN,
    checks.ControlFactors: EventKind.CONTROL_CONVERSION,
    checks.ComputerPlan: EventKind.COMPUTER_PLAN,
    checks.Tactic: EventKind.TACTIC,
    checks.Distress: EventKind.DISTRESS,
    checks.Retirement: EventKind.RETIREMENT_CHECK,
    checks.Form: EventKind.FORM,
    checks.Injury: EventKind.INJURY,
    checks.SpecialAction: EventKind.SPECIAL_ACTION,
}


class TabulatedCheck:
    """A check, with a range for each input that the kernel gives it.

    Past the end of its range an input makes no further difference. Inputs for which `alike` gives
    the same value have the same rulings. `make` gives the check, where the kernel's inputs differ.
    """

    def __init__(
        self,
        check: Any,
        alike: Callable[..., Hashable] | None = None,
        make: Callable[..., Any] | None = None,
        **ranges: range,
    ) -> None:
        self.check, self.alike, self.ranges, self._make = check, alike, ranges, make or check

    def with_inputs(self, inputs: dict[str, int]) -> Any:
        return self._make(**{name: inputs[name] for name in self.ranges})


def _recovery(counts: int) -> checks.Recovery:
    """The kernel keeps only the sum of the counts."""
    whole, rest = divmod(counts, HIGHEST_COUNT)
    return checks.Recovery((HIGHEST_COUNT,) * whole + (rest,) * bool(rest))


def _each(terms: type[Term]) -> range:
    return range(1, len(terms) + 1)


def _only(value: int) -> range:
    return range(value, value + 1)


def tabulated_checks(pack: Pack, year: int) -> dict[EventKind, TabulatedCheck]:
    def columns(kind: ChartKind[Any, Any]) -> range:
        return range(1, max(parse_band(name).low for name in pack[kind].columns) + 1)

    def same_blow(kd1: int, kd2: int, kd2_added: bool, carry_over: bool, kp: int) -> Hashable:
        return same_power(knockdown_column(kd1, kd2, kd2_added, carry_over), kp)

    def same_power(ko: int, kp: int) -> Hashable:
        return ko, kp >= power_threshold(pack, ko)

    def foul(trait_modifier: int, referee: int, **others: Any) -> checks.Foul:
        modifier = by_traits[trait_modifier]
        return checks.Foul(referee=RefereeType(referee), trait_modifier=modifier, **others)

    def same_foul(**inputs: int) -> Hashable:
        return inputs["rating"], sum(foul_amounts(foul(**inputs), pack).values())

    def same_order(tactic: int, rating: int, trainer: int, opponent_tactic: int) -> Hashable:
        column = pack[kinds.TACTIC].column(tactic_column(pack, rating, CornerQuality(trainer)))
        against = pack[kinds.TACTIC_EFFECTS].entry.rows[Tactic(tactic).word].against
        return tactic, column, getattr(against, Tactic(opponent_tactic).word, None)

    def same_action(angry: int, foul: int, cards_left: int, **others: int) -> Hashable:
        bites = bool(angry) and foul >= special.bites_from
        return bites, cards_left <= special.early_bell_cards, *others.values()

    special = pack[kinds.SPECIAL_ACTION].settings
    worst_trainer = min(0, *dict(pack[kinds.TACTIC].settings.trainer).values())
    by_traits, signs = foul_modifiers(pack), range(columns(kinds.DISTRESS).stop)
    flag, referee = range(2), _each(RefereeType)
    grid, control = range((GRID_COLUMNS.high or 0) + 1), range(1, len(D20.faces) + 1)
    power = range(max(0, min(power_threshold(pack, 0), len(RN.faces))) + 1)
    warned = pack[kinds.FOUL].settings.warned
    warned_from = max(0, warned.from_warnings) if warned else 0
    allowance = pack[kinds.DISQUALIFICATION].settings.allowance
    deductions = range(1, max(0, *map(allowance.of, RefereeType)) + 2)
    inspected = pack[kinds.CUT_INSPECTION]
    cut_points = range(max(column.cells[-1].band.low for column in inspected.columns.values()) + 1)
    tabulated = [
        TabulatedCheck(
            checks.Knockdown,
            same_blow,
            kd1=grid,
            kd2=grid,
            kd2_added=flag,
            carry_over=flag,
            kp=power,
        ),
        TabulatedCheck(checks.Knockout, same_power, ko=grid, kp=power),
        TabulatedCheck(checks.Recovery, make=_recovery, counts=columns(kinds.RECOVERY)),
        TabulatedCheck(checks.Cut, earlier_cut_points=_only(0), referee=_only(1)),
        TabulatedCheck(checks.CutInspection, cut_points=cut_points, referee=referee),
        TabulatedCheck(checks.Doctor, reputation=_each(DoctorReputation)),
        TabulatedCheck(checks.Corner, quality=_each(CornerQuality), cut_points=_only(0)),
        TabulatedCheck(checks.Condition, ko=grid),
        TabulatedCheck(
            checks.Foul,
            same_foul,
            foul,
            rating=_each(FoulRating),
            referee=referee,
            year=_only(year),
            warnings=range(warned_from + 1),
            angry=flag,
            trait_modifier=range(len(by_traits)),
        ),
        TabulatedCheck(checks.FoulType, style=_each(Style)),
        TabulatedCheck(checks.Disqualification, referee=referee, deduction=deductions),
        TabulatedCheck(checks.Reaction, deduction=columns(kinds.REACTION)),
        TabulatedCheck(
            checks.HeadButt,
            intentional=flag,
            round=range(1, MAX_ROUNDS + 1),
            stopped_later=flag,
            leader=_each(ButtParty),
        ),
        TabulatedCheck(checks.Clinch, referee=referee),
        TabulatedCheck(checks.RefereeError, quality=_each(RefereeQuality)),
        TabulatedCheck(checks.SelectReferee, purpose=_only(RefereePurpose.FOULS)),
        TabulatedCheck(checks.SelectDoctor),
        TabulatedCheck(checks.ControlFactors, red=control, blue=control),
        TabulatedCheck(checks.ComputerPlan, situation=_each(Situation)),
        TabulatedCheck(
            checks.Tactic,
            same_order,
            tactic=range(RATED[0], RATED[-1] + 1),
            rating=range(columns(kinds.TACTIC).stop - worst_trainer),
            trainer=_each(CornerQuality),
            opponent_tactic=range(Tactic.NONE, RATED[-1] + 1),
        ),
        TabulatedCheck(
            checks.Distress,
            lambda **inputs: min(sum(inputs.values()), signs[-1]),
            earlier_punches=signs,
            times_down=signs,
            fatigued=flag,
            killer_instinct=flag,
        ),
        TabulatedCheck(checks.Retirement, lost_by=_only(pack[kinds.RETIREMENT].settings.lost_by)),
        TabulatedCheck(checks.Form, swing=range(1, MAX_SWING + 1)),
        TabulatedCheck(checks.Injury, carried=range(len(BodyInjury) + 1)),
        TabulatedCheck(
            checks.SpecialAction,
            same_action,
            killer_instinct=flag,
            angry=flag,
            foul=_each(FoulRating),
            higher_kp=flag,
            lower_kp=flag,
            earlier_hits=range(special.deduction_from),
            cards_left=range(special.early_bell_cards + 2),
        ),
    ]
    return {EVENT_KINDS[each.check]: each for each in tabulated}
