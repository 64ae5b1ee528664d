"""Inputs that stand for others must get their ruling, and must hide no fault."""

import pytest

from tests.engine.checks.asking import both_editions
from titlebout_engine import Adjudicator, Card, JudgeLean, checks
from titlebout_server.speedups.equivalence import REPRESENTATIVES


def representative(judge, check):
    return check._make(REPRESENTATIVES[type(check)](judge.pack, check))


@both_editions
def test_fouls_of_one_era_and_as_many_warnings_as_count_are_alike(edition):
    judge = Adjudicator(edition)
    cases = [(year, 0) for year in (1000, 1001, *range(1940, 1976), 9999)]
    cases += [(1990, warnings) for warnings in (*range(6), 999)]
    fouls = [checks.Foul("E", "strict", *case) for case in cases]
    assert len({representative(judge, foul) for foul in fouls}) <= 6
    for foul in fouls:
        for cards in ([Card(rn=40)], [Card(rn=80)]):
            first = judge.resolve(foul, cards=cards)
            assert first == judge.resolve(representative(judge, foul), cards=cards)


@both_editions
def test_a_round_is_scored_by_its_lead(edition):
    judge, cards = Adjudicator(edition), [Card(judge=JudgeLean.LOW_SCORER)]
    for red in (*range(0, 40, 3), 999):
        score = checks.RoundScore(red, 18, 1)
        plain = representative(judge, score)
        assert min(plain.red_points, plain.blue_points) == 0
        assert judge.resolve(plain, cards=cards) == judge.resolve(score, cards=cards)


@both_editions
@pytest.mark.parametrize("latest", [(1, 2, 3), (0, 0, 40), (5, 28, 28), (25, 24, 24)])
def test_a_technical_knockout_reads_the_latest_rounds(edition, latest):
    judge, whole = Adjudicator(edition), checks.TechnicalKnockout((999, 29, *latest))
    plain = representative(judge, whole)
    assert plain.points_against == latest
    assert judge.resolve(whole, manual=True) == judge.resolve(plain, manual=True)


def test_a_faulty_value_is_left_for_validation():
    faulty = [
        *(checks.Foul("E", "strict", year) for year in (-1, 0, 999, 10_000)),
        *(checks.Foul("E", "strict", warnings=warnings) for warnings in (-1, 1000)),
        *map(checks.RoundScore, (1000, 999, -1, 5, None), (999, 1000, 5, -1, 5)),
        *map(checks.TechnicalKnockout, ((1000, 1, 2, 3), (-1, 1, 2, 3), (1,) * 101)),
    ]
    judge = Adjudicator("classic")
    assert [representative(judge, check) for check in faulty] == faulty
