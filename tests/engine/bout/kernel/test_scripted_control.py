"""Who acts: aggression, control numbers, styles and pins."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    MISSES,
    MOVES,
    OTHER,
    RED,
    acts,
    both_editions,
    clinch,
    cut,
    events,
    fails,
    floors,
    heavy,
    moves,
    opens_cut,
    play,
    roll,
    scores,
    tries,
    waits_for,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Refusal, RingPosition, RoundOrders, Style

BOXER, EITHER = {"style": Style.BOXER}, {"style": Style.EITHER}
PIN = moves(RED, RingPosition.ROPES)


@pytest.mark.parametrize(("aggression", "first"), [(7, RED), (9, BLUE)])
def test_the_more_aggressive_fighter_tries_first_in_every_round(aggression, first):
    second = OTHER[first]
    script = [fails(first), acts(second, MISSES), BELL]
    bout = play("revised", script, blue={"aggression": aggression})
    assert (bout.round, waits_for(bout)) == (2, (Kind.CONTROL, first))


@both_editions
def test_a_card_that_uses_no_time_breaks_each_tie_in_aggression(edition):
    odd, even = roll(Kind.INITIATIVE, control=19), roll(Kind.INITIATIVE, control=2)
    bout = play(edition, odd, fails(RED), BELL, even, fails(BLUE), blue={"aggression": 8})
    assert [event.fighter for event in events(bout, Kind.INITIATIVE)] == [RED, BLUE]


@pytest.mark.parametrize(("opponent", "control"), [(BOXER, 12), ({}, 6), (EITHER, 6)])
def test_control_is_at_or_under_the_number_for_the_opponents_style(opponent, control):
    script = [tries(RED, control + 1), tries(BLUE, 11), tries(RED, control)]
    red = {"control_vs_boxers": 12, "control_vs_sluggers": 6}
    bout = play("revised", script, red=red, blue=opponent)
    assert (bout.red.control, waits_for(bout)) == (control, (Kind.ACTION, RED))
    assert [event.fighter for event in events(bout, Kind.NO_CONTROL)] == [RED, BLUE]


def test_whoever_acted_last_tries_first():
    bout = play("revised", fails(RED), acts(BLUE, MISSES), fails(BLUE), acts(RED, MISSES))
    assert waits_for(bout) == (Kind.CONTROL, RED)


def test_control_never_falls_below_one():
    script = [opens_cut(RED), cut(BLUE, 80), fails(RED), tries(BLUE, 1)]
    bout = play("revised", script, blue={"control_vs_sluggers": 1})
    assert (bout.blue.control, waits_for(bout)) == (1, (Kind.ACTION, BLUE))


@both_editions
@pytest.mark.parametrize(("converted", "controls"), [(False, (14, 9)), (True, (12, 7))])
def test_conversion_comes_before_any_change(edition, converted, controls):
    red, blue = {"control_vs_sluggers": 12}, {"control_vs_sluggers": 9}
    bout = play(edition, PIN, red=red, blue=blue, control_conversion=converted)
    assert (bout.red.control, bout.blue.control) == controls


def test_conversion_follows_the_fatigued_numbers():
    blue = {"control_vs_sluggers": 12, "endurance": 7, "tired": {"control_vs_sluggers": 6}}
    script = [tries(RED, 9), fails(BLUE), scores(RED, 7), BELL]
    bout = play("revised", script, blue=blue, control_conversion=True)
    assert (bout.red.control, bout.blue.control) == (10, 6)


@pytest.mark.parametrize("position", [RingPosition.ROPES, RingPosition.CORNER])
@pytest.mark.parametrize(("opponent", "control"), [(BOXER, 11), ({}, 12)])
def test_a_pin_adds_to_control(position, opponent, control):
    script = [moves(RED, position), tries(RED, control + 1), tries(BLUE, 11), tries(RED, control)]
    bout = play("revised", script, blue=opponent)
    assert waits_for(bout) == (Kind.ACTION, RED)
    assert [event.position for event in events(bout, Kind.MOVEMENT)] == [position]


def test_a_second_pin_adds_nothing():
    assert play("revised", PIN, PIN).red.control == 12


def test_a_pinned_fighter_who_moves_gets_free_without_a_card():
    bout = play("revised", PIN, fails(RED), acts(BLUE, MOVES))
    assert (bout.red.control, bout.blue.control) == (10, 10)
    assert [event.fighter for event in events(bout, Kind.ESCAPE)] == [BLUE]
    assert waits_for(bout) == (Kind.CONTROL, BLUE)


@pytest.mark.parametrize(
    ("then", "control"),
    [
        (moves(RED, RingPosition.CENTRE), 10),
        (floors(RED), 10),
        ([fails(RED), floors(BLUE)], 10),
        (BELL, 10),
        (heavy(RED, 8), 12),
        (clinch(RED, 1, removes=0), 12),
    ],
    ids=["centre", "knockdown", "own knockdown", "bell", "heavy punch", "clinch"],
)
def test_what_ends_a_pin(then, control):
    assert play("revised", PIN, then).red.control == control


@pytest.mark.parametrize(
    ("style", "kp", "control", "next_up"),
    [(None, 5, 10, Kind.HEAVY_PUNCH), (Style.BOXER, 3, 13, Kind.PUNCH)],
)
def test_either_slugs_unless_he_boxes_for_two_kp(style, kp, control, next_up):
    blue = {"control_vs_boxers": 13}
    bout = play("revised", acts(RED, 4), red=EITHER, blue=blue, red_style=style)
    assert (bout.red.style, bout.red.ratings.kp) == (style or Style.SLUGGER, kp)
    assert (bout.blue.control, waits_for(bout)) == (control, (next_up, RED))


def test_a_born_boxer_keeps_his_kp():
    assert waits_for(play("revised", acts(RED, 5), red=BOXER)) == (Kind.HEAVY_PUNCH, RED)


@pytest.mark.parametrize(
    ("bells", "style"), [(0, Style.BOXER), (1, Style.SLUGGER), (2, Style.BOXER)]
)
def test_an_order_changes_style_for_its_round_alone(bells, style):
    request = {"orders": [RoundOrders(round=2, blue_style=Style.SLUGGER)]}
    bout = play("revised", [BELL] * bells, blue=EITHER, blue_style=Style.BOXER, request=request)
    assert bout.blue.style is style


def test_only_either_can_be_ordered_to_box():
    with pytest.raises(Refusal, match="red_style"):
        play("revised", request={"orders": [RoundOrders(round=1, red_style=Style.BOXER)]})
