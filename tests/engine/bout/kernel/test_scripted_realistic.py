"""Distress, retirement, form and the referee's stoppage rating, one at a time."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    HEAVY,
    MISSES_WIDELY,
    OTHER,
    RED,
    action,
    acts,
    both_editions,
    condition,
    counter,
    events,
    fails,
    finish,
    floors,
    form,
    grid,
    heavy,
    in_force,
    judges,
    knockout_check,
    play,
    recovery,
    result,
    rises,
    roll,
    scores,
    totals,
    waits_for,
)
from tests.engine.house_rules.packs import written
from titlebout_engine import EventKind as Kind
from titlebout_engine import Method, RefereeStoppage, RoundOrders, Tactic, Winner, checks, read_pack

DISTRESS, RETIREMENT, FORM = (
    {f"{chart}_chart": True} for chart in ("distress", "retirement", "form")
)
SPENT = {"endurance": 0}
# The d20 for a 5F, which gives six cards of killer instinct, before KD2 is added.
TROUBLE = 15
# A good referee's rn for missing a flash knockdown.
MISSES_FLASH = 65


def distress(side, rn):
    return roll(Kind.DISTRESS, side, rn=rn)


def retirement(side, rn):
    return roll(Kind.RETIREMENT_CHECK, side, rn=rn)


def test_no_card_is_turned_for_a_fighter_without_signs_of_distress():
    bout = play("revised", heavy(RED, TROUBLE), **DISTRESS)
    assert waits_for(bout) == (Kind.ACTION, RED)
    assert not any(event.cards for event in events(bout, Kind.DISTRESS))


@pytest.mark.parametrize(
    ("script", "blue", "signs", "highest"),
    [
        (floors(RED), {}, (0, 1, False, False), 4),
        (heavy(RED, TROUBLE), SPENT, (0, 0, True, False), 4),
        (
            [scores(RED, 2), heavy(RED, TROUBLE), BELL, heavy(RED, TROUBLE)],
            {},
            (1, 0, False, False),
            4,
        ),
        (
            [heavy(RED, TROUBLE), action(RED, HEAVY), grid(RED, TROUBLE)],
            {},
            (1, 0, False, True),
            10,
        ),
        ([floors(RED), distress(BLUE, 80), floors(RED)], {}, (1, 2, False, False), 20),
        ([floors(RED), distress(BLUE, 80), floors(RED)], SPENT, (1, 2, True, False), 32),
        (
            [floors(RED), distress(BLUE, 80), BELL, judges(), recovery(BLUE, 80), floors(RED)],
            {},
            (1, 1, False, False),
            10,
        ),
    ],
)
def test_each_sign_of_distress_makes_a_stoppage_likelier(script, blue, signs, highest):
    play("revised", script, distress(BLUE, highest + 1), blue=blue, **DISTRESS)
    bout = finish("revised", script, distress(BLUE, highest), blue=blue, **DISTRESS)
    assert (bout.winner, bout.method) == (Winner.RED, Method.TKO)
    assert events(bout, Kind.DISTRESS)[-1].check == checks.Distress(*signs)


def test_a_counter_distresses_the_fighter_who_takes_it():
    reply = [acts(RED, MISSES_WIDELY), counter(BLUE, HEAVY), grid(BLUE, 20), rises(RED)]
    bout = finish("revised", reply, distress(RED, 1), **DISTRESS)
    assert result(bout) == (Winner.BLUE, Method.TKO, 1)


def test_each_fighter_has_a_count_of_punches_taken():
    script = [floors(RED), distress(BLUE, 80), fails(RED), floors(BLUE), distress(RED, 80)]
    assert events(play("revised", script, **DISTRESS), Kind.DISTRESS)[-1].check[:2] == (0, 1)


@both_editions
def test_distress_uses_no_time_and_comes_before_the_cut(edition):
    bout = finish(edition, floors(RED, cut=1), distress(BLUE, 1), **DISTRESS)
    assert events(bout, Kind.DISTRESS)[0].clock == events(bout, Kind.COUNT)[0].clock == 5
    going_on = play(edition, floors(RED, cut=1), distress(BLUE, 80), **DISTRESS)
    assert waits_for(going_on) == (Kind.CUT, BLUE)


def test_distress_needs_its_option_killer_instinct_and_a_bout_that_goes_on():
    twice = [floors(RED), distress(BLUE, 80)] * 2
    flash = [roll(Kind.REFEREE_ERROR, rn=MISSES_FLASH), floors(RED, at=1)]
    missed = play("revised", flash, blue=SPENT, referee_errors=True, **DISTRESS)
    assert (missed.blue.times_down, waits_for(missed)) == (0, (Kind.ACTION, RED))
    for bout in (
        missed,
        play("revised", floors(RED), blue=SPENT),
        play("revised", heavy(RED, 13), blue=SPENT, **DISTRESS),
        finish("revised", heavy(RED, 20), knockout_check(BLUE, 20), **DISTRESS),
    ):
        assert not events(bout, Kind.DISTRESS)
    third = finish("revised", twice, floors(RED), three_knockdown_rule=True, **DISTRESS)
    assert len(events(third, Kind.DISTRESS)) == 2


@both_editions
@pytest.mark.parametrize(("side", "winner"), [(RED, Winner.BLUE), (BLUE, Winner.RED)])
def test_a_corner_may_retire_a_fighter_whom_a_bad_round_has_fatigued(edition, side, winner):
    script = [[fails(RED)] * (side is RED), scores(OTHER[side], 10), BELL]
    setup = {side.word: {"endurance": 10}, **RETIREMENT}
    assert play(edition, script, retirement(side, 9), **setup).round == 2
    bout = finish(edition, script, retirement(side, 8), **setup)
    assert result(bout) == (winner, Method.RETIREMENT, 1)
    assert {tuple(sorted(card)) for card in totals(bout)} == {(9, 10)}
    assert events(bout, Kind.RETIREMENT_CHECK)[0].check == checks.Retirement(10)


@pytest.mark.parametrize(
    ("script", "setup"),
    [
        (scores(RED, 9), {"blue": SPENT, **RETIREMENT}),
        ([scores(RED, 12), fails(RED), scores(BLUE, 3)], {"blue": SPENT, **RETIREMENT}),
        (scores(RED, 10), {"blue": {"endurance": 11}, "red": SPENT, **RETIREMENT}),
        (scores(RED, 10), {"blue": SPENT}),
    ],
)
def test_retirement_needs_the_margin_a_fatigued_loser_and_its_option(script, setup):
    assert waits_for(play("revised", script, BELL, **setup)) == (Kind.CONTROL, RED)


def test_nobody_retires_after_the_last_round():
    bout = finish("revised", scores(RED, 10), BELL, blue=SPENT, rounds=1, **RETIREMENT)
    assert bout.method is Method.UNANIMOUS_DECISION


def test_the_corner_decides_before_its_other_work():
    script, setup = [scores(RED, 25), BELL], {"blue": SPENT, **RETIREMENT}
    finish("revised", script, retirement(BLUE, 1), **setup)
    assert play("revised", script, retirement(BLUE, 80), condition(BLUE, 1), **setup).round == 2


@both_editions
@pytest.mark.parametrize("rounds_fought", [0, 1, 3])
def test_form_is_rolled_once_red_first_and_holds_for_the_whole_bout(edition, rounds_fought):
    bout = play(edition, form(RED, 20), form(BLUE, 3), [BELL] * rounds_fought, **FORM)
    assert (in_force(bout.red), in_force(bout.blue)) == ((12, 0, 34, 5, 5), (9, 0, 28, 5, 5))
    assert [(e.fighter, e.clock) for e in events(bout, Kind.FORM)] == [(RED, 0), (BLUE, 0)]


def test_form_outlasts_a_tactic():
    fails_to = roll(Kind.TACTIC, RED, kd=20)
    request = {"orders": [RoundOrders(1, red_tactic=Tactic.INSIDE)]}
    bout = play("revised", form(RED, 20), form(BLUE, 10), fails_to, BELL, request=request, **FORM)
    assert in_force(bout.red) == (12, 0, 34, 5, 5)


def test_the_realistic_edition_uses_all_three_charts_unless_told_otherwise():
    hurt, setup = [scores(RED, 5), heavy(RED, TROUBLE)], {"pack": "realistic", "blue": SPENT}
    script = [form(RED, 10), form(BLUE, 10), hurt, distress(BLUE, 80), BELL, retirement(BLUE, 1)]
    assert finish("revised", script, **setup).method is Method.RETIREMENT
    off = dict.fromkeys(DISTRESS | RETIREMENT | FORM, False)
    assert waits_for(play("revised", hurt, BELL, **setup, **off)) == (Kind.CONTROL, RED)


@both_editions
@pytest.mark.parametrize(("rating", "more"), list(zip(RefereeStoppage, (-3, 0, 3, 5), strict=True)))
@pytest.mark.parametrize(("earlier", "last"), [((), 30), ((24,), 26), ((20, 20), 20)])
def test_the_stoppage_rating_moves_all_three_limits(edition, rating, more, earlier, last):
    script = [[scores(RED, scored), BELL] for scored in earlier] + scores(RED, last + more - 1)
    bout = finish(edition, script, scores(RED, 1), referee_stoppage=rating)
    assert result(bout) == (Winner.RED, Method.TKO, len(earlier) + 1)
    (told,) = events(bout, Kind.TECHNICAL_KNOCKOUT)
    assert told.check == checks.TechnicalKnockout((*earlier, last + more), rating)


def test_a_house_pack_s_settings_move_the_thresholds(tmp_path):
    body = """[charts]
    condition.settings.points_against = 8
    retirement.settings.lost_by = 7
    technical_knockout.settings.early = -20"""
    setup = {"pack": read_pack(written(tmp_path, body))}
    for scored, blue, wanted in (
        (7, {}, (Kind.CONTROL, RED)),
        (8, {}, (Kind.CONDITION, BLUE)),
        (7, SPENT, (Kind.RETIREMENT_CHECK, BLUE)),
    ):
        assert waits_for(play("revised", scores(RED, scored), BELL, blue=blue, **setup)) == wanted
    early = RefereeStoppage.EARLY
    bout = finish("revised", scores(RED, 9), scores(RED, 1), referee_stoppage=early, **setup)
    assert bout.method is Method.TKO
