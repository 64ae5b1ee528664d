"""What bouts say of generated cards, and of the strengths that `rate` gives."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from titlebout_engine import Cancelled, CareerStage, Division, Job, Refusal, Simulator, Style
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.pack import digest
from titlebout_engine.fighters import Recipe, aged, generate, rate
from titlebout_engine.fighters.reference import reference_fighters
from titlebout_engine.house_rules.files import parse_pack
from titlebout_engine.rosters import sample_roster

REAL_STOPPAGES = (45, 50, 52, 50, 52, 53, 54, 60)


def error(simulator, red, reds, blue, blues):
    odds = simulator.matchup(red, blue, 1_000, seed=1)
    score = (1 + odds.red_wins.fraction - odds.blue_wins.fraction) / 2
    return abs(score - 1 / (1 + 10 ** ((blues - reds) / 400)))


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["revised", "realistic"])
def test_strength_follows_the_overall_and_predicts_matchups(edition):
    cards, simulator = generate(200, seed=1), Simulator(edition)
    strengths = [each.strength for each in rate(cards, pack=simulator.pack)]
    assert np.corrcoef(strengths, [card.overall for card in cards])[0, 1] > 0.9
    pairs = pairwise(zip(cards, strengths, strict=True))
    assert np.mean([error(simulator, *red, *blue) for red, blue in pairs]) < 0.05


@pytest.mark.parametrize("edition", ["revised", "classic", "realistic"])
def test_strengths_by_style_predict_even_cards_whose_two_controls_differ(edition):
    cards, simulator = [entry.fighter for entry in sample_roster().entries], Simulator(edition)
    rated = dict(zip(cards, rate(cards, pack=simulator.pack), strict=True))

    def against(card, other):
        boxes = other.style is Style.BOXER
        return card, rated[card].against_boxers if boxes else rated[card].against_sluggers

    pairs = combinations(cards, 2)
    assert np.mean([error(simulator, *against(a, b), *against(b, a)) for a, b in pairs]) < 0.05


@pytest.mark.parametrize(("division", "real"), list(zip(Division, REAL_STOPPAGES, strict=True)))
def test_each_division_has_its_share_of_stoppages(division, real):
    cards, simulator = generate(400, Recipe(division=division), seed=2), Simulator("realistic")
    pairs = enumerate(zip(cards[::2], cards[1::2], strict=True))
    distance = [simulator.matchup(*pair, 20, seed=n).distance.fraction for n, pair in pairs]
    assert 100 * (1 - np.mean(distance)) == pytest.approx(real, abs=5)


def test_the_reference_field_never_changes():
    """It defines the scale, so this digest is never recorded again."""
    assert digest([card[1:6] for card in reference_fighters()]) == "1b833fd2d2247e19"


def test_a_strength_depends_on_no_other_card_nor_threads_nor_generator():
    cards = generate(3, seed=3)
    text = 'format = 2\nparent = "revised"\nnumbers.fighters.ratings.kp.mean = [1, 1, 1]'
    alone = rate(cards[2:], threads=1, pack=parse_pack("house", text))
    assert rate(cards, threads=2)[2:] == alone
    assert alone[0].high - alone[0].low == 30


def test_the_interval_holds_the_strength():
    (card,) = generate(1, seed=4)
    (exact,) = rate([card], margin=5)
    rough = [rate([card], margin=50, seed=seed)[0] for seed in range(1, 101)]
    assert sum(each.low <= exact.strength <= each.high for each in rough) >= 90


def test_a_hopeless_card_ends_with_a_wide_interval():
    worst = {"control_vs_boxers": 1, "control_vs_sluggers": 1, "punches_landed": 0, "kd1": 10}
    (found,) = rate(generate(1, Recipe(fixed=worst), seed=1))
    assert found.strength < 700 and found.bouts < 21_000 and found.high - found.low > 30


def test_strength_rises_to_the_prime_and_then_falls():
    (card,) = generate(1, Recipe([8]), seed=5)
    found = rate([aged(card, stage) for stage in CareerStage], pack=load_pack("realistic"))
    beginning, before, prime, after, end = (each.strength for each in found)
    assert beginning < before < prime > after > end


def test_too_many_are_refused_and_a_cancel_stops_the_bouts():
    cards = generate(1, seed=1)
    with pytest.raises(Refusal, match="max_rated"):
        rate(cards * 10_001)
    job = Job(on_progress=lambda _: job.cancel())
    with pytest.raises(Cancelled):
        rate(cards * 1_000, job=job)
