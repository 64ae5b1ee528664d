"""Injuries, the referee's inspection, the doctor and head butts."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    HEAVY,
    HIGH,
    LANDS,
    LOW,
    MISSES_WIDELY,
    RED,
    acts,
    both_editions,
    called,
    corner,
    counter,
    cut,
    doctor,
    events,
    examined,
    fails,
    finish,
    floors,
    grid,
    heavy,
    injury,
    inspection,
    judges,
    opens_cut,
    play,
    punch,
    reaction,
    result,
    scores,
    totals,
    turn,
    waits_for,
    wounds,
)
from titlebout_engine import DoctorReputation, Method, RefereeType, Winner
from titlebout_engine import EventKind as Kind

CONTINUE, ONE_MORE, STOP = 11, 12, 17
NO_CHANGE = 59
TEN_CUT_POINTS = wounds(RED, 4, 4, 2)


def butts(cut_points):
    return [called(RED, 65, 69, kind=41), injury(BLUE, cut_points)]


def butts_on_purpose(cut_points):
    return [called(RED, 73, 80, kind=50), reaction(RED, 1), injury(BLUE, cut_points)]


@both_editions
@pytest.mark.parametrize(("number", "next_up"), [(6, (Kind.CUT, BLUE)), (7, (Kind.CONTROL, RED))])
def test_the_cut_number_is_compared_with_the_struck_fighters_rating(edition, number, next_up):
    for blow in (
        [acts(RED, LANDS), punch(RED, 2, cut=number)],
        [acts(RED, LANDS), punch(RED, 1, cut=number)],
        heavy(RED, 1, cut=number),
        floors(RED, cut=number),
    ):
        assert waits_for(play(edition, blow, blue={"cut": 6})) == next_up


def test_no_other_cards_cut_number_counts():
    start = [turn(Kind.CONTROL, RED, control=1, cut=1), turn(Kind.ACTION, RED, rn=HEAVY, cut=1)]
    bout = play("revised", start, grid(RED, 17), grid(RED, 11, cut=1))
    assert waits_for(bout) == (Kind.CONTROL, RED)


def test_a_counter_can_cut():
    script = [acts(RED, MISSES_WIDELY), counter(BLUE, LANDS), punch(BLUE, 2, cut=3), cut(RED, 36)]
    assert play("revised", script).red.cut_points == 2


@pytest.mark.parametrize(
    ("edition", "rn", "cut_points", "controls", "ratings"),
    [
        ("revised", 31, 0, (10, 10), (0, 30, 3)),
        ("revised", 55, 2, (10, 10), (1, 29, 3)),
        ("revised", 64, 3, (10, 10), (2, 28, 4)),
        ("revised", 74, 5, (10, 9), (3, 27, 3)),
        ("revised", 80, 6, (10, 8), (4, 26, 3)),
        ("classic", 56, 0, (10, 10), (0, 30, 3)),
        ("classic", 65, 1, (10, 10), (0, 30, 4)),
        ("classic", 71, 2, (11, 10), (0, 30, 3)),
        ("classic", 79, 4, (10, 9), (2, 28, 3)),
    ],
)
def test_an_injury_changes_ratings(edition, rn, cut_points, controls, ratings):
    bout = play(edition, opens_cut(RED), cut(BLUE, rn))
    blue = bout.blue.ratings
    assert (bout.blue.cut_points, (bout.red.control, bout.blue.control)) == (cut_points, controls)
    assert (blue.defense, blue.punches_landed, blue.cut) == ratings


def test_changed_ratings_take_effect_in_play():
    hurt = [opens_cut(RED), cut(BLUE, 64)]
    easier_to_hit = [acts(RED, 32), punch(RED, 2, cut=4), cut(BLUE, 1)]
    bout = play("revised", hurt, easier_to_hit, fails(RED), acts(BLUE, 29))
    assert [event.fighter for event in events(bout, Kind.MISS)] == [BLUE]


@pytest.mark.parametrize(("second", "injuries"), [(57, 1), (61, 2)])
def test_points_add_every_time_and_effects_once_a_row(second, injuries):
    blue = play("revised", [[opens_cut(RED), cut(BLUE, rn)] for rn in (55, second)]).blue
    assert (blue.cut_points, len(blue.injuries), blue.ratings.defense) == (4, injuries, injuries)


@pytest.mark.parametrize(
    ("edition", "referee", "next_up"),
    [
        ("revised", RefereeType.STRICT, Kind.CUT_INSPECTION),
        ("revised", RefereeType.NORMAL, Kind.CUT_INSPECTION),
        ("classic", RefereeType.STRICT, Kind.DOCTOR),
        ("classic", RefereeType.NORMAL, Kind.DOCTOR),
        ("classic", RefereeType.LENIENT, Kind.CUT_INSPECTION),
    ],
)
def test_the_referee_takes_notice_at_ten_cut_points(edition, referee, next_up):
    assert waits_for(play(edition, wounds(RED, 4, 4, 1, 1), referee=referee)) == (next_up, BLUE)


@pytest.mark.parametrize(
    ("edition", "referee", "at_sixteen"),
    [
        ("revised", RefereeType.VERY_LENIENT, []),
        ("classic", RefereeType.LENIENT, []),
        ("classic", RefereeType.VERY_LENIENT, inspection(BLUE, 5)),
    ],
)
def test_the_doctor_comes_at_sixteen_and_the_bout_stops_at_twenty_one(edition, referee, at_sixteen):
    waved_on = [wounds(RED, 4, 4, 4), inspection(BLUE, 8), wounds(RED, 3), inspection(BLUE, 8)]
    seen = [[wounds(RED, more), at_sixteen, doctor(BLUE, CONTINUE)] for more in (1, 4)]
    bout = finish(edition, waved_on, seen, wounds(RED, 1), referee=referee)
    assert (result(bout), bout.blue.cut_points) == ((Winner.RED, Method.TKO_CUTS, 1), 21)


@both_editions
def test_a_cut_check_without_an_injury_brings_no_inspection(edition):
    bout = play(edition, TEN_CUT_POINTS, examined(BLUE, CONTINUE), wounds(RED, 0))
    assert waits_for(bout) == (Kind.CONTROL, RED)


@both_editions
@pytest.mark.parametrize(
    ("reputation", "stop"),
    [(DoctorReputation.CAUTIOUS, 14), (None, 17), (DoctorReputation.PERMISSIVE, 19)],
)
def test_the_doctor_stops_the_bout(edition, reputation, stop):
    options = {"doctor": reputation} if reputation else {}
    assert play(edition, TEN_CUT_POINTS, examined(BLUE, stop - 1), **options).round == 1
    bout = finish(edition, TEN_CUT_POINTS, examined(BLUE, stop), **options)
    assert (result(bout), totals(bout)) == ((Winner.RED, Method.TKO_CUTS, 1), [(0, 0)] * 3)


@both_editions
@pytest.mark.parametrize(
    ("second_round", "winner", "method"),
    [
        ([], Winner.RED, Method.UNANIMOUS_DECISION),
        ([fails(RED), scores(BLUE, 7)], Winner.EVEN, Method.DRAW),
        (
            [wounds(RED, 1), examined(BLUE, ONE_MORE), scores(RED, 6)],
            Winner.RED,
            Method.UNANIMOUS_DECISION,
        ),
    ],
    ids=["decision", "draw", "never extended"],
)
def test_one_more_round_goes_to_the_cards_after_the_next(edition, second_round, winner, method):
    first = [TEN_CUT_POINTS, examined(BLUE, ONE_MORE), BELL, corner(BLUE, NO_CHANGE)]
    assert result(finish(edition, first, second_round, BELL)) == (winner, method, 2)


def test_one_more_round_does_not_lengthen_the_bout():
    assert finish("revised", TEN_CUT_POINTS, examined(BLUE, ONE_MORE), BELL, rounds=1).round == 1


@both_editions
@pytest.mark.parametrize(
    ("damage", "winner", "method"),
    [
        ([butts(4), butts(1), wounds(RED, 4, 1)], Winner.EVEN, Method.TECHNICAL_DRAW),
        ([butts(4), butts(1), wounds(RED, 4, 2)], Winner.RED, Method.TKO_CUTS),
        ([wounds(RED, 4, 4), butts_on_purpose(2)], Winner.RED, Method.TKO_CUTS),
        ([wounds(RED, 4), butts(4), butts_on_purpose(2)], Winner.BLUE, Method.DISQUALIFICATION),
    ],
    ids=["half", "under half", "under half on purpose", "at once on purpose"],
)
def test_butts_decide_a_stoppage_when_they_caused_half_of_the_points(
    edition, damage, winner, method
):
    bout = finish(edition, scores(RED, 7), damage, examined(BLUE, STOP))
    assert result(bout) == (winner, method, 1)


@pytest.mark.parametrize(
    ("edition", "clash", "method"),
    [
        ("revised", [cut(BLUE, 35), turn(Kind.CUT, BLUE, kd=14)], Method.TECHNICAL_DRAW),
        ("revised", [cut(BLUE, 35), turn(Kind.CUT, BLUE, kd=13)], Method.TKO_CUTS),
        ("classic", cut(BLUE, 63), Method.TECHNICAL_DRAW),
        ("classic", cut(BLUE, 62), Method.TKO_CUTS),
    ],
)
def test_a_butt_on_the_cut_chart_counts_as_unintentional(edition, clash, method):
    script = [[opens_cut(RED), clash] * 3, wounds(RED, 4), examined(BLUE, STOP)]
    assert finish(edition, script).method is method


@both_editions
def test_the_share_of_butts_is_taken_before_corner_work(edition):
    first = [scores(RED, 7), butts(4), wounds(RED, 4), BELL, corner(BLUE, 1)]
    second = [BELL, corner(BLUE, 1)]
    # Butts caused 7 of 16 points, though only 10 are left.
    third = [butts(3), wounds(RED, 4, 1), examined(BLUE, STOP)]
    bout = finish(edition, first, second, third)
    assert (bout.method, bout.blue.cut_points) == (Method.TKO_CUTS, 10)


@both_editions
@pytest.mark.parametrize(
    ("stopped_in", "before", "card", "winner", "method"),
    [
        (4, scores(RED, 7), [], Winner.EVEN, Method.TECHNICAL_DRAW),
        (5, scores(RED, 7), [], Winner.RED, Method.TECHNICAL_DECISION),
        (5, scores(RED, 2), judges(LOW, LOW, HIGH), Winner.BLUE, Method.TECHNICAL_DECISION),
        (5, [], [], Winner.EVEN, Method.TECHNICAL_DRAW),
    ],
)
def test_an_unintentional_butt_goes_to_the_cards_from_round_five(
    edition, stopped_in, before, card, winner, method
):
    last = [before, butts(4), butts(4), butts(2), examined(BLUE, STOP), card]
    bout = finish(edition, [BELL] * (stopped_in - 1), last)
    assert result(bout) == (winner, method, stopped_in)


@both_editions
@pytest.mark.parametrize(
    ("scored", "cards", "winner", "method"),
    [
        (0, (9, 10), Winner.BLUE, Method.TECHNICAL_DECISION),
        (7, (9, 9), Winner.EVEN, Method.NO_CONTEST),
        (19, (9, 8), Winner.RED, Method.TECHNICAL_DECISION),
    ],
)
def test_a_stoppage_later_than_an_intentional_butt_goes_to_the_cards(
    edition, scored, cards, winner, method
):
    script = [scores(RED, scored), butts_on_purpose(4), butts(4), butts(2), examined(BLUE, STOP)]
    bout = finish(edition, script)
    assert (result(bout), totals(bout)) == ((winner, method, 1), [cards] * 3)


@both_editions
@pytest.mark.parametrize(("d20", "last_round"), [(CONTINUE, 12), (12, 2)])
def test_the_bout_tells_its_last_round(edition, d20, last_round):
    assert play(edition, TEN_CUT_POINTS, examined(BLUE, d20)).last_round == last_round
