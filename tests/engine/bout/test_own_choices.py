"""A fighter's own corner, trainer, usual style and tactic."""

import pytest

from tests.engine.bout.ringside import ROUGH_DECK, USUAL, brawler, pair, play, simulator
from titlebout_engine import CornerQuality, Refusal, RoundOrders, Side, Style, Tactic

RING = simulator("revised", ROUGH_DECK)
POOR, AVERAGE = CornerQuality.POOR, CornerQuality.AVERAGE
ME, FOE = map(brawler, pair(0))
ME = ME._replace(style=Style.EITHER)
# The card's field, the option, a choice, and what holds without one.
CHOICES = [
    ("corner", "corner", POOR, AVERAGE),
    ("trainer", "trainer", POOR, AVERAGE),
    ("usual_style", "style", Style.BOXER, Style.SLUGGER),
    ("tactic", "tactic", Tactic.INSIDE, Tactic.NONE),
    ("tactic", "tactic", Tactic.COMPUTER, Tactic.NONE),
]
OWN = {"corner": POOR, "trainer": POOR, "usual_style": Style.BOXER, "tactic": Tactic.INSIDE}


def fought(side, fighter, **choices):
    """Many bouts in the compiled kernel, and one in full."""
    fighters = (fighter, FOE) if side == "red" else (FOE, fighter)
    options = USUAL._replace(**{f"{side}_{name}": each for name, each in choices.items()})
    bout = RING.bout(*fighters, options, seed=1, events=True)
    return play(RING.matchup(*fighters, 500, options, seed=1)), play(bout)


@pytest.mark.parametrize("side", ["red", "blue"])
@pytest.mark.parametrize(("field", "option", "choice", "usual"), CHOICES)
def test_each_gives_what_its_option_gives_and_yields_to_it(side, field, option, choice, usual):
    # A trainer matters only with a tactic.
    plain = ME._replace(tactic=Tactic.INSIDE) if field == "trainer" else ME
    own = plain._replace(**{field: choice})
    assert fought(side, own) == fought(side, plain, **{option: choice}) != fought(side, plain)
    assert fought(side, own, **{option: usual}) == fought(side, plain)


def test_a_usual_style_holds_against_the_computer_s_choice():
    for style in (Style.BOXER, Style.SLUGGER):
        own = ME._replace(usual_style=style, tactic=Tactic.COMPUTER)
        assert fought("red", own) == fought("red", ME, style=style, tactic=Tactic.COMPUTER)


def test_a_usual_style_that_the_card_does_not_allow_is_ignored():
    slugger = ME._replace(style=Style.SLUGGER)
    assert fought("red", slugger._replace(usual_style=Style.BOXER)) == fought("red", slugger)


def test_they_yield_to_a_round_s_orders():
    own = ME._replace(usual_style=Style.BOXER, tactic=Tactic.INSIDE)
    orders = [RoundOrders(n, red_style=Style.SLUGGER, red_tactic=Tactic.NONE) for n in range(1, 13)]
    for seed in range(5):
        bouts = [RING.bout(each, FOE, USUAL, seed=seed, orders=orders) for each in (own, ME)]
        assert play(bouts[0]) == play(bouts[1])


def test_they_survive_a_saved_game():
    own = ME._replace(**OWN)
    options = USUAL._replace(
        red_corner=POOR, red_trainer=POOR, red_style=Style.BOXER, red_tactic=Tactic.INSIDE
    )
    saved, same = (
        RING.bout(fighter, FOE, rules, seed=2, through_round=1).setup
        for fighter, rules in ((own, USUAL), (ME, options))
    )
    whole = play(RING.bout(own, FOE, USUAL, seed=2))
    assert play(RING.resume(saved, through_round=12)) == whole
    assert play(RING.odds(saved, 200, seed=1)) == play(RING.odds(same, 200, seed=1))
    assert RING.advice(saved, Side.BLUE, 20, seed=1) == RING.advice(same, Side.BLUE, 20, seed=1)

    held = RoundOrders(1, red_style=Style.BOXER, red_tactic=Tactic.INSIDE)
    assert play(RING.resume(saved, orders=[held], through_round=12)) == whole
    with pytest.raises(Refusal, match="would change round 1"):
        RING.resume(saved, orders=[RoundOrders(1, red_tactic=Tactic.NONE)])
