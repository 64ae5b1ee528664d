"""Traits: exact numbers under a pack of the tests' own, and the sense of the shipped ones."""

import pytest

from tests.engine.bout.house_tactics import CHARTS, house_charts
from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    PLAIN,
    RED,
    events,
    finish,
    form,
    fouls,
    in_force,
    play,
    roll,
    scores,
    waits_for,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Strategy, Tactic

BRACES = "{me} {0} }{"
ROWS = {
    "Closer": {"last_rounds": 2, "effects": {"control": 1, "punches_landed": 2}},
    "Middle": {"from_round": 2, "to_round": 3, "effects": {"kp": 3, "opponent_kp": -1}},
    "Lefty": {"unless_shared": True, "effects": {"defense": -6}},
    "Sponge": {"effects": {"endurance": 3}},
    "Wind": {"first_fatigued": True, "effects": {"endurance": 8, "control": 1}},
    "Smart": {"tactic_rating": 1},
    "Sly": {"foul_roll": -10},
    "Slyer": {"foul_roll": -20},
    "Moody": {"form_swing": 1},
    "Wild": {"form_swing": 2},
    BRACES: {"effects": {"counterpunch": 1}},
}
TRAITS = {f"r{n}": {"text": "Ours.", "trait": name, **ROWS[name]} for n, name in enumerate(ROWS)}
PACK = house_charts("revised", CHARTS | {"traits": {"rows": TRAITS}})


def having(*traits, **changes):
    return {"traits": traits, **changes}


def shipped(red, *script, **setup):
    return play("revised", *script, red=red, **{"traits": True, **setup})


def ours(red, *script, **setup):
    return shipped(red, *script, pack=PACK, **setup)


def told(bout):
    return [(event.round, event.fighter, event.trait) for event in events(bout, Kind.TRAIT)]


def test_each_trait_holds_in_its_own_rounds_and_they_add_up():
    bouts = [ours(having("Closer", "Middle"), [BELL] * fought, rounds=4) for fought in range(4)]
    assert [(in_force(b.red), b.blue.ratings.kp, b.red.active_traits) for b in bouts] == [
        (PLAIN, 5, ()),
        ((10, 0, 30, 8, 5), 4, ("Middle",)),
        ((11, 0, 32, 8, 5), 4, ("Closer", "Middle")),
        ((11, 0, 32, 5, 5), 5, ("Closer",)),
    ]
    assert told(bouts[-1]) == [(1, RED, "Middle"), (2, RED, "Closer")]


def test_a_trait_can_depend_on_the_opponent_s_lacking_it():
    bout = ours(having(), blue=having("Lefty"))
    assert (bout.blue.ratings.defense, told(bout)) == (-6, [(0, BLUE, "Lefty")])
    bout = ours(having("Lefty"), blue=having("lefty"))
    assert (in_force(bout.red), in_force(bout.blue), told(bout)) == (PLAIN, PLAIN, [])


def test_a_trait_that_is_written_twice_counts_once():
    assert ours(having("Lefty", "LEFTY (mostly)")).red.ratings.defense == -6


def test_a_trait_gives_back_no_more_endurance_than_was_spent():
    script = [scores(RED, 7), BELL, BELL, BELL]
    left = [ours({}, script[:n], blue=having("Sponge")).blue.endurance for n in (2, 3, 4)]
    assert left == [196, 199, 200]


def test_endurance_comes_back_once_before_the_fighter_is_fatigued():
    first, blue = [scores(RED, 7), BELL], having("Wind", endurance=7)
    bout = ours({}, first, blue=blue)
    assert (bout.blue.endurance, bout.blue.fatigued, bout.blue.control) == (8, False, 11)
    assert (told(bout), events(bout, Kind.FATIGUE)) == ([(1, BLUE, "Wind")], [])
    bout = ours({}, first, scores(RED, 8), BELL, blue=blue)
    assert (bout.blue.endurance, bout.blue.fatigued, bout.blue.control) == (0, True, 10)
    assert not told(finish("revised", first, blue=blue, pack=PACK, traits=True, rounds=1))


@pytest.mark.parametrize(("rating", "used", "carried_out"), [(3, 4, False), (4, 5, True)])
def test_a_trait_raises_the_rating_for_a_tactic(rating, used, carried_out):
    red = having("Smart", strategy=Strategy(rating))
    bout = ours(red, roll(Kind.TACTIC, RED, kd=10), red_tactic=Tactic.INSIDE)
    (event,) = events(bout, Kind.TACTIC)
    assert (event.check.rating, event.carried_out) == (used, carried_out)


@pytest.mark.parametrize(
    ("traits", "modifier"), [((), 0), (("Sly",), -10), (("Slyer", "Sly"), -20)]
)
def test_the_strongest_trait_shifts_the_foul_roll(traits, modifier):
    bout = ours(having(*traits), fouls(RED, 69), blue=having("Slyer"))
    (event,) = events(bout, Kind.FOUL)
    assert (event.check.trait_modifier, bout.red.warnings) == (modifier, int(not traits))


@pytest.mark.parametrize(("traits", "swing"), [((), 1), (("Moody",), 2), (("Moody", "Wild"), 3)])
def test_traits_widen_the_swing_of_form_up_to_three(traits, swing):
    bout = ours(having(*traits), form(RED, 15), form(BLUE, 15), BELL, form_chart=True)
    assert (in_force(bout.red)[:3], bout.blue.control) == ((10 + swing, 0, 30 + 2 * swing), 11)


def test_without_the_form_option_only_an_inconsistent_fighter_rolls():
    bout = shipped({}, form(BLUE, 1), blue=having("Inconsistent"))
    assert bout.blue.control < bout.red.control == 10
    assert waits_for(bout) == (Kind.CONTROL, RED)


def test_a_trait_s_name_is_told_as_it_is_written():
    bout = ours(having(BRACES))
    (event,) = events(bout, Kind.TRAIT)
    assert event.commentary == f"It is no secret that RED brings a trait to the ring: {BRACES}."
    assert (bout.red.active_traits, bout.red.ratings.counterpunch) == ((BRACES,), 6)


def test_without_the_option_traits_do_nothing_and_the_bout_says_so():
    bout = ours(having("lefty", "Moody", "Anger", "Odd"), blue=having("Moody"), traits=False)
    assert (in_force(bout.red), bout.red.active_traits, told(bout)) == (PLAIN, (), [])
    assert bout.notes == (
        "Traits are switched off. The traits option gives Lefty and Moody an effect.",
    )
    assert ours(having("Lefty")).notes == ours(having("Anger", "Odd"), traits=False).notes == ()


@pytest.mark.parametrize("traits", [False, True])
def test_anger_keeps_its_printed_rule(traits):
    (event,) = events(shipped(having("Anger"), fouls(RED, 1), traits=traits), Kind.FOUL)
    assert (event.check.angry, event.check.trait_modifier) == (True, 0)


def test_a_strong_closer_is_better_only_at_the_end():
    first, last = (shipped(having("Strong Closer"), [BELL] * n).red for n in (0, 11))
    assert in_force(first) == PLAIN < in_force(last)


def test_an_absorber_loses_less_endurance():
    assert shipped({}, scores(RED, 7), BELL, blue=having("Absorber")).blue.endurance > 193


def test_a_southpaw_is_harder_to_hit_at_first_unless_both_are():
    southpaw = having("Southpaw")
    assert shipped(southpaw).red.ratings.defense < 0
    assert in_force(shipped(southpaw, [BELL] * 11).red) == PLAIN
    assert in_force(shipped(southpaw, blue=southpaw).red) == PLAIN


@pytest.mark.parametrize("name", ["Intellect", "Ring Smarts"])
def test_intellect_helps_with_tactics(name):
    red = having(name, strategy=Strategy(4))
    bout = shipped(red, roll(Kind.TACTIC, RED, kd=1), red_tactic=Tactic.INSIDE)
    assert events(bout, Kind.TACTIC)[0].check.rating > 4


def test_safety_first_is_harder_to_hit_and_hits_less():
    ratings = shipped(having("Safety First")).red.ratings
    assert ratings.defense < 0
    assert ratings.punches_landed < 30


@pytest.mark.parametrize("name", ["Stealth Fouler", "Clever Fouler"])
def test_a_stealth_fouler_rolls_lower(name):
    assert events(shipped(having(name), fouls(RED, 1)), Kind.FOUL)[0].check.trait_modifier < 0


def test_a_second_wind_puts_off_fatigue():
    blue = shipped({}, scores(RED, 7), BELL, blue=having("Second Wind", endurance=7)).blue
    assert (blue.fatigued, blue.active_traits) == (False, ("Second Wind",))


def test_a_fast_start_has_its_published_numbers():
    states = [shipped(having("Fast Start"), [BELL] * fought).red for fought in range(6)]
    assert [each.control for each in states] == [12, 12, 12, 10, 10, 10]
    assert [each.endurance for each in states] == [200, 200, 200, 200, 197, 194]
