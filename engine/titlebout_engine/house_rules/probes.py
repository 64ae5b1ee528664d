"""The checks with which to compare two packs: one wherever a band or a column of either starts."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import product, starmap
from typing import Any

from titlebout_engine import checks
from titlebout_engine.charts import kinds
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.schema import parse_band
from titlebout_engine.checks.amounts import POINTS
from titlebout_engine.checks.knockdowns import power_threshold
from titlebout_engine.checks.stoppages import stoppage_limits
from titlebout_engine.ring import officials
from titlebout_engine.ring.calls import BodyInjury, ButtParty
from titlebout_engine.ring.cards import D20
from titlebout_engine.ring.deck import HIGHEST_COUNT
from titlebout_engine.ring.fighters import GRID_COLUMNS, FoulRating, Style
from titlebout_engine.ring.officials import RefereePurpose, RefereeType
from titlebout_engine.ring.tactics import RATED, Situation

AnyChartKind = ChartKind[Any, Any]
ComparedPacks = tuple[Pack, ...]

_CUT_POINTS = 10
# The highest control for which the conversion is printed.
_USUAL_CONTROL = 12


def probes(charts: Container[str], *packs: Pack) -> Iterator[Any]:
    """Checks that read any of these charts."""
    for read, make in _PROBES.items():
        if any(kind.id in charts for kind in read):
            yield from make(packs)


def _edges(packs: ComparedPacks, kind: AnyChartKind, column: str = kinds.ONLY_COLUMN) -> list[int]:
    return sorted({cell.band.low for pack in packs for cell in pack[kind].columns[column].cells})


def _columns(packs: ComparedPacks, kind: AnyChartKind) -> list[int]:
    return sorted({parse_band(name).low for pack in packs for name in pack[kind].columns})


def _blows(packs: ComparedPacks) -> Iterator[Any]:
    powered = [pack for pack in packs if pack.reads_power]
    for column in range((GRID_COLUMNS.high or 0) + 1):
        thresholds = {max(0, power_threshold(pack, column)) for pack in powered}
        for kp in sorted({0, *thresholds}) if powered else [None]:
            yield checks.Knockdown(column, kp=kp)
            yield checks.Knockout(column, kp)


def _recoveries(packs: ComparedPacks) -> Iterator[Any]:
    for total in _columns(packs, kinds.RECOVERY):
        yield checks.Recovery(_shared(total, -(-total // HIGHEST_COUNT)))


def _stoppages(packs: ComparedPacks) -> Iterator[Any]:
    for rounds in packs[0][kinds.TECHNICAL_KNOCKOUT].columns:
        for total in _edges(packs, kinds.TECHNICAL_KNOCKOUT, rounds):
            yield checks.TechnicalKnockout(tuple(map(POINTS.clamp, _shared(total, int(rounds)))))
    if len({pack[kinds.TECHNICAL_KNOCKOUT].settings for pack in packs}) > 1:
        for rating in officials.RefereeStoppage:
            least = min(stoppage_limits(pack, rating)[0] for pack in packs)
            yield checks.TechnicalKnockout((POINTS.clamp(least),), rating)


def _shared(total: int, parts: int) -> tuple[int, ...]:
    return tuple((total + index) // parts for index in range(parts))


def _inspections(packs: ComparedPacks) -> Iterator[Any]:
    for referee in RefereeType:
        for points in _edges(packs, kinds.CUT_INSPECTION, referee.word):
            yield checks.CutInspection(points, referee)


def _scores(packs: ComparedPacks) -> Iterator[Any]:
    settings = [pack[kinds.SCORING].settings for pack in packs]
    yield from (checks.RoundScore(lead, 0) for lead in _edges(packs, kinds.SCORING))
    for times in range(1, max(each.widest_knockdown_margin for each in settings) + 1):
        yield checks.RoundScore(0, 0, blue_times_down=times)
    for lead in sorted({each.lead_that_outweighs_a_knockdown for each in settings}):
        yield checks.RoundScore(lead, 0, red_times_down=1)


def _conversions(packs: ComparedPacks) -> Iterator[Any]:
    for gap in _edges(packs, kinds.CONTROL_FACTORS):
        higher = max(_USUAL_CONTROL, gap + 1)
        yield checks.ControlFactors(higher, higher - gap)
    printed = [pack[kinds.CONTROL_FACTORS].settings.printed_for_higher for pack in packs]
    for control in D20.faces:
        if control != _USUAL_CONTROL and len({control in each for each in printed}) > 1:
            yield checks.ControlFactors(control, control)


def _fouls(packs: ComparedPacks) -> Iterator[Any]:
    """Every rating under every referee, and each other modifier alone under a normal one."""
    charts = [pack[kinds.FOUL] for pack in packs]
    years = {kinds.YEARS.clamp(year) for year in _edges(packs, kinds.FOUL_ERA)}
    years |= {row.later.from_year for chart in charts for row in chart.rows if row.later}
    warned = {chart.settings.warned.from_warnings for chart in charts if chart.settings.warned}
    for rating in FoulRating:
        yield from (checks.Foul(rating, referee) for referee in RefereeType)
        usual = checks.Foul(rating, RefereeType.NORMAL)
        yield usual._replace(angry=True)
        yield from (usual._replace(warnings=count) for count in sorted(warned - {0}))
        # The last era is the present day's.
        yield from (usual._replace(year=year) for year in sorted(years)[:-1])


def _disqualifications(packs: ComparedPacks) -> Iterator[Any]:
    for referee in RefereeType:
        allowed = {pack[kinds.DISQUALIFICATION].settings.allowance.of(referee) for pack in packs}
        yield from (checks.Disqualification(referee, count + 1) for count in sorted(allowed))


def _head_butts(packs: ComparedPacks) -> Iterator[Any]:
    cases = [(False, False), (True, False), (True, True)]
    for column, (intentional, later) in zip(packs[0][kinds.HEAD_BUTT].columns, cases, strict=True):
        rounds = _edges(packs, kinds.HEAD_BUTT, column)
        for number, leader in product(rounds, (ButtParty.INJURED, ButtParty.NEITHER)):
            yield checks.HeadButt(intentional, number, later, leader)


def _tactics(packs: ComparedPacks) -> Iterator[Any]:
    """Each rating and each trainer, with one tactic."""
    yield from (checks.Tactic(RATED[0], rating) for rating in _columns(packs, kinds.TACTIC))
    yield from (checks.Tactic(RATED[0], trainer=each) for each in officials.CornerQuality)


def _special_actions(packs: ComparedPacks) -> Iterator[Any]:
    yield from (checks.SpecialAction(), checks.SpecialAction(killer_instinct=True, higher_kp=True))
    for limits in dict.fromkeys(pack[kinds.SPECIAL_ACTION].settings for pack in packs):
        yield checks.SpecialAction(angry=True, foul=limits.bites_from)
        yield checks.SpecialAction(earlier_hits=limits.warning_from - 1)
        yield checks.SpecialAction(earlier_hits=limits.deduction_from - 1)
        yield checks.SpecialAction(cards_left=limits.early_bell_cards)


def _each(check: Any, *inputs: Iterable[Any]) -> Callable[[ComparedPacks], Iterable[Any]]:
    return lambda _: starmap(check, product(*inputs))


_PROBES: dict[tuple[AnyChartKind, ...], Callable[[ComparedPacks], Iterable[Any]]] = {
    (kinds.KNOCKDOWN, kinds.KNOCKDOWN_SECOND_CARD): _blows,
    (kinds.RECOVERY,): _recoveries,
    (kinds.TECHNICAL_KNOCKOUT,): _stoppages,
    (kinds.CLOCK,): lambda packs: map(checks.StoppageTime, _edges(packs, kinds.CLOCK)),
    (kinds.CUTS, kinds.CUT_CAUSE): _each(checks.Cut),
    (kinds.CUT_INSPECTION, kinds.DOCTOR_CALL): _inspections,
    (kinds.DOCTOR_CALL,): _each(checks.DoctorCall, RefereeType),
    (kinds.DOCTOR,): _each(checks.Doctor, officials.DoctorReputation),
    (kinds.CORNER,): _each(checks.Corner, officials.CornerQuality, [_CUT_POINTS]),
    (kinds.CONDITION,): lambda packs: map(checks.Condition, _columns(packs, kinds.CONDITION)),
    (kinds.SCORING,): _scores,
    (kinds.CONTROL_FACTORS,): _conversions,
    (kinds.CLINCH,): _each(checks.Clinch, RefereeType),
    (kinds.REFEREE_ERROR,): _each(checks.RefereeError, officials.RefereeQuality),
    (kinds.FOUL, kinds.FOUL_ERA): _fouls,
    (kinds.DISQUALIFICATION,): _disqualifications,
    (kinds.REACTION, kinds.REACTION_SECOND_CARD): lambda packs: map(
        checks.Reaction, _columns(packs, kinds.REACTION)
    ),
    (kinds.FOUL_TYPE,): _each(checks.FoulType, Style),
    (kinds.HEAD_BUTT,): _head_butts,
    (kinds.REFEREE_FOR_CUTS,): _each(checks.SelectReferee, [RefereePurpose.CUTS]),
    (kinds.REFEREE_FOR_FOULS,): _each(checks.SelectReferee, [RefereePurpose.FOULS]),
    (kinds.DOCTOR_SELECTION,): _each(checks.SelectDoctor),
    (kinds.TACTIC,): _tactics,
    (kinds.TACTIC_EFFECTS,): _each(checks.Tactic, RATED, [None], [None], [None, *RATED]),
    (kinds.COMPUTER_PLAN,): _each(checks.ComputerPlan, Situation),
    (kinds.DISTRESS,): lambda packs: map(checks.Distress, _columns(packs, kinds.DISTRESS)),
    (kinds.RETIREMENT,): lambda packs: map(
        checks.Retirement, sorted({pack[kinds.RETIREMENT].settings.lost_by for pack in packs})
    ),
    (kinds.FORM,): _each(checks.Form),
    (kinds.INJURY, kinds.INJURY_SECOND_CARD): _each(checks.Injury, [None, *BodyInjury]),
    (kinds.SPECIAL_ACTION,): _special_actions,
}
