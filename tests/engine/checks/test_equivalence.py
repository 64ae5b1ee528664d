"""A value that stands for others must get their ruling, and must hide no fault."""

import pytest

from tests.engine.checks.asking import both_editions
from titlebout_engine import Adjudicator, Card, JudgeLean, checks
from titlebout_engine.checks.equivalence import (
    plain_points,
    plain_rounds,
    plain_warnings,
    plain_year,
)


@both_editions
def test_a_foul_is_the_same_in_its_plain_year_and_warnings(edition):
    judge = Adjudicator(edition)
    cases = [(year, 0) for year in (1000, 1001, *range(1940, 1976), 9999)]
    cases += [(1990, warnings) for warnings in (*range(6), 999)]
    plain = [(plain_year(judge.pack, y), plain_warnings(judge.pack, w)) for y, w in cases]
    assert len(set(plain)) <= 6
    for given, standing_in in zip(cases, plain, strict=True):
        for cards in ([Card(rn=40)], [Card(rn=80)]):
            first = judge.resolve(checks.Foul("E", "strict", *given), cards=cards)
            assert first == judge.resolve(checks.Foul("E", "strict", *standing_in), cards=cards)


@both_editions
def test_a_round_is_scored_by_its_lead(edition):
    judge, cards = Adjudicator(edition), [Card(judge=JudgeLean.LOW_SCORER)]
    for red in (*range(0, 40, 3), 999):
        assert min(plain_points(red, 18)) == 0
        plain = judge.resolve(checks.RoundScore(*plain_points(red, 18), 1), cards=cards)
        assert plain == judge.resolve(checks.RoundScore(red, 18, 1), cards=cards)


@both_editions
@pytest.mark.parametrize("latest", [(1, 2, 3), (0, 0, 40), (5, 28, 28), (25, 24, 24)])
def test_a_technical_knockout_reads_the_latest_rounds(edition, latest):
    judge, rounds = Adjudicator(edition), (999, 29, *latest)
    assert plain_rounds(rounds) == latest
    whole = judge.resolve(checks.TechnicalKnockout(rounds), manual=True)
    assert whole == judge.resolve(checks.TechnicalKnockout(latest), manual=True)


def test_a_faulty_value_is_left_for_validation():
    pack = Adjudicator("classic").pack
    assert [plain_year(pack, year) for year in (-1, 999, 10_000)] == [-1, 999, 10_000]
    assert [plain_warnings(pack, warnings) for warnings in (-1, 1000)] == [-1, 1000]
    for points in ((1000, 999), (999, 1000), (-1, 5), (5, -1)):
        assert plain_points(*points) == points
    for rounds in ((1000, 1, 2, 3), (-1, 1, 2, 3), (1,) * 101):
        assert plain_rounds(rounds) == rounds
