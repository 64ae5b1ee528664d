"""Every row of the referee error chart, which classic borrows."""

from functools import partial

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    CLOCK,
    HEAVY,
    MISSES_WIDELY,
    RED,
    Bell,
    action,
    acts,
    both_editions,
    called,
    clinch,
    counter,
    events,
    examined,
    fails,
    finish,
    floors,
    foul,
    fouls,
    grid,
    heavy,
    injury,
    judges,
    loses_point,
    lulls,
    penalised,
    play,
    points,
    result,
    rises,
    roll,
    scores,
    totals,
    waits_for,
    warned,
    wounds,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Method, RefereeError, RefereeQuality, SpecialAction, Winner

KILLER = {"killer_instinct": 6}
ANGRY = {"traits": ("Anger",)}
NAMED_RED = {"red": {"overall": 9}, "blue": {"overall": 8}}
SLIP = acts(RED, SpecialAction.SLIP)


def mistake(rn):
    return roll(Kind.REFEREE_ERROR, rn=rn)


# A good referee's column.
NONE, FLASH, SLIP_CALLED, MISSES_FOULS, FAVORS, LOW_BLOWS, SPOTLIGHT, EARLY, LATE = (
    mistake(rn) for rn in (64, 65, 68, 71, 74, 76, 77, 79, 80)
)
erring = partial(play, referee_errors=True)


def miscalls(bout):
    return [event.mistake for event in events(bout, Kind.MISCALL)]


@pytest.mark.parametrize(
    ("quality", "rn", "error"),
    [
        (RefereeQuality.EXCELLENT, 75, RefereeError.NONE),
        (RefereeQuality.EXCELLENT, 80, RefereeError.MISSES_FOULS),
        (RefereeQuality.VERY_GOOD, 75, RefereeError.CALLS_SLIP_KNOCKDOWN),
        (RefereeQuality.GOOD, 75, RefereeError.FAVORS_NAMED_FIGHTER),
        (RefereeQuality.AVERAGE, 75, RefereeError.IGNORES_LOW_BLOWS),
        (RefereeQuality.BELOW_AVERAGE, 49, RefereeError.MISSES_FLASH_KNOCKDOWN),
    ],
)
def test_quality_picks_the_column(quality, rn, error):
    bout = erring("revised", mistake(rn), referee_quality=quality)
    assert events(bout, Kind.REFEREE_ERROR)[0].outcome.error is error


@both_editions
def test_without_a_mistake_everything_is_called_as_it_happens(edition):
    bout = erring(edition, NONE, SLIP, floors(RED, at=1), loses_point(RED), **NAMED_RED)
    assert (bout.red.times_down, bout.blue.times_down, bout.red.deductions) == (0, 1, 1)
    assert miscalls(bout) == []


@both_editions
def test_a_missed_flash_knockdown_scores_nothing_and_keeps_control_for_one_action(edition):
    script = [FLASH, floors(RED, at=1, cut=1), injury(BLUE, 1), lulls(RED, 1)]
    bout = erring(edition, script, red=KILLER)
    assert (points(bout), bout.blue.times_down, bout.red.control) == ((0, 0), 0, 10)
    assert (bout.blue.kd2_added, bout.blue.cut_points) == (True, 1)
    assert waits_for(bout) == (Kind.CONTROL, RED)
    assert miscalls(bout) == [RefereeError.MISSES_FLASH_KNOCKDOWN]


@both_editions
def test_a_missed_flash_knockdown_leaves_an_even_round_and_no_recovery(edition):
    bout = erring(edition, FLASH, floors(RED, at=1), BELL, NONE)
    assert (totals(bout), bout.blue.endurance) == ([(10, 10)] * 3, 200)


@both_editions
def test_only_the_first_count_of_one_is_missed(edition):
    again = [action(RED, HEAVY), grid(RED, 20), rises(BLUE, at=1)]
    bout = erring(edition, FLASH, floors(RED, at=2), floors(RED, at=1), again)
    assert (bout.blue.times_down, len(miscalls(bout))) == (2, 1)


def test_after_a_missed_flash_knockdown_by_a_counter_the_acting_fighter_goes_on():
    reply = [counter(BLUE, HEAVY), grid(BLUE, 20), rises(RED, at=1)]
    bout = erring("revised", FLASH, acts(RED, MISSES_WIDELY), reply, blue=KILLER)
    assert (points(bout), waits_for(bout)) == ((0, 0), (Kind.ACTION, RED))


def test_a_missed_flash_knockdown_stops_nothing():
    script = [FLASH, floors(RED), floors(RED), scores(RED, 15), floors(RED, at=1)]
    assert points(erring("revised", script, three_knockdown_rule=True)) == (27, 0)


@both_editions
def test_the_first_slip_is_called_a_knockdown(edition):
    bout = erring(edition, SLIP_CALLED, SLIP, SLIP, blue=KILLER)
    assert (points(bout), bout.red.times_down, bout.red.kd2_added) == ((0, 4), 1, False)
    assert miscalls(bout) == [RefereeError.CALLS_SLIP_KNOCKDOWN]


@both_editions
def test_a_slip_called_a_knockdown_is_scored_as_one_without_recovery(edition):
    bout = erring(edition, SLIP_CALLED, SLIP, BELL, judges(), NONE)
    assert totals(bout) == [(8, 10)] * 3


@pytest.mark.parametrize(
    ("before", "rule"), [([floors(BLUE), floors(BLUE)], True), (scores(BLUE, 26), False)]
)
def test_a_slip_called_a_knockdown_can_stop_the_bout(before, rule):
    script = [SLIP_CALLED, fails(RED), before, fails(BLUE), SLIP]
    bout = finish("revised", script, referee_errors=True, three_knockdown_rule=rule)
    assert result(bout) == (Winner.BLUE, Method.TKO, 1)


@both_editions
def test_a_referee_who_misses_fouls_is_very_lenient_for_the_round(edition):
    missed = {"revised": fouls(RED, 72), "classic": fouls(RED, 65)}
    first = [MISSES_FOULS, missed, called(RED, 73, 66, kind=61), BELL]
    bout = erring(edition, first, NONE, called(RED, 63, 63, kind=61))
    assert (bout.red.warnings, bout.red.deductions) == (2, 0)


@both_editions
def test_a_referee_who_misses_fouls_allows_five_deductions(edition):
    bout = erring(edition, MISSES_FOULS, [loses_point(RED)] * 5, penalised(RED), red=ANGRY)
    assert waits_for(bout) == (Kind.DISQUALIFICATION_CHECK, RED)


def test_a_referee_who_misses_fouls_is_himself_for_clinches_and_cuts():
    script = [MISSES_FOULS, clinch(RED, 51, removes=1), wounds(RED, 4, 4, 2), examined(BLUE, 1)]
    assert events(erring("revised", script), Kind.CLINCH)[0].outcome.cards_removed == 1


@both_editions
def test_the_named_fighters_first_deduction_becomes_a_warning(edition):
    script = [FAVORS, warned(RED), penalised(RED), loses_point(RED)]
    bout = erring(edition, script, **NAMED_RED)
    assert (bout.red.warnings, bout.red.deductions) == (2, 1)
    assert miscalls(bout) == [RefereeError.FAVORS_NAMED_FIGHTER]


@pytest.mark.parametrize("overall", [9, 10])
def test_only_the_higher_rated_fighter_is_favored(overall):
    bout = erring(
        "revised", FAVORS, loses_point(RED), red={"overall": 9}, blue={"overall": overall}
    )
    assert (bout.red.warnings, bout.red.deductions) == (0, 1)


def test_blue_can_be_the_named_fighter():
    script = [FAVORS, fails(RED), penalised(BLUE)]
    bout = erring("revised", script, red={"overall": 1}, blue={"overall": 2})
    assert (bout.blue.warnings, bout.blue.deductions) == (1, 0)


@both_editions
def test_every_low_blow_is_ignored_but_no_other_foul(edition):
    low = [called(RED, 63, 63, kind=1), called(RED, 72, 75, kind=40)]
    bout = erring(edition, LOW_BLOWS, low, warned(RED), loses_point(RED))
    assert (bout.red.warnings, bout.red.deductions) == (1, 1)
    assert miscalls(bout) == [RefereeError.IGNORES_LOW_BLOWS] * 2


@both_editions
def test_a_lecture_on_every_warning_rests_both_fighters(edition):
    bout = erring(edition, SPOTLIGHT, warned(RED), fouls(RED, 50), loses_point(RED), warned(RED))
    assert (bout.red.endurance, bout.blue.endurance, bout.red.warnings) == (204, 204, 2)


@pytest.mark.parametrize(("error", "cards_left"), [(NONE, 4), (SPOTLIGHT, 3)])
def test_a_lecture_takes_a_card_from_killer_instinct(error, cards_left):
    warning = [action(RED, SpecialAction.FOUL), foul(RED, 69)]
    bout = erring("revised", error, heavy(RED, 15), warning, lulls(RED, cards_left), red=KILLER)
    assert waits_for(bout) == (Kind.CONTROL, RED)


def test_an_ignored_foul_brings_no_lecture():
    script = [SPOTLIGHT, heavy(RED, 15), action(RED, SpecialAction.FOUL), lulls(RED, 5)]
    bout = erring("revised", script, red=KILLER, ignore_fouls_in_killer_instinct=True)
    assert (bout.red.endurance, waits_for(bout)) == (200, (Kind.CONTROL, RED))


@both_editions
@pytest.mark.parametrize(("error", "change"), [(EARLY, -5), (LATE, 5)])
def test_one_round_ends_five_cards_early_or_late(edition, error, change):
    bout = erring(edition, error, Bell(early=-change), NONE, BELL, NONE)
    rung = [event.clock for event in events(bout, Kind.BELL)]
    assert rung == [CLOCK[edition] + change, CLOCK[edition]]


def test_a_mistake_that_found_no_occasion_lapses_at_the_bell():
    assert erring("revised", SLIP_CALLED, BELL, NONE, SLIP).red.times_down == 0


def test_a_once_only_mistake_can_come_again_in_the_next_round():
    bout = erring("revised", SLIP_CALLED, SLIP, BELL, judges(), SLIP_CALLED, SLIP)
    assert bout.red.times_down == 2
