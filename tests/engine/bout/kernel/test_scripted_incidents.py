"""Each row of the injury and special-action charts, KD2, and a bout that starts with damage."""

from functools import partial

import pytest

from tests.engine.bout.kernel import script
from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    LANDS,
    RED,
    acts,
    corner,
    events,
    fails,
    floors,
    heavy,
    idle,
    judges,
    points,
    punch,
    result,
    roll,
    scores,
    takes,
    turn,
    until_cards_left,
    waits_for,
)
from tests.engine.bout.test_interpreted import assert_same_both_ways
from titlebout_engine import BodyInjury, FoulRating, Incident, Method, Style, Winner
from titlebout_engine import EventKind as Kind

ON = {"injuries": True, "special_actions": True}
BOXER = {"style": Style.BOXER}
EVEN_ROUND, CLOSE_ROUND = [BELL], [BELL, judges()]
# The d20 for a 5F, which gives six cards of killer instinct.
TROUBLE = 15


play = partial(script.play, "revised", fight=assert_same_both_ways, **ON)
finish = partial(script.finish, "revised", fight=assert_same_both_ways, **ON)


def injured(number, rn=None):
    card = turn(Kind.ACTION, RED, incident=Incident.INJURY)
    second = [turn(Kind.INJURY, RED, rn=rn)] if rn else []
    return [takes(RED), card, turn(Kind.INJURY, RED, injury=number), second]


def special(number, unopposed=False):
    card = turn(Kind.ACTION, RED, incident=Incident.SPECIAL_ACTION)
    read = turn(Kind.SPECIAL_ACTION, RED, special_action=number)
    return [[] if unopposed else takes(RED), card, read]


def at_the_bell(rn):
    return roll(Kind.INJURY, RED, rn=rn)


@pytest.mark.parametrize(("number", "rn"), [(0, None), (10, 21)])
def test_no_injury(number, rn):
    bout = play(injured(number, rn), red=BOXER)
    assert (bout.red.body_injuries, bout.red.control, points(bout)) == ((), 10, (0, 0))
    assert events(bout, Kind.INJURY)[0].check_cards[0].injury == number


@pytest.mark.parametrize(("rn", "control"), [(40, (9, 10)), (41, (10, 9))])
def test_a_clash_of_heads_costs_either_fighter_control_once(rn, control):
    for more in ([], [injured(1, rn)], [EVEN_ROUND, EVEN_ROUND]):
        bout = play(injured(1, rn), more)
        assert (bout.red.control, bout.blue.control) == control


def test_a_rib_is_rolled_for_before_each_later_round():
    bout = finish(injured(2), CLOSE_ROUND, at_the_bell(9), EVEN_ROUND, at_the_bell(8))
    assert (result(bout), points(bout)) == ((Winner.BLUE, Method.TKO_INJURY, 2), (0, 3))
    assert bout.sentence == "BLUE wins by technical knockout by injury after round 2."


def test_no_injury_is_rolled_for_after_the_last_round():
    assert finish(injured(2), CLOSE_ROUND, rounds=1).method is Method.UNANIMOUS_DECISION


@pytest.mark.parametrize("hurt", [injured(3), injured(10, 20)])
@pytest.mark.parametrize("more", [[], EVEN_ROUND])
def test_a_leg_or_an_ankle_makes_a_boxer_slug(hurt, more):
    bout = play(hurt, more, red=BOXER, blue={"control_vs_sluggers": 7})
    assert (bout.red.style, bout.red.control, bout.blue.control) == (Style.SLUGGER, 9, 7)
    assert play(hurt, more).red.control == 10


def test_a_nose_drains_endurance_in_later_rounds():
    assert play(injured(4), CLOSE_ROUND).red.endurance == 198
    assert play(injured(4), CLOSE_ROUND, EVEN_ROUND, EVEN_ROUND).red.endurance == 188


@pytest.mark.parametrize(
    ("number", "at_once", "punches"),
    [(5, 2, [1, 1, 3, 4]), (6, 4, [0, 1, 2, 3]), (7, 3, [1, 2, 2, 4])],
)
@pytest.mark.parametrize("more", [[], CLOSE_ROUND])
def test_a_hand_weakens_punches(number, at_once, punches, more):
    thrown = [[acts(RED, LANDS), punch(RED, worth)] for worth in (1, 2, 3)], heavy(RED, 1)
    bout = play(injured(number), more, *thrown)
    landed = events(bout, Kind.PUNCH) + events(bout, Kind.HEAVY_PUNCH)
    assert [each.points for each in landed] == punches
    assert points(bout) == (at_once + sum(punches), 0)


@pytest.mark.parametrize(
    ("number", "bell", "against", "highest", "control"),
    [(8, CLOSE_ROUND, 3, 40, 8), (9, EVEN_ROUND, 0, 16, 9)],
)
def test_a_jaw_or_a_shoulder_is_rolled_for_once(number, bell, against, highest, control):
    assert play(injured(number)).red.control == 10
    assert finish(injured(number), bell, at_the_bell(highest)).method is Method.TKO_INJURY
    bout = play(injured(number), bell, at_the_bell(highest + 1), EVEN_ROUND)
    assert (bout.red.control, points(bout)) == (control, (0, against))
    assert waits_for(bout) == (Kind.CONTROL, RED)


def test_points_from_an_injury_can_stop_the_bout():
    assert result(finish(scores(RED, 27), injured(6))) == (Winner.RED, Method.TKO, 1)


@pytest.mark.parametrize(
    ("number", "gain"), [(0, 0), (1, 5), (3, 5), (7, 5), (12, 5), (8, 10), (11, 10), (10, 15)]
)
def test_a_pause_gives_both_endurance(number, gain):
    bout = play(special(number), scores(RED, 18), fails(RED), scores(BLUE, 18), EVEN_ROUND)
    assert (bout.red.endurance, bout.blue.endurance) == (182 + gain, 182 + gain)


def test_killer_instinct_prevents_one_pause_and_is_ended_by_another():
    bout = play(heavy(RED, TROUBLE), special(7, unopposed=True))
    assert events(bout, Kind.SPECIAL_ACTION)[0].outcome.kind is None
    assert waits_for(bout) == (Kind.ACTION, RED)
    assert waits_for(play(heavy(RED, TROUBLE), special(8, unopposed=True))) == (Kind.CONTROL, RED)


@pytest.mark.parametrize(
    ("traits", "foul", "lost"),
    [(("Anger",), "D", 1), (("Anger",), "E", 1), (("Anger",), "C", 0), ((), "E", 0)],
)
def test_a_bite(traits, foul, lost):
    bout = play(special(2), red={"traits": traits, "foul": FoulRating[foul]})
    assert bout.red.deductions == bout.rounds[0].red_deductions == lost


@pytest.mark.parametrize(
    ("number", "kp", "scored"), [(4, 5, (0, 3)), (5, 6, (3, 2)), (5, 5, (2, 2)), (5, 4, (2, 3))]
)
def test_a_complaint_and_an_exchange(number, kp, scored):
    assert points(play(special(number), red={"kp": kp})) == scored


def test_hits_on_the_break():
    states = [play([special(6)] * times).red for times in (1, 2, 3, 4)]
    assert [(each.warnings, each.deductions) for each in states] == [(0, 0), (1, 0), (1, 1), (1, 2)]
    bout = play(special(6), EVEN_ROUND)
    assert (bout.red.endurance, bout.blue.endurance) == (200, 196)


def test_an_early_bell():
    assert play(until_cards_left(8), special(9)).round == 2
    assert play(special(0), until_cards_left(9), special(9)).round == 1


@pytest.mark.parametrize(("options", "read"), [(ON, 2), (dict.fromkeys(ON, False), 1)])
def test_kd2_is_read_against_a_fighter_who_was_down(options, read):
    bout = play(floors(RED, kd2=1), heavy(RED, 1, kd2=2), **options)
    assert [each.rolls[-1] for each in events(bout, Kind.HEAVY_PUNCH)] == [20, read]


@pytest.mark.parametrize(("option", "incident"), list(zip(ON, Incident, strict=True)))
def test_each_card_is_a_lull_without_its_option(option, incident):
    bout = play(takes(RED), turn(Kind.ACTION, RED, incident=incident), **{option: False})
    assert events(bout, Kind.LULL)


def test_a_fighter_can_start_cut_and_injured():
    start = {"red_injuries": ["jaw", "rib"], "red_cut_points": 4, **dict.fromkeys(ON, False)}
    bout = play(idle(1), request={"language": "es"}, **start)
    assert (bout.red.control, bout.red.cut_points, bout.blue.cut_points) == (8, 4, 0)
    assert bout.red.body_injuries == (BodyInjury.RIB, BodyInjury.JAW)
    assert bout.red.injury_descriptions == ("lesión en las costillas", "lesión en la mandíbula")
    assert play(EVEN_ROUND, at_the_bell(9), corner(RED, 1), **start).red.cut_points < 4
