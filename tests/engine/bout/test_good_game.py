"""Tactics make a good game. `pytest -s` shows the figures of docs/tactics.md.

Each fighter meets himself. A score is red's share of wins in percent, with half of the draws.
"""

from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from tests.engine.bout.ordinary_cards import ordinary_card
from tests.engine.bout.ringside import FIGHTERS, USUAL, rerated, simulator
from titlebout_engine import Simulator, Style
from titlebout_engine.charts import kinds
from titlebout_engine.charts.loader import EDITIONS, build_pack, load_pack, shipped_document
from titlebout_engine.ring.fighters import Strategy
from titlebout_engine.ring.tactics import RATED, Situation, Tactic

NONE, INSIDE, OUTSIDE, COVER_UP, KNOCKOUT, COMPUTER = Tactic
FIXED = (NONE, *RATED)
ROSTERS = {"samples": FIGHTERS, "ordinary": [ordinary_card(number) for number in range(48)]}
# Chance moves a score from this many bouts by about 0.2.
BOUTS = 48_000

each_edition = pytest.mark.parametrize("edition", EDITIONS)
each_roster = pytest.mark.parametrize("roster", ROSTERS)


def score(ring, pairs, bouts=BOUTS, **orders):
    """Every score has the same seeds, so that a difference between two is seldom luck."""
    options = USUAL._replace(**orders)
    matchups = [
        ring.matchup(*pair, bouts // len(pairs), options, seed=seed, threads=1)
        for seed, pair in enumerate(pairs)
    ]
    return 50 + 50 * fmean(each.red_wins.fraction - each.blue_wins.fraction for each in matchups)


def mirrored(cards):
    return [(card, card) for card in cards]


@cache
def meeting(edition, roster, red, blue):
    if red == blue:
        return 50
    if red < blue:
        return 100 - meeting(edition, roster, blue, red)
    return score(simulator(edition), mirrored(ROSTERS[roster]), red_tactic=red, blue_tactic=blue)


def shown(scores, *title):
    figures = ", ".join(f"{key.word} {figure:.1f}" for key, figure in scores.items())
    print("\n", *title, figures, end="")
    return scores


def against_each(edition, roster, tactic):
    scores = {other: meeting(edition, roster, tactic, other) for other in FIXED}
    return shown(scores, edition, roster, tactic.word, "against")


@pytest.mark.slow
@each_edition
@each_roster
class TestTheTactics:
    @pytest.mark.parametrize("tactic", RATED)
    def test_each_is_about_as_good_as_none_and_loses_to_another(self, edition, roster, tactic):
        scores = against_each(edition, roster, tactic)
        assert 40 <= scores[NONE] <= 53
        assert min(scores[other] for other in RATED) < 48

    def test_they_answer_one_another(self, edition, roster):
        answers = (INSIDE, OUTSIDE), (OUTSIDE, KNOCKOUT), (COVER_UP, KNOCKOUT), (KNOCKOUT, INSIDE)
        assert [pair for pair in answers if meeting(edition, roster, *pair) < 51] == []

    @pytest.mark.parametrize(
        ("situation", "best"),
        [
            (Situation.LEVEL, INSIDE),
            (Situation.TIRING, OUTSIDE),
            (Situation.SAFE, COVER_UP),
            (Situation.BEATEN, KNOCKOUT),
        ],
    )
    def test_each_is_the_best_order_somewhere(self, edition, roster, situation, best):
        scores = {
            # A computer that orders nothing is the same one in every situation.
            tactic: with_only(edition, roster, tactic, None if tactic is NONE else situation)
            for tactic in FIXED
        }
        gains = {tactic: figure - scores[NONE] for tactic, figure in scores.items()}
        shown(gains, edition, roster, "gains when", situation.word)
        assert max(gains, key=gains.get) == best

    def test_the_computer_beats_every_fixed_order(self, edition, roster):
        scores = against_each(edition, roster, COMPUTER)
        assert scores[NONE] >= 55
        assert min(scores.values()) > 50

    @pytest.mark.parametrize("tactic", RATED)
    def test_a_better_rating_never_hurts(self, edition, roster, tactic):
        def scores(ratings, bouts, red, blue):
            cards = ROSTERS[roster]
            rosters = ([(rated(card, tactic, each), card) for card in cards] for each in ratings)
            orders = {"red_tactic": red, "blue_tactic": blue}
            return [score(simulator(edition), pairs, bouts, **orders) for pairs in rosters]

        runs = {other: scores((1, 4, 7, 10), BOUTS // 10, tactic, other) for other in Tactic}
        runs["as the computer's order"] = scores((1, 10), BOUTS // 2, COMPUTER, NONE)
        for name, run in runs.items():
            assert all(worse < better for worse, better in pairwise(run)), (name, run)


def rated(card, tactic, rating):
    change = {Strategy._fields[RATED.index(tactic)]: rating}
    return card._replace(strategy=(card.strategy or Strategy())._replace(**change))


@cache
def ordering_only(edition, tactic, situation):
    """The edition with a computer that orders one tactic in one situation, and else none."""
    document = shipped_document(edition)
    rows = {
        each.word: {
            "text": "An order.",
            "bands": {each.word: "1-20"},
            "tactic": (tactic if each == situation else NONE).word,
        }
        for each in Situation
    }
    plan = {**document["charts"][kinds.COMPUTER_PLAN.id], "rows": rows}
    charts = {**document["charts"], kinds.COMPUTER_PLAN.id: plan}
    return Simulator(build_pack(edition, {**document, "charts": charts}))


@cache
def with_only(edition, roster, tactic, situation):
    ring = ordering_only(edition, tactic, situation)
    return score(ring, mirrored(ROSTERS[roster]), red_tactic=COMPUTER)


@pytest.mark.slow
@each_edition
@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_the_computer_takes_the_better_style(edition, edge):
    """The opponent's control against boxers is `edge` above that against sluggers."""

    def shifted(ratings):
        return ratings._replace(control_vs_boxers=ratings.control_vs_sluggers + edge)

    cards = [*ROSTERS["samples"], *ROSTERS["ordinary"]]
    pairs = [(card._replace(style=Style.EITHER), rerated(card, shifted)) for card in cards]
    ring = ordering_only(edition, NONE, None)
    scores = {style: score(ring, pairs, red_style=style) for style in (Style.BOXER, Style.SLUGGER)}
    shown(scores, edition, f"with an edge of {edge}:")
    assert score(ring, pairs, red_tactic=COMPUTER) == max(scores.values())


def test_the_computer_keeps_the_style_of_a_fighter_who_has_only_one():
    ring = ordering_only(EDITIONS[0], NONE, None)
    pairs = mirrored([card for card in FIGHTERS if card.style != Style.EITHER])
    assert score(ring, pairs, 1_400, red_tactic=COMPUTER) == score(ring, pairs, 1_400)


@each_edition
def test_the_computer_is_hard_to_guess_when_level(edition):
    cells = load_pack(edition)[kinds.COMPUTER_PLAN].column(Situation.LEVEL.word).cells
    faces = [cell.band.high - cell.band.low + 1 for cell in cells]
    assert len(faces) == len(FIXED)
    assert max(faces) <= 10
