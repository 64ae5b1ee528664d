"""What happens before the first bell and between rounds."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    OTHER,
    RED,
    acts,
    both_editions,
    condition,
    corner,
    cut,
    doctor,
    fails,
    finish,
    floors,
    heavy,
    injury,
    inspection,
    judges,
    opens_cut,
    play,
    recovery,
    roll,
    scores,
    takes,
    totals,
    waits_for,
    wounds,
)
from titlebout_engine import CornerQuality, DoctorReputation, Method, RefereeType
from titlebout_engine import EventKind as Kind

BEATING = [scores(RED, 25), BELL]
TIRED = {"defense": 3, "control_vs_sluggers": 7, "punches_landed": 25}


@both_editions
@pytest.mark.parametrize(
    ("rn", "referee"),
    [
        (12, RefereeType.VERY_LENIENT),
        (13, RefereeType.LENIENT),
        (65, RefereeType.NORMAL),
        (66, RefereeType.STRICT),
    ],
)
def test_the_referee_is_drawn_from_the_chart_for_fouls(edition, rn, referee):
    bout = play(edition, roll(Kind.REFEREE_DRAWN, rn=rn), draw_referee=True)
    assert bout.setup.options.referee is referee


@both_editions
def test_drawn_officials_come_first_and_take_charge(edition):
    strict, cautious = roll(Kind.REFEREE_DRAWN, rn=66), roll(Kind.DOCTOR_DRAWN, rn=20)
    before = [strict, cautious, roll(Kind.REFEREE_ERROR, rn=1), roll(Kind.INITIATIVE, control=1)]
    called_in = {"revised": inspection(BLUE, 14), "classic": []}
    script = [before, wounds(RED, 4, 4, 2), called_in, doctor(BLUE, 14)]
    options = {"draw_referee": True, "draw_doctor": True, "referee_errors": True}
    bout = finish(edition, script, blue={"aggression": 8}, **options)
    assert (bout.method, bout.setup.options.doctor) == (Method.TKO_CUTS, DoctorReputation.CAUTIOUS)


@both_editions
@pytest.mark.parametrize(("endurance", "left", "defense"), [(10, 1, 0), (9, 0, 3), (4, 0, 3)])
def test_the_opponents_points_come_off_endurance_at_the_bell(edition, endurance, left, defense):
    blue = {"endurance": endurance, "tired": TIRED}
    assert not play(edition, scores(RED, 9), blue=blue).blue.fatigued
    bout = play(edition, scores(RED, 9), BELL, blue=blue)
    assert (bout.red.endurance, bout.blue.endurance) == (200, left)
    assert (bout.blue.fatigued, bout.blue.ratings.defense) == (not left, defense)


def test_a_fighter_without_endurance_starts_fatigued():
    bout = play("revised", acts(RED, 33), blue={"endurance": 0, "tired": TIRED})
    assert (bout.blue.fatigued, waits_for(bout)) == (True, (Kind.PUNCH, RED))


def test_injuries_apply_on_top_of_fatigue():
    script = [scores(RED, 6), opens_cut(RED), cut(BLUE, 74), BELL, corner(BLUE, 59)]
    blue = play("revised", script, blue={"endurance": 9, "tired": TIRED}).blue
    assert (blue.control, blue.ratings.defense, blue.ratings.punches_landed) == (6, 6, 22)


@pytest.mark.parametrize(
    ("edition", "rn", "drain"), [("revised", 37, 1), ("revised", 38, 2), ("classic", 64, 1)]
)
def test_a_drain_goes_on_every_round_even_once_the_cut_is_closed(edition, rn, drain):
    first = [scores(RED, 6), opens_cut(RED), cut(BLUE, rn), BELL, corner(BLUE, 1)]
    blue = play(edition, first, BELL, takes(RED)).blue
    assert (blue.endurance, blue.cut_points) == (200 - 9 - 2 * drain, 0)


@pytest.mark.parametrize(
    ("edition", "chart", "conceded", "next_up"),
    [
        ("revised", None, 25, (Kind.CONDITION, BLUE)),
        ("revised", None, 24, (Kind.CONTROL, RED)),
        ("revised", False, 25, (Kind.CONTROL, RED)),
        ("classic", None, 25, (Kind.CONTROL, RED)),
        ("classic", True, 25, (Kind.CONDITION, BLUE)),
    ],
)
def test_who_rolls_for_condition(edition, chart, conceded, next_up):
    assert waits_for(play(edition, scores(RED, conceded), BELL, condition_chart=chart)) == next_up


@both_editions
@pytest.mark.parametrize(
    ("ko", "rn", "next_round", "afterwards"),
    [
        (3, 70, (10, 0), (10, 0)),
        (3, 71, (9, 0), (10, 0)),
        (3, 77, (9, 2), (10, 0)),
        (3, 79, (9, 2), (10, 2)),
        (1, 75, (10, 0), (10, 0)),
        (4, 75, (9, 2), (10, 0)),
    ],
)
def test_a_condition_lasts_a_round_unless_lasting(edition, ko, rn, next_round, afterwards):
    for then, expected in (([], next_round), (BELL, afterwards)):
        script = [BEATING, condition(BLUE, rn), then]
        blue = play(edition, script, blue={"ko": ko}, condition_chart=True).blue
        assert (blue.control, blue.ratings.defense) == expected


@pytest.mark.parametrize(
    ("edition", "quality", "rn", "left"),
    [
        ("revised", CornerQuality.AVERAGE, 3, 1),
        ("revised", CornerQuality.AVERAGE, 4, 2),
        ("revised", CornerQuality.AVERAGE, 58, 3),
        ("revised", CornerQuality.AVERAGE, 76, 4),
        ("revised", CornerQuality.AVERAGE, 77, 5),
        ("revised", CornerQuality.EXCELLENT, 6, 1),
        ("classic", CornerQuality.VERY_GOOD, 23, 2),
        ("classic", CornerQuality.POOR, 76, 5),
        ("revised", CornerQuality.GOOD, 61, 4),
        ("classic", CornerQuality.GOOD, 61, 3),
    ],
)
def test_the_corner_changes_cut_points_but_not_ratings(edition, quality, rn, left):
    script = [wounds(RED, 4), BELL, judges(), corner(BLUE, rn)]
    blue = play(edition, script, blue_corner=quality).blue
    assert (blue.cut_points, blue.control, blue.ratings.defense) == (left, 9, 2)


def test_red_has_his_own_corner():
    script = [fails(RED), wounds(BLUE, 4), BELL, judges(), corner(RED, 6)]
    assert play("revised", script, red_corner=CornerQuality.EXCELLENT).red.cut_points == 1


def _battering(side):
    """26 points, a knockdown and a cut in 21 cards."""
    return [[heavy(side, 8)] * 4, floors(side, cut=1), injury(OTHER[side], 1)]


WAR = [_battering(RED), fails(RED), _battering(BLUE), BELL]


def test_red_has_condition_corner_and_recovery_and_then_blue():
    rolls = [[condition(side, 71), corner(side, 77), recovery(side, 1)] for side in (RED, BLUE)]
    bout = play("revised", WAR, rolls, takes(RED))
    for state in (bout.red, bout.blue):
        assert (state.control, state.cut_points, state.carry_over) == (9, 2, True)


def test_after_the_last_round_only_endurance_changes():
    bout = finish("revised", WAR, rounds=1)
    assert (bout.red.endurance, bout.blue.endurance) == (174, 174)


def test_play_stops_after_the_round_asked_for():
    bout = play("revised", BELL, scores(RED, 7), BELL, request={"through_round": 2})
    assert (bout.round, bout.next_card, totals(bout)) == (2, None, [(20, 19)] * 3)


def test_events_can_start_at_a_later_round():
    bout = play("revised", BELL, BELL, takes(RED), request={"events_from_round": 2})
    assert {event.round for event in bout.events} == {2, 3}
