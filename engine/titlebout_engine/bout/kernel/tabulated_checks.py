"""Which table check stands behind each kind of event, and what the kernel gives it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from titlebout_engine import checks
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.schema import parse_band
from titlebout_engine.checks.knockdowns import knockdown_column, power_threshold
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.calls import ButtParty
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
from titlebout_engine.validation.terms import Term


class Question(NamedTuple):
    """`check` makes the check from the kernel's inputs, and `inputs` says which to tabulate.

    Past the end of its range an input makes no further difference. Inputs for which `alike` gives
    the same value have the same rulings.
    """

    outcomes: str
    check: Callable[..., Any]
    inputs: tuple[range, ...] = ()
    alike: Callable[..., Hashable] = lambda *inputs: inputs


def _each(terms: type[Term]) -> range:
    return range(1, len(terms) + 1)


def _counts(total: int) -> tuple[int, ...]:
    whole, rest = divmod(total, HIGHEST_COUNT)
    return (HIGHEST_COUNT,) * whole + (rest,) * bool(rest)


def questions(pack: Pack, year: int) -> dict[EventKind, Question]:
    def columns(kind: ChartKind[Any, Any]) -> range:
        return range(1, max(parse_band(name).low for name in pack[kind].columns) + 1)

    def is_strong(kp: int, column: int) -> bool:
        return kp >= power_threshold(pack, column)

    def same_blow(kd1: int, kd2: int, added: bool, carried: bool, kp: int) -> Hashable:
        column = knockdown_column(kd1, kd2, added, carried)
        return column, is_strong(kp, column)

    flag, unread, referee = range(2), range(1), _each(RefereeType)
    grid, control = range((GRID_COLUMNS.high or 0) + 1), range(1, len(D20.faces) + 1)
    power = range(max(0, min(power_threshold(pack, 0), len(RN.faces))) + 1)
    warned = pack[kinds.FOUL].settings.warned
    warned_from = max(0, warned.from_warnings) if warned else 0
    allowance = pack[kinds.DISQUALIFICATION].settings.allowance
    deductions = range(1, max(0, *map(allowance.of, RefereeType)) + 2)
    inspected = pack[kinds.CUT_INSPECTION]
    cut_points = range(max(column.cells[-1].band.low for column in inspected.columns.values()) + 1)
    return {
        EventKind.HEAVY_PUNCH: Question(
            "blows", checks.Knockdown, (grid, grid, flag, flag, power), same_blow
        ),
        EventKind.KNOCKOUT_CHECK: Question(
            "knockouts", checks.Knockout, (grid, power), lambda ko, kp: (ko, is_strong(kp, ko))
        ),
        EventKind.RECOVERY: Question(
            "recoveries", lambda total: checks.Recovery(_counts(total)), (columns(kinds.RECOVERY),)
        ),
        EventKind.CUT: Question("injuries", checks.Cut, (unread, range(1, 2))),
        EventKind.CUT_INSPECTION: Question(
            "inspections", checks.CutInspection, (cut_points, referee)
        ),
        EventKind.DOCTOR: Question("examinations", checks.Doctor, (_each(DoctorReputation),)),
        EventKind.CORNER_WORK: Question(
            "treatments", checks.Corner, (_each(CornerQuality), unread)
        ),
        EventKind.CONDITION: Question("conditions", checks.Condition, (grid,)),
        EventKind.FOUL: Question(
            "calls",
            lambda rating, by, warnings, angry: checks.Foul(rating, by, year, warnings, angry),
            (_each(FoulRating), referee, range(warned_from + 1), flag),
            lambda rating, by, warnings, angry: (rating, by, warnings >= warned_from, angry),
        ),
        EventKind.FOUL_TYPE: Question("foul_types", checks.FoulType, (_each(Style),)),
        EventKind.DISQUALIFICATION_CHECK: Question(
            "disqualifications", checks.Disqualification, (referee, deductions)
        ),
        EventKind.REACTION: Question("reactions", checks.Reaction, (columns(kinds.REACTION),)),
        EventKind.HEAD_BUTT_RULING: Question(
            "butt_results",
            checks.HeadButt,
            (flag, range(1, MAX_ROUNDS + 1), flag, _each(ButtParty)),
        ),
        EventKind.CLINCH: Question("clinches", checks.Clinch, (referee,)),
        EventKind.REFEREE_ERROR: Question(
            "mistakes", checks.RefereeError, (_each(RefereeQuality),)
        ),
        EventKind.REFEREE_DRAWN: Question(
            "referees", lambda: checks.SelectReferee(RefereePurpose.FOULS)
        ),
        EventKind.DOCTOR_DRAWN: Question("doctors", checks.SelectDoctor),
        EventKind.CONTROL_CONVERSION: Question(
            "conversions", checks.ControlFactors, (control, control)
        ),
    }
