"""Each trait does what its name says, and none too much. `pytest -s` shows what each is worth.

A fighter with the trait, in the red corner, meets his plain self.
"""

from functools import cache
from statistics import fmean

import pytest

from tests.engine.bout.ringside import USUAL, simulator
from tests.engine.bout.test_good_game import ROSTERS, each_edition, each_roster, score
from titlebout_engine import Tactic
from titlebout_engine.charts import kinds
from titlebout_engine.charts.loader import load_pack

pytestmark = pytest.mark.slow

TRAITS = list(dict.fromkeys(row.trait for row in load_pack()[kinds.TRAITS].rows))
COMPUTERS = {"red_tactic": Tactic.COMPUTER, "blue_tactic": Tactic.COMPUTER}
EVERY_CARD = [*ROSTERS["samples"], *ROSTERS["ordinary"]]


def having(card, *traits):
    return card._replace(traits=traits)


@cache
def worth(edition, roster, trait):
    pairs = [(having(card, trait), having(card)) for card in ROSTERS[roster]]
    orders = COMPUTERS if trait == "Intellect" else {}
    return score(simulator(edition), pairs, traits=True, **orders) - 50


@each_edition
@each_roster
@pytest.mark.parametrize("trait", TRAITS)
def test_no_trait_decides_too_much(edition, roster, trait):
    print("\n", edition, roster, trait, f"{worth(edition, roster, trait):.1f}", end="")
    # Fast Start's numbers are published, so they stand although they are worth more.
    most = 7 if trait == "Fast Start" else 5
    assert abs(worth(edition, roster, trait)) <= most


@cache
def bouts(red=(), blue=(), edition="realistic"):
    """The same seeds whatever the traits, so that a difference is seldom luck."""
    ring, options = simulator(edition), USUAL._replace(traits=True)
    return [
        ring.bout(having(card, *red), having(card, *blue), options, seed=seed)
        for seed, card in enumerate(EVERY_CARD * 30)
    ]


def change(trait, measure, **others):
    """What the trait adds to the mean of a measure, which gives a bout's values."""
    with_it, without = (
        fmean(value for bout in bouts(traits, **others) for value in measure(bout))
        for traits in ((trait,), ())
    )
    return with_it - without


def lead(first, last):
    return lambda bout: [
        each.red_points - each.blue_points for each in bout.rounds[first - 1 : last]
    ]


def conceded(first, last):
    return lambda bout: [each.blue_points for each in bout.rounds[first - 1 : last]]


def fatigued(bout):
    return [bout.red.fatigued]


def test_a_strong_closer_is_better_only_in_the_last_rounds():
    # The doctor brings the last round of a few bouts forward.
    assert abs(change("Strong Closer", lead(1, 9))) < 0.02
    assert change("Strong Closer", lead(10, 12)) > 1


@pytest.mark.parametrize("trait", ["Absorber", "Second Wind"])
def test_a_fighter_who_lasts_is_fatigued_less_often(trait):
    assert change(trait, lead(1, 2)) == 0
    assert change(trait, fatigued) < -0.05


def test_a_southpaw_is_harder_to_hit_at_first():
    assert change("Southpaw", conceded(1, 3)) < -0.5
    assert abs(change("Southpaw", conceded(4, 6))) < 0.2


def test_two_southpaws_fight_as_any_others():
    both = bouts(("Southpaw",), ("Southpaw",))
    assert [bout.rounds for bout in both] == [bout.rounds for bout in bouts(())]


def test_intellect_helps_only_with_tactics():
    assert change("Intellect", lead(1, 12)) == 0
    assert worth("realistic", "ordinary", "Intellect") > 2


@each_edition
def test_an_inconsistent_fighter_has_more_one_sided_bouts(edition):
    def margin(bout):
        return [abs(fmean(leads))] if len(leads := lead(1, 6)(bout)) == 6 else []

    assert change("Inconsistent", margin, edition=edition) > 0.2


def test_safety_first_is_hit_less_and_hits_less():
    assert change("Safety First", conceded(1, 12)) < -0.25
    assert change("Safety First", lambda bout: [each.red_points for each in bout.rounds]) < -0.25


def test_a_stealth_fouler_is_caught_less_often():
    assert change("Stealth Fouler", lambda bout: [bout.red.warnings + bout.red.deductions]) < -0.1


def test_a_fast_starter_leads_early_and_tires_sooner():
    def spent_late(bout):
        """Endurance that the opponent's points do not account for."""
        card, red = bout.setup.red, bout.red
        is_plain = len(bout.rounds) > 4 and not red.fatigued
        return [card.endurance - red.endurance - bout.blue.punches.points] if is_plain else []

    assert change("Fast Start", lead(1, 3)) > 2
    assert change("Fast Start", spent_late) > 6
