"""The judges' cards and the verdict."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    HIGH,
    LEVEL,
    LOW,
    RED,
    both_editions,
    fails,
    finish,
    floors,
    judges,
    loses_point,
    recovery,
    result,
    scores,
    totals,
)
from titlebout_engine import Method, ScoringSystem, Verdict, Winner

BY_ROUNDS = {"rounds": 1, "scoring": ScoringSystem.ROUNDS}
MIXED = judges(HIGH, LOW, LEVEL)


def drops(side, times):
    """Knockdowns worth 6 points each in both editions."""
    return [floors(side), {"revised": [], "classic": scores(side, 1)}] * times


def then_blue(*script):
    return [fails(RED), *script]


@both_editions
@pytest.mark.parametrize(
    ("leads", "card", "cards"),
    [
        ((0,), [], [(10, 10)] * 3),
        ((1, 6), MIXED, [(10, 9), (9, 10), (10, 10)]),
        ((7, 15), [], [(10, 9)] * 3),
        ((16, 18), MIXED, [(10, 8), (10, 9), (10, 9)]),
        ((19, 27), [], [(10, 8)] * 3),
        ((28,), [], [(10, 7)] * 3),
    ],
)
def test_the_chart_scores_a_round_without_knockdowns(edition, leads, card, cards):
    for lead in leads:
        script = [scores(RED, lead + 1), then_blue(scores(BLUE, 1)), BELL, card]
        assert totals(finish(edition, script, rounds=1)) == cards


@both_editions
@pytest.mark.parametrize(
    ("script", "card", "score"),
    [
        (drops(RED, 1), MIXED, (10, 8)),
        (drops(RED, 2), [], (10, 7)),
        (drops(RED, 3), MIXED, (10, 6)),
        (drops(RED, 4), [], (10, 6)),
        ([drops(RED, 1), scores(RED, 22)], [], (10, 7)),
        ([drops(RED, 1), scores(RED, 7), then_blue(drops(BLUE, 1))], [], (10, 9)),
        ([drops(RED, 2), then_blue(drops(BLUE, 1))], MIXED, (10, 8)),
        ([scores(RED, 18), then_blue(drops(BLUE, 1))], [], (8, 10)),
        ([scores(RED, 19), then_blue(drops(BLUE, 1))], [], (10, 9)),
        ([scores(RED, 25), then_blue(drops(BLUE, 1))], [], (10, 9)),
        ([scores(RED, 25), then_blue(drops(BLUE, 2))], [], (7, 10)),
        ([drops(RED, 1), loses_point(RED)], MIXED, (9, 8)),
        ([scores(RED, 7), then_blue(loses_point(BLUE))], [], (10, 8)),
    ],
    ids=[
        "one knockdown",
        "two",
        "three",
        "a margin of at most four",
        "the chart is wider",
        "equal knockdowns",
        "the difference counts",
        "floored and 12 ahead",
        "floored and 13 ahead",
        "floored and 19 ahead",
        "floored twice and 13 ahead",
        "the winner's deduction",
        "the loser's deduction",
    ],
)
def test_knockdowns_and_deductions(edition, script, card, score):
    assert totals(finish(edition, script, BELL, card, rounds=1)) == [score] * 3


@both_editions
@pytest.mark.parametrize(
    ("script", "score"),
    [
        ([], (0, 0)),
        (scores(RED, 1), (1, 0)),
        (then_blue(scores(BLUE, 17)), (0, 1)),
        ([scores(RED, 18), then_blue(drops(BLUE, 1))], (0, 1)),
        ([scores(RED, 19), then_blue(drops(BLUE, 1))], (1, 0)),
        ([scores(RED, 28), loses_point(RED)], (0, 1)),
        ([scores(RED, 1), loses_point(RED), then_blue(loses_point(BLUE))], (1, 0)),
    ],
)
def test_the_round_system_needs_no_card(edition, script, score):
    assert totals(finish(edition, script, BELL, **BY_ROUNDS)) == [score] * 3


@both_editions
@pytest.mark.parametrize(
    ("leans", "winner", "method", "verdict"),
    [
        ((HIGH, HIGH, HIGH), Winner.RED, Method.UNANIMOUS_DECISION, Verdict.UNANIMOUS_DECISION),
        ((LOW, HIGH, LOW), Winner.BLUE, Method.SPLIT_DECISION, Verdict.SPLIT_DECISION),
        ((LEVEL, HIGH, HIGH), Winner.RED, Method.MAJORITY_DECISION, Verdict.MAJORITY_DECISION),
        ((LEVEL, LEVEL, LEVEL), Winner.EVEN, Method.DRAW, Verdict.UNANIMOUS_DRAW),
        ((HIGH, LOW, LEVEL), Winner.EVEN, Method.DRAW, Verdict.SPLIT_DRAW),
        ((LEVEL, LEVEL, LOW), Winner.EVEN, Method.DRAW, Verdict.MAJORITY_DRAW),
    ],
)
def test_every_verdict(edition, leans, winner, method, verdict):
    bout = finish(edition, scores(RED, 2), BELL, judges(*leans), rounds=1)
    assert (result(bout), bout.verdict) == ((winner, method, 1), verdict)


def test_each_judge_adds_up_his_own_rounds():
    first = [scores(RED, 2), BELL, MIXED]
    second = [then_blue(drops(BLUE, 1), scores(BLUE, 1)), BELL, recovery(RED, 80)]
    bout = finish("revised", first, second, loses_point(RED), BELL, rounds=3)
    assert totals(bout) == [(27, 29), (26, 30), (27, 30)]
    assert [(row.red, row.blue) for row in bout.scorecards[0].rounds] == [(10, 9), (8, 10), (9, 10)]
    facts = [(r.red_points, r.blue_points, r.red_times_down, r.red_deductions) for r in bout.rounds]
    assert facts == [(2, 0, 0, 0), (0, 7, 1, 0), (0, 0, 0, 1)]


@pytest.mark.parametrize(("options", "rounds"), [({}, 12), ({"rounds": 15}, 15)])
def test_the_bout_lasts_its_scheduled_rounds(options, rounds):
    bout = finish("revised", [BELL] * rounds, **options)
    assert (bout.round, totals(bout)) == (rounds, [(10 * rounds, 10 * rounds)] * 3)
