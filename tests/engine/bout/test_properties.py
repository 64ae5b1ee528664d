"""What holds for any accepted cards, deck and options."""

from collections import Counter
from math import sqrt

import pytest
from hypothesis import given, settings

from tests.engine.bout.ringside import FIGHTERS, PAIRS, USUAL, rerated, simulator, varied_bouts
from tests.engine.bout.strategies import DECK, PAIRING
from tests.engine.checks.asking import both_editions
from tests.server.strategies import SEEDS
from titlebout_engine import (
    EventKind,
    Method,
    Punch,
    Refusal,
    Side,
    SpecialAction,
    Winner,
)
from titlebout_engine.rosters import house_deck
from titlebout_engine.validation.hints import validated

# Chance alone passes this once in 16,000 comparisons.
STANDARD_ERRORS = 4
# The method, by how many judges favour the leader and how many the other.
DECISIONS = {
    (3, 0): Method.UNANIMOUS_DECISION,
    (2, 1): Method.SPLIT_DECISION,
    (2, 0): Method.MAJORITY_DECISION,
    (1, 1): Method.DRAW,
    (1, 0): Method.DRAW,
    (0, 0): Method.DRAW,
}
WITHOUT_A_WINNER = {Method.DRAW, Method.TECHNICAL_DRAW, Method.NO_CONTEST}
LANDED = {
    "jabs": Punch.JAB,
    "hooks": Punch.HOOK,
    "crosses": Punch.CROSS,
    "combinations": Punch.COMBINATION,
    "uppercuts": Punch.UPPERCUT,
}
# One step better. PM and C only divide what is left among a miss, a clinch and movement.
BETTER = {
    "control_vs_boxers": 1,
    "control_vs_sluggers": 1,
    "defense": -1,
    "aggression": 1,
    "kd1": -1,
    "kd2": -1,
    "ko": -1,
    "killer_instinct": 1,
    "cut": -1,
    "foul": -1,
    "counterpunch": 1,
    "kp": 1,
    "punches_landed": 1,
    "open_to_counter": 1,
}
# These must even win measurably more, which shows that the test can see one step.
TELLING = ("defense", "punches_landed")


def assert_ends(bout):
    assert bout.finished
    assert 1 <= bout.round == len(bout.rounds) <= bout.setup.options.rounds
    assert 0 <= bout.elapsed_seconds <= 180
    assert (bout.winner == Winner.EVEN) == (bout.method in WITHOUT_A_WINNER)
    assert bout.events[-1].kind == EventKind.RESULT
    assert all(event.commentary for event in bout.events)
    times = [(event.round, event.clock) for event in bout.events]
    assert times == sorted(times)


def assert_cards_give_the_verdict(bout):
    assert len(bout.scorecards) == 3
    for card in bout.scorecards:
        assert card.red == sum(scored.red for scored in card.rounds)
        assert card.blue == sum(scored.blue for scored in card.rounds)
        assert bout.round - 1 <= len(card.rounds) <= bout.round
    red = sum(card.red > card.blue for card in bout.scorecards)
    blue = sum(card.blue > card.red for card in bout.scorecards)
    if bout.method in DECISIONS.values():
        assert bout.method == DECISIONS[max(red, blue), min(red, blue)]
    if bout.method in (*DECISIONS.values(), Method.TECHNICAL_DECISION):
        assert bout.winner == (Winner.RED if red > 1 else Winner.BLUE if blue > 1 else Winner.EVEN)
        assert all(len(card.rounds) == bout.round for card in bout.scorecards)


def assert_events_add_up(bout, side):
    state, own = getattr(bout, side.word), [e for e in bout.events if e.fighter == side]

    def by_round(field):
        return [getattr(summary, f"{side.word}_{field}") for summary in bout.rounds]

    rounds = range(1, bout.round + 1)
    assert by_round("points") == [sum(e.points for e in own if e.round == n) for n in rounds]
    assert sum(by_round("points")) == state.punches.points
    assert sum(by_round("deductions")) == state.deductions
    kinds = Counter(event.kind for event in own)
    assert sum(by_round("times_down")) == state.times_down == kinds[EventKind.KNOCKDOWN]
    punches = Counter(event.punch for event in own if event.kind == EventKind.PUNCH)
    counted = {name: punches[punch] for name, punch in LANDED.items()}
    counted["heavy"] = kinds[EventKind.HEAVY_PUNCH]
    counted["landed"] = sum(counted.values())
    counted["blocked"] = punches[Punch.BLOCKED]
    counted["thrown"] = counted["landed"] + counted["blocked"] + kinds[EventKind.MISS]
    counted["counters"] = sum(event.counter and event.kind != EventKind.MISS for event in own)
    assert {name: getattr(state.punches, name) for name in counted} == counted


def assert_sound(bout):
    assert_ends(bout)
    assert_cards_give_the_verdict(bout)
    for side in Side:
        assert_events_add_up(bout, side)


def assert_every_bout_is_counted(matchup, bouts):
    results = matchup.red_wins, matchup.blue_wins, matchup.draws, matchup.no_contests
    assert sum(share.count for share in results) == matchup.bouts == bouts
    assert sum(method.all.count for method in matchup.methods) == bouts
    assert sum(each.all.count for each in matchup.rounds) + matchup.distance.count == bouts


def assert_corners_are_equal(matchup):
    red, blue = matchup.red_wins.count, matchup.blue_wins.count
    assert abs(red - blue) <= STANDARD_ERRORS * sqrt(red + blue)


@both_editions
@settings(max_examples=50)
@given(PAIRING, DECK, SEEDS)
def test_any_bout_ends_and_adds_up(edition, pairing, deck, seed):
    red, blue, options = pairing
    ring = simulator(edition, deck)
    assert_sound(ring.bout(red, blue, options, seed=seed, events=True))
    assert_every_bout_is_counted(ring.matchup(red, blue, 200, options, seed=seed), 200)


@both_editions
def test_the_sample_roster_s_bouts_add_up(edition):
    for seed, (ring, arguments) in enumerate(varied_bouts(edition, 30)):
        assert_sound(ring.bout(*arguments, seed=seed, events=True))


@both_editions
@pytest.mark.parametrize("control", [1, 20])
@pytest.mark.parametrize("action", [1, 45, 60, 80, *SpecialAction], ids=repr)
def test_a_deck_of_one_card_cannot_stall_a_bout(edition, control, action):
    special = action if isinstance(action, SpecialAction) else None
    changes = {"control": control, "action": None if special else action, "special": special}
    card = house_deck()[0]._replace(**changes)
    assert_sound(simulator(edition, (card,) * 100).bout(*PAIRS[0], USUAL, seed=1, events=True))


@both_editions
@settings(max_examples=25)
@given(PAIRING, SEEDS)
def test_any_fighter_beats_himself_as_often_from_either_corner(edition, pairing, seed):
    fighter, _, options = pairing
    reds = {name: value for name, value in options._asdict().items() if name.startswith("red_")}
    alike = options._replace(**{name.replace("red", "blue", 1): reds[name] for name in reds})
    assert_corners_are_equal(simulator(edition).matchup(fighter, fighter, 1500, alike, seed=seed))


@both_editions
def test_no_corner_has_even_a_small_edge_over_the_sample_roster(edition):
    ring = simulator(edition)
    matchups = [ring.matchup(one, one, 3000, seed=seed) for seed, one in enumerate(FIGHTERS)]
    for matchup in matchups:
        assert_corners_are_equal(matchup)
    edge = sum(matchup.red_wins.count - matchup.blue_wins.count for matchup in matchups)
    assert abs(edge) <= STANDARD_ERRORS * sqrt(sum(matchup.bouts for matchup in matchups))


def improved(fighter, rating):
    if rating == "endurance":
        return fighter._replace(endurance=fighter.endurance + 1)

    def step(ratings):
        try:
            return validated(
                ratings._replace(**{rating: getattr(ratings, rating) + BETTER[rating]})
            )
        except Refusal:  # It is already the best.
            return ratings

    return rerated(fighter, step)


@pytest.mark.slow
@both_editions
@pytest.mark.parametrize("rating", [*BETTER, "endurance"])
def test_one_step_better_never_loses_more(edition, rating):
    """Each fighter meets his unimproved self, where the two would otherwise lose equally often."""
    ring, bouts = simulator(edition), 2000 if rating in TELLING else 500
    matchups = [
        ring.matchup(improved(fighter, rating), fighter, bouts, seed=seed)
        for seed, fighter in enumerate(FIGHTERS)
    ]
    won = sum(matchup.red_wins.count for matchup in matchups)
    lost = sum(matchup.blue_wins.count for matchup in matchups)
    margin = STANDARD_ERRORS * sqrt(won + lost)
    assert any(improved(fighter, rating) != fighter for fighter in FIGHTERS)
    assert won - lost >= (margin if rating in TELLING else -margin)
