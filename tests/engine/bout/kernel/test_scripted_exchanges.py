"""Actions, punches, counters, clinches and the clock."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    CLINCHES,
    CLOCK,
    HEAVY,
    HITTING,
    LANDS,
    MISSES_WIDELY,
    RED,
    acts,
    both_editions,
    clinch,
    counter,
    events,
    fails,
    finish,
    grid,
    heavy,
    idle,
    judges,
    knockout_check,
    play,
    points,
    punch,
    result,
    takes,
    turn,
    until_cards_left,
    waits_for,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Method, Punch, RefereeType, SpecialAction, Winner

OPENING = acts(RED, MISSES_WIDELY)


@both_editions
@pytest.mark.parametrize(
    ("numbers", "next_up"),
    [
        ((1, 5), (Kind.HEAVY_PUNCH, RED)),
        ((6, 30), (Kind.PUNCH, RED)),
        ((31, 44), (Kind.CONTROL, RED)),
        ((45, 50), (Kind.COUNTER, BLUE)),
        ((66, 80), (Kind.MOVEMENT, RED)),
        ((51, 65), (Kind.CLINCH, RED)),
    ],
)
def test_the_acting_fighters_bands_pick_the_action(edition, numbers, next_up):
    blue = {"kp": 9, "punches_landed": 20, "punches_missed": 40, "open_to_counter": 33}
    for number in numbers:
        bout = play(edition, acts(RED, number), blue=blue, clinch_chart=True)
        assert waits_for(bout) == next_up


@pytest.mark.parametrize(("defense", "top"), [(4, 34), (-6, 24)])
def test_the_opponents_defense_moves_the_top_of_the_landing_band(defense, top):
    script = [acts(RED, top), punch(RED, 2), acts(RED, top + 1)]
    bout = play("revised", script, red={"defense": 1}, blue={"defense": defense})
    assert (points(bout), len(events(bout, Kind.MISS))) == ((2, 0), 1)


@pytest.mark.parametrize(
    ("special", "kind"), [(SpecialAction.LULL, Kind.LULL), (SpecialAction.SLIP, Kind.SLIP)]
)
def test_a_slip_or_a_lull_does_nothing(special, kind):
    bout = play("revised", acts(RED, special))
    assert (bout.events[-1].kind, bout.events[-1].fighter) == (kind, RED)
    assert (points(bout), bout.red.times_down) == ((0, 0), 0)
    assert waits_for(bout) == (Kind.CONTROL, RED)


@pytest.mark.parametrize(
    ("results", "kind", "worth"),
    [
        ((1,), Punch.BLOCKED, 1),
        ((2, 10), Punch.JAB, 3),
        ((11, 20), Punch.JAB, 2),
        ((21, 30), Punch.HOOK, 3),
        ((31, 40), Punch.HOOK, 2),
        ((41, 50), Punch.CROSS, 3),
        ((51, 60), Punch.CROSS, 2),
        ((61, 65), Punch.COMBINATION, 3),
        ((66, 70), Punch.COMBINATION, 2),
        ((71, 75), Punch.UPPERCUT, 3),
        ((76, 80), Punch.UPPERCUT, 2),
    ],
)
def test_the_result_picks_the_punch(results, kind, worth):
    script = [[acts(RED, LANDS), turn(Kind.PUNCH, RED, result=n, rn=33)] for n in results]
    thrown = events(play("revised", script), Kind.PUNCH)
    assert [(event.punch, event.points) for event in thrown] == [(kind, worth)] * len(results)


def test_a_hitting_band_below_the_one_before_is_empty():
    script = [[acts(RED, LANDS), turn(Kind.PUNCH, RED, result=n)] for n in (15, 21)]
    bout = play("revised", script, red={"hitting": HITTING._replace(hook3=12)})
    thrown = [(event.punch, event.points) for event in events(bout, Kind.PUNCH)]
    assert thrown == [(Punch.JAB, 2), (Punch.HOOK, 2)]


def test_statistics_count_every_punch():
    landed = [[acts(RED, LANDS), turn(Kind.PUNCH, RED, result=n)] for n in (1, 5, 35, 45, 68, 80)]
    bout = play("revised", landed, heavy(RED, 1), OPENING, counter(BLUE, LANDS), punch(BLUE, 2))
    red, blue = bout.red.punches, bout.blue.punches
    assert (red.points, red.thrown, red.landed, red.blocked, red.counters) == (17, 8, 6, 1, 0)
    assert {red.jabs, red.hooks, red.crosses, red.combinations, red.uppercuts, red.heavy} == {1}
    assert (blue.points, blue.thrown, blue.landed, blue.counters) == (2, 1, 1, 1)


@pytest.mark.parametrize(
    ("rn", "next_up"),
    [
        (8, (Kind.HEAVY_PUNCH, BLUE)),
        (9, (Kind.PUNCH, BLUE)),
        (32, (Kind.PUNCH, BLUE)),
        (33, (Kind.CONTROL, RED)),
        (MISSES_WIDELY, (Kind.CONTROL, RED)),
    ],
)
def test_a_counter_uses_kp_and_pl_plus_cp_but_not_defense(rn, next_up):
    blue = {"kp": 8, "punches_landed": 25, "counterpunch": 7}
    bout = play("revised", OPENING, counter(BLUE, rn), red={"defense": 6}, blue=blue)
    assert waits_for(bout) == next_up


def test_a_card_without_an_action_number_counters_with_its_result():
    card = turn(Kind.COUNTER, BLUE, special=SpecialAction.FOUL, result=35)
    assert waits_for(play("revised", OPENING, card)) == (Kind.PUNCH, BLUE)


@pytest.mark.parametrize(
    ("blow", "worth"),
    [
        ([counter(BLUE, LANDS), punch(BLUE, 1)], 1),
        ([counter(BLUE, LANDS), punch(BLUE, 3)], 3),
        ([counter(BLUE, HEAVY), grid(BLUE, 1)], 4),
    ],
)
def test_a_counterer_who_lands_tries_first(blow, worth):
    bout = play("revised", OPENING, blow)
    assert (points(bout), waits_for(bout)) == ((0, worth), (Kind.CONTROL, BLUE))
    assert bout.events[-1].counter


@both_editions
@pytest.mark.parametrize(
    ("referee", "rn", "removed"),
    [
        (RefereeType.NORMAL, 50, 0),
        (RefereeType.NORMAL, 51, 1),
        (RefereeType.NORMAL, 66, 2),
        (RefereeType.NORMAL, 78, 3),
        (RefereeType.VERY_LENIENT, 60, 0),
        (RefereeType.STRICT, 46, 1),
    ],
)
def test_a_clinch_takes_cards_off_the_clock(edition, referee, rn, removed):
    script = [clinch(RED, rn, removed), takes(RED), BELL]
    bout = play(edition, script, referee=referee, clinch_chart=True)
    assert events(bout, Kind.CONTROL)[1].clock == 3 + removed
    assert (bout.round, bout.red.warnings, bout.blue.warnings) == (2, 0, 0)


@pytest.mark.parametrize(
    ("edition", "chart", "next_up"),
    [
        ("revised", None, Kind.CLINCH),
        ("revised", False, Kind.CONTROL),
        ("classic", None, Kind.CONTROL),
    ],
)
def test_the_clinch_chart_is_on_by_default_only_in_revised(edition, chart, next_up):
    assert waits_for(play(edition, acts(RED, CLINCHES), clinch_chart=chart)) == (next_up, RED)


@pytest.mark.parametrize(("edition", "cards"), [("revised", 48), ("classic", 50)])
def test_a_round_lasts_as_many_cards_as_the_clock(edition, cards):
    assert play(edition, idle(cards - 1), rounds=1).round == 1
    assert finish(edition, idle(cards), rounds=1).elapsed_seconds == 180


@both_editions
def test_no_exchange_begins_after_the_bell(edition):
    bout = finish(edition, until_cards_left(2), fails(RED), takes(BLUE), rounds=1)
    assert events(bout, Kind.BELL)[0].clock == CLOCK[edition]


@both_editions
def test_an_exchange_begun_before_the_bell_is_finished(edition):
    late = [OPENING, counter(BLUE, HEAVY), grid(BLUE, 20), knockout_check(RED, 20)]
    bout = finish(edition, until_cards_left(2), late)
    assert (result(bout), bout.elapsed_seconds) == ((Winner.BLUE, Method.KO, 1), 180)


@both_editions
def test_keeping_control_ends_at_the_bell(edition):
    bout = play(edition, until_cards_left(2), heavy(RED, 13), BELL, judges())
    assert (bout.round, waits_for(bout)) == (2, (Kind.CONTROL, RED))


def test_a_clinch_can_run_out_the_clock():
    bout = finish("revised", until_cards_left(4), clinch(RED, 80, removes=3), rounds=1)
    assert bout.method is Method.DRAW
