"""The grid, knockouts, KD2, recovery and killer instinct."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    CLINCHES,
    HEAVY,
    LANDS,
    MISSES_WIDELY,
    RED,
    action,
    acts,
    both_editions,
    count,
    counter,
    events,
    fails,
    finish,
    floors,
    grid,
    heavy,
    injury,
    judges,
    knockout_check,
    lulls,
    play,
    points,
    punch,
    recovery,
    result,
    rises,
    roll,
    takes,
    turn,
    until_cards_left,
    waits_for,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import Method, Winner

KILLER = {"killer_instinct": 4}
NO_CARRY_OVER = {"revised": recovery(BLUE, 21), "classic": recovery(BLUE, 60)}
CARRY_OVER = {"revised": recovery(BLUE, 20), "classic": recovery(BLUE, 61)}


def second_card(**fields):
    return turn(Kind.HEAVY_PUNCH, RED, **fields)


def assert_blue_is_in_column(column, edition, *script, **setup):
    """In both grids, a column's 4s turn to 5s at a d20 of 11 less the column."""
    bout = play(edition, *script, heavy(RED, 10 - column), heavy(RED, 11 - column), **setup)
    assert [event.points for event in events(bout, Kind.HEAVY_PUNCH)[-2:]] == [4, 5]


@both_editions
@pytest.mark.parametrize(
    ("d20", "worth", "next_up"), [(7, 4, Kind.CONTROL), (12, 5, Kind.CONTROL), (13, 5, Kind.ACTION)]
)
def test_punches_that_floor_nobody(edition, d20, worth, next_up):
    bout = play(edition, heavy(RED, d20), red={"kd1": 9, **KILLER})
    assert (points(bout), waits_for(bout)) == ((worth, 0), (next_up, RED))
    assert (bout.blue.times_down, bout.blue.kd2_added) == (0, False)


@both_editions
def test_5h_keeps_control_for_one_action(edition):
    assert waits_for(play(edition, heavy(RED, 14), lulls(RED, 1))) == (Kind.CONTROL, RED)


def test_a_counterer_keeps_control_on_5h():
    bout = play("revised", acts(RED, MISSES_WIDELY), counter(BLUE, HEAVY), grid(BLUE, 13))
    assert waits_for(bout) == (Kind.ACTION, BLUE)


@pytest.mark.parametrize(
    ("edition", "rating", "cards"), [("revised", 4, 6), ("revised", 8, 8), ("classic", 4, 4)]
)
def test_5f_gives_killer_instinct_with_a_minimum_only_in_revised(edition, rating, cards):
    bout = play(edition, heavy(RED, 15), lulls(RED, cards), red={"killer_instinct": rating})
    assert [event.duration for event in events(bout, Kind.KILLER_INSTINCT)] == [cards]
    assert (points(bout), waits_for(bout)) == ((5, 0), (Kind.CONTROL, RED))


@pytest.mark.parametrize(
    ("edition", "kd1", "kp", "blow", "worth", "down", "instinct"),
    [
        ("revised", 3, 5, [heavy(RED, 19), rises(BLUE)], 6, 1, 4),
        ("revised", 3, 5, [heavy(RED, 17), second_card(kd=10), count(BLUE, 5)], 6, 1, 4),
        ("revised", 3, 5, [heavy(RED, 17), second_card(kd=11)], 6, 0, 0),
        ("revised", 0, 5, [heavy(RED, 20), second_card(kd=1), count(BLUE, 5)], 6, 1, 4),
        ("revised", 0, 5, [heavy(RED, 20), second_card(kd=2)], 6, 0, 0),
        ("classic", 3, 5, [heavy(RED, 20), rises(BLUE)], 5, 1, 4),
        ("classic", 3, 10, [heavy(RED, 17), rises(BLUE)], 5, 1, 4),
        ("classic", 3, 9, heavy(RED, 17), 5, 0, 4),
        ("classic", 9, 4, [heavy(RED, 11), rises(BLUE)], 5, 1, 4),
        ("classic", 3, 5, [heavy(RED, 19), second_card(rn=4), count(BLUE, 5)], 6, 1, 0),
        ("classic", 3, 9, [heavy(RED, 19), second_card(rn=5)], 5, 0, 4),
        ("classic", 3, 10, [heavy(RED, 19), second_card(rn=5), rises(BLUE)], 5, 1, 4),
        ("classic", 1, 5, [heavy(RED, 20), second_card(rn=1), count(BLUE, 5)], 6, 1, 0),
        ("classic", 1, 11, [heavy(RED, 20), second_card(rn=2)], 5, 0, 4),
    ],
)
def test_the_cells_that_add_kd2(edition, kd1, kp, blow, worth, down, instinct):
    bout = play(edition, blow, lulls(RED, instinct), red={"kp": kp, **KILLER}, blue={"kd1": kd1})
    assert (points(bout), bout.blue.times_down, bout.blue.kd2_added) == ((worth, 0), down, True)
    assert waits_for(bout) == (Kind.CONTROL, RED)


@pytest.mark.parametrize(
    ("edition", "ko", "kp", "rolls", "out"),
    [
        ("revised", 3, 5, [19], True),
        ("revised", 3, 5, [16], False),
        ("revised", 3, 5, [17, 10], True),
        ("revised", 3, 5, [17, 11], False),
        ("revised", 0, 5, [20, 1], True),
        ("revised", 0, 5, [20, 2], False),
        ("classic", 3, 5, [20], True),
        ("classic", 3, 10, [17], True),
        ("classic", 3, 9, [19], False),
        ("classic", 0, 13, [20], True),
        ("classic", 0, 12, [20], False),
    ],
)
def test_the_knockout_check_reads_ko_numbers_against_the_ko_rating(edition, ko, kp, rolls, out):
    script = [heavy(RED, 20), [knockout_check(BLUE, number) for number in rolls]]
    setup = {"red": {"kp": kp}, "blue": {"ko": ko}}
    if out:
        assert result(finish(edition, script, **setup)) == (Winner.RED, Method.KO, 1)
    else:
        assert waits_for(play(edition, script, **setup)) == (Kind.COUNT, BLUE)


@both_editions
@pytest.mark.parametrize(
    ("script", "column"),
    [
        ([], 3),
        (floors(RED), 5),
        ([floors(RED), floors(RED)], 5),
        ([floors(RED), BELL, judges(), NO_CARRY_OVER], 3),
        ([floors(RED), BELL, judges(), CARRY_OVER], 6),
        ([floors(RED), BELL, judges(), CARRY_OVER, floors(RED)], 6),
        ([floors(RED), BELL, judges(), CARRY_OVER, BELL], 3),
        ([floors(RED, at=5), floors(RED, at=5), BELL], 6),
    ],
    ids=[
        "fresh",
        "KD2 after rising",
        "KD2 only once",
        "recovered",
        "carry-over",
        "carry-over in place of KD2",
        "carry-over lasts a round",
        "counts over nine need no card",
    ],
)
def test_the_struck_fighters_column(edition, script, column):
    assert_blue_is_in_column(column, edition, script)


def test_counts_are_added_for_recovery():
    bout = play("revised", floors(RED, at=4), floors(RED, at=5), BELL, recovery(BLUE, 36))
    assert [event.count for event in events(bout, Kind.COUNT)] == [4, 5]
    assert (bout.blue.carry_over, bout.blue.kd2_added) == (True, False)


@pytest.mark.parametrize(("edition", "carried"), [("revised", True), ("classic", False)])
def test_a_count_of_one_needs_a_recovery_card_only_in_revised(edition, carried):
    rolled = {"revised": recovery(BLUE, 4), "classic": []}
    bout = play(edition, floors(RED, at=1), BELL, judges(), rolled, takes(RED))
    assert bout.blue.carry_over is carried


def test_classics_control_bonus_adds_up_and_lasts_the_round():
    assert play("classic", floors(RED)).red.control == 11
    assert play("classic", floors(RED), floors(RED)).red.control == 12
    assert play("classic", floors(RED), floors(RED), BELL).red.control == 10
    assert play("revised", floors(RED)).red.control == 10


@both_editions
@pytest.mark.parametrize(
    "script",
    [
        [floors(RED), action(RED, LANDS), punch(RED, 2), lulls(RED, 2)],
        [floors(RED), lulls(RED, 3), action(RED, LANDS), punch(RED, 2)],
        [floors(RED, cut=1), injury(BLUE, 0), lulls(RED, 3)],
        [floors(RED), action(RED, CLINCHES), roll(Kind.CLINCH, rn=66, removes=2), lulls(RED, 1)],
        [floors(RED), action(RED, HEAVY), grid(RED, 13), lulls(RED, 2)],
    ],
    ids=["punch", "exchange overruns", "cut check", "clinch", "not restarted by a 5F"],
)
def test_killer_instinct_lasts_so_many_cards_of_any_kind(edition, script):
    bout = play(edition, script, red=KILLER, clinch_chart=True)
    assert waits_for(bout) == (Kind.CONTROL, RED)
    assert len(events(bout, Kind.KILLER_INSTINCT)) == 1


def test_killer_instinct_can_start_again_once_it_has_run_out():
    bout = play("revised", [floors(RED), lulls(RED, 4)] * 2, red=KILLER)
    assert waits_for(bout) == (Kind.CONTROL, RED)


@both_editions
def test_killer_instinct_ends_at_the_bell(edition):
    script = [until_cards_left(4), heavy(RED, 15), lulls(RED, 1), BELL, judges()]
    bout = play(edition, script, red={"killer_instinct": 20})
    assert (bout.round, waits_for(bout)) == (2, (Kind.CONTROL, RED))


@both_editions
@pytest.mark.parametrize(
    ("reply", "next_up"),
    [
        ([counter(BLUE, LANDS), punch(BLUE, 3)], (Kind.ACTION, RED)),
        ([counter(BLUE, HEAVY), grid(BLUE, 7)], (Kind.ACTION, RED)),
        ([counter(BLUE, HEAVY), grid(BLUE, 8)], (Kind.CONTROL, BLUE)),
        ([counter(BLUE, HEAVY), grid(BLUE, 8), fails(BLUE)], (Kind.CONTROL, RED)),
        ([counter(BLUE, HEAVY), grid(BLUE, 15), lulls(BLUE, 3)], (Kind.ACTION, BLUE)),
    ],
)
def test_only_a_counter_worth_five_ends_killer_instinct(edition, reply, next_up):
    script = [heavy(RED, 15), action(RED, MISSES_WIDELY), reply]
    bout = play(edition, script, red={"killer_instinct": 12}, blue=KILLER)
    assert waits_for(bout) == next_up
