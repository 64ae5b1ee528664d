"""The rules of the two checks, under a pack whose numbers the tests know."""

import pytest

from tests.engine.bout.house_tactics import COST, GAIN, house_tactics
from tests.engine.checks.asking import D20S, check, d20, results
from titlebout_engine import Adjudicator, Card, CornerQuality, Situation, Tactic, checks
from titlebout_engine.ring.tactics import RoundModifier

REFEREE = Adjudicator(house_tactics("revised"))


def ruled(asked, roll):
    return REFEREE.resolve(asked, cards=[Card(d20=roll)], manual=True)


@pytest.mark.parametrize(
    ("rating", "trainer", "highest"),
    [
        (0, None, 5),
        (4, None, 5),
        (5, None, 10),
        (99, None, 15),
        (4, CornerQuality.GOOD, 5),
        (4, CornerQuality.EXCELLENT, 10),
        (7, CornerQuality.POOR, 5),
        (0, CornerQuality.POOR, 5),
        (None, None, 10),
        (None, CornerQuality.EXCELLENT, 15),
    ],
)
def test_the_rating_and_the_trainer_decide_success(rating, trainer, highest):
    asked = checks.Tactic(Tactic.INSIDE, rating, trainer)
    succeeds = [roll for roll in D20S if ruled(asked, roll).outcome.carried_out]
    assert succeeds == list(range(1, highest + 1))


@pytest.mark.parametrize(
    ("roll", "against", "outcome"),
    [
        (20, None, (False, False, RoundModifier(**COST))),
        (20, Tactic.OUTSIDE, (False, False, RoundModifier(**COST))),
        (1, None, (True, False, RoundModifier(**COST, **GAIN))),
        (1, Tactic.NONE, (True, False, RoundModifier(**COST, **GAIN))),
        (1, Tactic.KNOCKOUT, (True, False, RoundModifier(**COST, **GAIN))),
        (1, Tactic.OUTSIDE, (True, True, RoundModifier(**COST, **GAIN)._replace(control=3))),
    ],
)
def test_costs_always_apply_and_gains_and_answers_on_success(roll, against, outcome):
    assert ruled(checks.Tactic(Tactic.INSIDE, 5, None, against), roll).outcome == outcome


@pytest.mark.parametrize(
    ("situation", "roll", "tactic"),
    [
        (Situation.LEVEL, 10, Tactic.NONE),
        (Situation.LEVEL, 11, Tactic.INSIDE),
        (Situation.HURT, 1, Tactic.COVER_UP),
        (Situation.BEATEN, 20, Tactic.KNOCKOUT),
    ],
)
def test_the_plan_follows_the_situation_and_leads_to_a_tactic_check(situation, roll, tactic):
    ruling = ruled(checks.ComputerPlan(situation), roll)
    assert ruling.outcome.tactic is tactic
    assert len(ruling.follow_ups) == (tactic is not Tactic.NONE)


@pytest.mark.parametrize(
    ("kind", "inputs", "field"),
    [
        ("tactic", {}, "tactic"),
        ("tactic", {"tactic": "TACTIC_NONE"}, "tactic"),
        ("tactic", {"tactic": "TACTIC_COMPUTER"}, "tactic"),
        ("tactic", {"tactic": "TACTIC_INSIDE", "rating": -1}, "rating"),
        ("tactic", {"tactic": "TACTIC_INSIDE", "opponent_tactic": 6}, "opponent_tactic"),
        ("computer_plan", {}, "situation"),
    ],
)
def test_a_faulty_input_is_named(stub, kind, inputs, field):
    (result,) = results(stub, [check("revised", kind, d20(1), **inputs)])
    assert f"{kind}.{field}" in result.error.message
