"""Knockouts, technical knockouts and retirements as endings."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    LANDS,
    MISSES_WIDELY,
    RED,
    acts,
    both_editions,
    counter,
    events,
    fails,
    finish,
    floors,
    heavy,
    judges,
    knockout_check,
    opens_cut,
    play,
    points,
    punch,
    recovery,
    result,
    scores,
    totals,
    waits_for,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Method, RoundOrders, Winner


@pytest.mark.parametrize(("edition", "seconds"), [("revised", 16), ("classic", 22)])
def test_a_knockout_is_timed_by_its_card_and_leaves_the_round_unscored(edition, seconds):
    bout = finish(edition, scores(RED, 7), BELL, heavy(RED, 20, cut=1), knockout_check(BLUE, 20))
    assert (result(bout), bout.elapsed_seconds) == ((Winner.RED, Method.KO, 2), seconds)
    assert (bout.blue.times_down, totals(bout)) == (1, [(10, 9)] * 3)
    assert (bout.events[-1].kind, bout.events[-1].fighter) == (Kind.RESULT, RED)


@both_editions
@pytest.mark.parametrize(("earlier", "last"), [((), 30), ((24,), 26), ((20, 20), 20)])
def test_points_against_stop_the_bout_at_30_50_and_60(edition, earlier, last):
    script = [[scores(RED, scored), BELL] for scored in earlier] + scores(RED, last - 1)
    bout = finish(edition, script, scores(RED, 1))
    assert result(bout) == (Winner.RED, Method.TKO, len(earlier) + 1)
    assert [event.fighter for event in events(bout, Kind.TECHNICAL_KNOCKOUT)] == [BLUE]


def test_points_from_four_rounds_ago_do_not_count():
    bout = play("revised", [scores(RED, 19), BELL] * 4)
    assert (bout.round, points(bout)) == (5, (76, 0))


@both_editions
def test_a_counter_can_stop_the_bout(edition):
    reply = [acts(RED, MISSES_WIDELY), counter(BLUE, LANDS), punch(BLUE, 3)]
    bout = finish(edition, fails(RED), scores(BLUE, 27), fails(BLUE), reply)
    assert result(bout) == (Winner.BLUE, Method.TKO, 1)


@both_editions
@pytest.mark.parametrize(
    ("blow", "method"),
    [
        ([heavy(RED, 20, cut=1), knockout_check(BLUE, 20)], Method.KO),
        (floors(RED, cut=1), Method.TKO),
        (opens_cut(RED), Method.TKO),
    ],
)
def test_a_stoppage_comes_after_the_knockout_check_and_before_the_cut(edition, blow, method):
    assert finish(edition, scores(RED, 27), blow).method is method


@both_editions
def test_three_knockdowns_in_a_round_stop_the_bout_only_under_the_rule(edition):
    script = [floors(RED), floors(RED), floors(RED, cut=1)]
    assert waits_for(play(edition, script)) == (Kind.CUT, BLUE)
    bout = finish(edition, script, three_knockdown_rule=True)
    assert (result(bout), bout.blue.times_down) == ((Winner.RED, Method.TKO, 1), 3)


def test_the_three_knockdown_rule_counts_one_fighter_in_one_round():
    first = [floors(RED), floors(RED), fails(RED), floors(BLUE), BELL, judges(), recovery(RED, 80)]
    bout = play("revised", first, floors(RED), three_knockdown_rule=True)
    assert (bout.red.times_down, bout.blue.times_down) == (1, 3)


@both_editions
@pytest.mark.parametrize(("side", "winner"), [(RED, Winner.BLUE), (BLUE, Winner.RED)])
def test_a_retirement_ends_the_bout_with_the_round_before(edition, side, winner):
    request = {"orders": [RoundOrders(round=3, retires=side)]}
    bout = finish(edition, scores(RED, 7), BELL, BELL, request=request)
    assert (result(bout), totals(bout)) == ((winner, Method.RETIREMENT, 2), [(20, 19)] * 3)
