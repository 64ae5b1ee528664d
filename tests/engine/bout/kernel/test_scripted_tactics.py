"""What a corner's order does to a round, and how the computer chooses one."""

import pytest

from tests.engine.bout.house_tactics import house_tactics
from tests.engine.bout.kernel import script
from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    LANDS,
    PLAIN,
    RED,
    action,
    both_editions,
    events,
    floors,
    in_force,
    judges,
    punch,
    recovery,
    roll,
    scores,
    takes,
    tries,
    waits_for,
)
from titlebout_engine import CornerQuality, RoundOrders, Situation, Strategy, Style, Tactic
from titlebout_engine import EventKind as Kind

NONE, INSIDE, OUTSIDE, COVER_UP, KNOCKOUT, COMPUTER = Tactic
# Only a close round, and not a level one, needs a card for the judges.
JUDGED = [BELL, judges()]


def play(edition, *turns, **setup):
    return script.play(edition, *turns, pack=house_tactics(edition), **setup)


def attempt(side, d20):
    return roll(Kind.TACTIC, side, kd=d20)


def manages(side):
    return attempt(side, 1)


def botches(side):
    return attempt(side, 20)


def plan(side, d20=1):
    return roll(Kind.COMPUTER_PLAN, side, kd=d20)


def in_round(number, **orders):
    return {"orders": [RoundOrders(number, **orders)]}


@both_editions
def test_a_failed_tactic_has_only_its_costs(edition):
    bout = play(edition, botches(RED), red_tactic=INSIDE)
    assert (in_force(bout.red), in_force(bout.blue)) == ((10, 4, 30, 5, 5), PLAIN)
    (told,) = events(bout, Kind.TACTIC)
    assert (told.fighter, told.tactic, told.carried_out, told.clock) == (RED, INSIDE, False, 0)


@both_editions
def test_a_tactic_that_comes_off_has_its_costs_and_its_gains(edition):
    bout = play(edition, manages(BLUE), blue_tactic=INSIDE)
    assert (in_force(bout.blue), in_force(bout.red)) == ((12, 4, 33, 10, 11), (10, 0, 23, 4, 5))
    (told,) = events(bout, Kind.TACTIC)
    assert (told.fighter, told.tactic, told.carried_out) == (BLUE, INSIDE, True)


@both_editions
@pytest.mark.parametrize(
    ("rn", "band"), [(10, Kind.HEAVY_PUNCH), (11, Kind.PUNCH), (33, Kind.PUNCH), (34, Kind.CONTROL)]
)
def test_the_round_is_fought_with_the_changed_ratings(edition, rn, band):
    bout = play(edition, manages(RED), tries(RED, 12), action(RED, rn), red_tactic=INSIDE)
    assert bout.next_card.purpose is band


@both_editions
@pytest.mark.parametrize(
    ("theirs", "how", "control"),
    [(OUTSIDE, manages, 13), (OUTSIDE, botches, 13), (COVER_UP, manages, 12)],
)
def test_a_tactic_answers_what_the_opponent_was_ordered(edition, theirs, how, control):
    bout = play(edition, manages(RED), how(BLUE), red_tactic=INSIDE, blue_tactic=theirs)
    assert bout.red.control == control


@both_editions
def test_control_and_power_have_floors(edition):
    bout = play(edition, manages(RED), manages(BLUE), red_tactic=KNOCKOUT, blue_tactic=OUTSIDE)
    assert (bout.red.control, bout.blue.ratings.kp) == (1, 0)


@pytest.mark.parametrize(
    ("tactic", "strategy", "trainer", "highest"),
    [
        (INSIDE, Strategy(8, 0, 0, 0), None, 15),
        (OUTSIDE, Strategy(0, 8, 0, 0), None, 15),
        (COVER_UP, Strategy(0, 0, 8, 0), None, 15),
        (KNOCKOUT, Strategy(0, 0, 0, 8), None, 15),
        (INSIDE, Strategy(-1, 8, 8, 8), None, 5),
        (INSIDE, Strategy(500, 0, 0, 0), None, 15),
        (INSIDE, Strategy(None, 0, 0, 0), None, 10),
        (INSIDE, None, None, 10),
        (INSIDE, None, CornerQuality.EXCELLENT, 15),
        (INSIDE, Strategy(7), CornerQuality.POOR, 5),
    ],
)
@pytest.mark.parametrize("side", [RED, BLUE])
def test_the_card_s_rating_and_the_corner_s_trainer_decide(
    side, tactic, strategy, trainer, highest
):
    setup = {
        side.word: {"strategy": strategy},
        f"{side.word}_tactic": tactic,
        f"{side.word}_trainer": trainer,
    }
    for d20 in (highest, highest + 1):
        (told,) = events(play("revised", attempt(side, d20), **setup), Kind.TACTIC)
        assert told.carried_out == (d20 == highest)


@both_editions
@pytest.mark.parametrize(("how", "endurance"), [(manages, (197, 192)), (botches, (197, 200))])
def test_the_bell_takes_the_endurance_and_ends_the_other_changes(edition, how, endurance):
    request = in_round(1, red_tactic=INSIDE)
    during = play(edition, how(RED), request=request)
    assert (during.red.endurance, during.blue.endurance) == (200, 200)
    after = play(edition, how(RED), BELL, BELL, request=request)
    assert (after.red.endurance, after.blue.endurance) == endurance
    between = play(edition, how(RED), BELL, request=request | {"through_round": 1})
    assert {in_force(state) for b in (between, after) for state in (b.red, b.blue)} == {PLAIN}


@both_editions
@pytest.mark.parametrize(("taken", "left"), [(0, 200), (3, 200), (6, 199)])
def test_a_rest_gives_back_no_more_than_was_spent(edition, taken, left):
    bout = play(
        edition, manages(BLUE), scores(RED, taken), JUDGED if taken else BELL, blue_tactic=COVER_UP
    )
    assert bout.blue.endurance == left


@both_editions
def test_a_tactic_can_tire_a_fighter_out(edition):
    bout = play(edition, manages(RED), BELL, red_tactic=INSIDE, blue={"endurance": 8})
    assert (bout.blue.endurance, bout.blue.fatigued) == (0, True)


@both_editions
def test_a_round_s_order_replaces_the_standing_one_for_that_round(edition):
    bout = play(edition, BELL, red_tactic=INSIDE, request=in_round(1, red_tactic=NONE))
    assert waits_for(bout) == (Kind.TACTIC, RED)
    assert not events(bout, Kind.TACTIC)


def situations(edition, *first_round, **setup):
    """What the two corners make of the first round."""
    request = in_round(2, red_tactic=COMPUTER, blue_tactic=COMPUTER)
    bout = play(edition, *first_round, plan(RED), plan(BLUE), request=request, **setup)
    return [Situation(event.check.situation).name for event in events(bout, Kind.COMPUTER_PLAN)]


@both_editions
@pytest.mark.parametrize(
    ("points", "setup", "expected"),
    [
        (0, {}, ["LEVEL", "LEVEL"]),
        (8, {}, ["LEVEL", "LEVEL"]),
        (9, {}, ["OPPONENT_HURT", "HURT"]),
        (9, {"rounds": 2}, ["SAFE", "BEATEN"]),
        (8, {"rounds": 3}, ["SAFE", "BEATEN"]),
        (8, {"rounds": 4}, ["LEVEL", "LEVEL"]),
        (8, {"rounds": 3, "red": {"endurance": 5}}, ["SAFE", "BEATEN"]),
        (0, {"red": {"endurance": 20}}, ["TIRING", "OPPONENT_TIRING"]),
        (0, {"red": {"endurance": 21}}, ["LEVEL", "LEVEL"]),
        (0, {"red": {"endurance": 0}}, ["TIRING", "OPPONENT_TIRING"]),
        (0, {"red": {"endurance": 5}, "blue": {"endurance": 5}}, ["TIRING", "TIRING"]),
    ],
)
def test_the_computer_reads_the_situation(edition, points, setup, expected):
    assert situations(edition, scores(RED, points), BELL, **setup) == expected


@both_editions
def test_a_carry_over_counts_as_hurt(edition):
    seen = [situations(edition, floors(RED, 9), JUDGED, recovery(BLUE, rn)) for rn in (1, 80)]
    assert sorted(seen) == [["LEVEL", "LEVEL"], ["OPPONENT_HURT", "HURT"]]


@both_editions
def test_the_computer_s_choice_is_tried_like_any_order(edition):
    assert waits_for(play(edition, plan(RED, 10), red_tactic=COMPUTER)) == (Kind.CONTROL, RED)
    turns = [manages(RED), manages(BLUE), takes(RED), action(RED, LANDS), punch(RED, 2)]
    chosen = play(edition, plan(RED, 11), turns, red_tactic=COMPUTER, blue_tactic=OUTSIDE)
    ordered = play(edition, turns, red_tactic=INSIDE, blue_tactic=OUTSIDE)
    assert (chosen.red, chosen.blue) == (ordered.red, ordered.blue)
    assert [event.tactic for event in events(chosen, Kind.COMPUTER_PLAN)] == [INSIDE]


@pytest.mark.parametrize(
    ("card", "against_boxers", "order", "style"),
    [
        (Style.EITHER, 9, None, Style.BOXER),
        (Style.EITHER, 10, None, Style.SLUGGER),
        (Style.EITHER, 9, Style.SLUGGER, Style.SLUGGER),
        (Style.SLUGGER, 9, None, Style.SLUGGER),
        (Style.BOXER, 11, None, Style.BOXER),
    ],
)
def test_the_computer_boxes_if_the_opponent_does_worse_against_boxers(
    card, against_boxers, order, style
):
    fighters = {"red": {"style": card}, "blue": {"control_vs_boxers": against_boxers}}
    bout = play("revised", plan(RED), red_tactic=COMPUTER, red_style=order, **fighters)
    assert bout.red.style is style
