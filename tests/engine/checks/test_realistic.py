"""The realistic edition's three checks, and the stoppage rating, over the wire."""

from itertools import product

import pytest

from tests.engine.checks.asking import (
    D20S,
    READING,
    RNS,
    assert_outcomes,
    check,
    d20,
    every_edition,
    fighter,
    follow_ups,
    referee,
    resolve,
    results,
    rn,
    rulings,
)
from tests.engine.checks.examples import EXAMPLES

# The highest rn that stops the bout, by signs of distress.
STOPS = (0, 4, 10, 20, 32, 48, 64)
FORM = [-2] * 2 + [-1] * 4 + [0] * 8 + [1] * 4 + [2] * 2


@every_edition
def test_the_signs_of_distress_are_added_up(stub, edition):
    cases = [(check(edition, "distress", earlier_punches=0), {})]
    names = ("earlier_punches", "times_down", "fatigued", "killer_instinct")
    for signs in list(product((0, 1, 2, 5, 999), (0, 1, 3), *[(False, True)] * 2))[1:]:
        inputs, highest = dict(zip(names, signs, strict=True)), STOPS[min(sum(signs), 6)]
        cases += [
            (check(edition, "distress", rn(roll), **inputs), {"stopped": roll <= highest})
            for roll in (1, highest, highest + 1, 80)
        ]
    assert_outcomes(stub, cases)


@every_edition
def test_a_corner_retires_on_1_to_8_after_a_round_lost_by_10(stub, edition):
    cases = [(check(edition, "retirement", lost_by=margin), {}) for margin in (0, 9)]
    cases += [
        (check(edition, "retirement", rn(roll), lost_by=margin), {"retires": roll <= 8})
        for roll, margin in product(RNS, (10, 999))
    ]
    assert_outcomes(stub, cases)


@every_edition
@pytest.mark.parametrize("swing", [None, 1, 2, 3])
def test_form_adds_to_control_and_twice_to_punches_landed(stub, edition, swing):
    asked = [check(edition, "form", d20(roll), swing=swing) for roll in D20S]
    found = [ruling.form.modifier for ruling in rulings(stub, asked)]
    changes = [change * (swing or 1) for change in FORM]
    assert found == [type(found[0])(control=n, punches_landed=2 * n) for n in changes]


@every_edition
@pytest.mark.parametrize("kind", ["distress", "retirement", "form"])
def test_the_rulings_say_that_the_chart_is_ours(stub, edition, kind):
    (step,) = resolve(stub, check(edition, kind, rn(1) | d20(1), **EXAMPLES[kind])).steps
    assert step.borrowed_from == ("" if edition == "realistic" else "realistic")
    assert (READING, "A chart of our own") in [(each.kind, each.used) for each in step.errata]


@every_edition
def test_a_knockdown_leads_to_distress_only_where_the_pack_uses_it(stub, edition):
    asked = [check(edition, "knockdown", d20(roll), **EXAMPLES["knockdown"]) for roll in (1, 15)]
    solid, trouble = rulings(stub, asked)
    assert trouble.knockdown.killer_instinct
    assert "distress" not in follow_ups(solid)
    assert ("distress" in follow_ups(trouble)) == (edition == "realistic")


def test_a_stoppage_in_distress_leads_to_its_time(stub):
    asked = [check("realistic", "distress", rn(roll), earlier_punches=1) for roll in (4, 5)]
    assert [list(follow_ups(each)) for each in rulings(stub, asked)] == [["stoppage_time"], []]


@every_edition
@pytest.mark.parametrize(
    ("rating", "more"), [("EARLY", -3), ("NORMAL", 0), ("LATE", 3), ("VERY_LATE", 5)]
)
def test_the_stoppage_rating_moves_all_three_limits(stub, edition, rating, more):
    official = {"stoppage": f"REFEREE_STOPPAGE_{rating}"}
    for *earlier, last in ([30], [24, 26], [20, 20, 20]):
        asked = [
            check(edition, "technical_knockout", points_against=[*earlier, n], referee=official)
            for n in (0, last + more - 1, last + more)
        ]
        found = rulings(stub, asked)
        assert [each.technical_knockout.stopped for each in found] == [False, False, True]
        assert [each.steps[-1].row for each in found] == ["goes_on", "goes_on", "stopped"]


def test_a_trait_s_modifier_shifts_the_foul_roll(stub):
    inputs = {"fighter": fighter(foul="FOUL_RATING_C"), "referee": referee("NORMAL")}
    shifted, plain = (
        rulings(
            stub,
            [
                check("revised", "foul", rn(roll - by), trait_modifier=by, **inputs)
                for roll in range(1, 71)
            ],
        )
        for by in (-10, 0)
    )
    assert [each.foul for each in shifted] == [each.foul for each in plain]


@pytest.mark.parametrize(
    ("kind", "inputs", "field"),
    [
        ("distress", {}, "earlier_punches"),
        ("distress", {"earlier_punches": 1, "times_down": -1}, "times_down"),
        ("retirement", {}, "lost_by"),
        ("form", {"swing": 0}, "swing"),
        ("form", {"swing": 4}, "swing"),
        ("foul", EXAMPLES["foul"] | {"trait_modifier": 81}, "trait_modifier"),
        (
            "technical_knockout",
            {"points_against": [1], "referee": {"stoppage": 9}},
            "referee.stoppage",
        ),
    ],
)
def test_a_faulty_input_is_named(stub, kind, inputs, field):
    (result,) = results(stub, [check("realistic", kind, rn(1) | d20(1), **inputs)])
    assert f"{kind}.{field}" in result.error.message
