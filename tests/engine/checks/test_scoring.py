from itertools import permutations, product

import pytest

from tests.engine.checks.asking import (
    CORRECTED,
    assert_outcomes,
    both_editions,
    check,
    judge,
    marked,
    span,
)

LEANS = ("HIGH_SCORER", "LOW_SCORER", "EVEN")
# The high scorer's and the low scorer's points, for each lean where the row says CHECK.
CHART = {
    "0": [(10, 10)],
    "1-6": [(10, 9), (9, 10), (10, 10)],
    "7-15": [(10, 9)],
    "16-18": [(10, 8), (10, 9), (10, 9)],
    "19-27": [(10, 8)],
    "28-40": [(10, 7)],
    "990": [(10, 7)],
}
OPPOSITE = {"RED": "BLUE", "BLUE": "RED", "EVEN": "EVEN"}


def both_ways(edition, cards, points, scores, winner, down=(None, None), lost=(None, None)):
    """A round as given, red first, and again with the corners swapped."""
    for (one, other), taker in ((("red", "blue"), winner), (("blue", "red"), OPPOSITE[winner])):
        inputs = {}
        for name, pair in (("points", points), ("times_down", down), ("deductions", lost)):
            inputs[f"{one}_{name}"], inputs[f"{other}_{name}"] = pair
        expected = {one: scores[0], other: scores[1], "round_winner": taker}
        yield check(edition, "round_score", *cards, **inputs), expected


@both_editions
@pytest.mark.parametrize("down", [(None, None), (2, 2)], ids=["upright", "equal knockdowns"])
def test_scoring_chart(stub, edition, down):
    cases = []
    for band, choices in CHART.items():
        for lead, (lean, scores) in product(span(band), zip(LEANS, choices, strict=False)):
            cards = [judge(lean)] if len(choices) > 1 else []
            winner = "RED" if lead else "EVEN"
            cases += both_ways(edition, cards, (9 + lead, 9), scores, winner, down)
    assert_outcomes(stub, cases)


@both_editions
def test_knockdowns_and_deductions(stub, edition):
    high, low, even = LEANS
    # Lean; then red's and blue's points, times down, deductions and scores; the round's winner.
    rounds = [
        # The fighter floored less wins by one more than the difference, up to four.
        (even, (10, 10), (0, 1), (0, 0), (10, 8), "RED"),
        (low, (12, 10), (0, 1), (0, 0), (10, 8), "RED"),
        (high, (10, 12), (0, 1), (0, 0), (10, 8), "RED"),
        (high, (20, 10), (1, 2), (0, 0), (10, 8), "RED"),
        (high, (20, 10), (0, 2), (0, 0), (10, 7), "RED"),
        (high, (20, 10), (0, 3), (0, 0), (10, 6), "RED"),
        (high, (20, 10), (0, 4), (0, 0), (10, 6), "RED"),
        (high, (20, 10), (0, 99), (0, 0), (10, 6), "RED"),
        # The chart's margin counts only if it is his and wider.
        (low, (27, 10), (0, 1), (0, 0), (10, 8), "RED"),
        (high, (37, 10), (0, 1), (0, 0), (10, 8), "RED"),
        (high, (38, 10), (0, 1), (0, 0), (10, 7), "RED"),
        (high, (38, 10), (0, 3), (0, 0), (10, 6), "RED"),
        # A lead of 13 outweighs one knockdown, but not two.
        (high, (22, 10), (1, 0), (0, 0), (8, 10), "BLUE"),
        (high, (23, 10), (1, 0), (0, 0), (10, 9), "RED"),
        (high, (27, 10), (2, 1), (0, 0), (10, 9), "RED"),
        (high, (50, 10), (1, 0), (0, 0), (10, 9), "RED"),
        (high, (50, 10), (2, 0), (0, 0), (7, 10), "BLUE"),
        # Deductions come off last, and cost the round unless the other lost as many.
        (high, (10, 10), (0, 0), (1, 0), (9, 10), "BLUE"),
        (high, (10, 10), (0, 0), (1, 1), (9, 9), "EVEN"),
        (high, (20, 10), (0, 0), (1, 0), (9, 9), "BLUE"),
        (high, (20, 10), (0, 0), (0, 2), (10, 7), "RED"),
        (high, (20, 10), (0, 0), (2, 2), (8, 7), "RED"),
        (high, (20, 10), (0, 0), (2, 1), (8, 8), "BLUE"),
        (low, (12, 10), (0, 0), (1, 1), (8, 9), "RED"),
        (high, (50, 10), (0, 0), (1, 0), (9, 7), "BLUE"),
        (high, (20, 10), (0, 2), (1, 0), (9, 7), "BLUE"),
        (high, (20, 10), (0, 3), (0, 1), (10, 5), "RED"),
        (high, (23, 10), (1, 0), (1, 1), (9, 8), "RED"),
    ]
    cases = []
    for lean, points, down, lost, scores, winner in rounds:
        cases += both_ways(edition, [judge(lean)], points, scores, winner, down, lost)
    assert_outcomes(stub, cases, spare_cards=True)


@pytest.mark.parametrize(
    ("edition", "must", "may"),
    [
        ("revised", set(product(span("19-27"), LEANS)), span("19-27")),
        (
            "classic",
            {*product(span("1-6"), ["EVEN"]), *product(span("16-18"), LEANS[1:])},
            [*span("1-6"), *span("16-18")],
        ),
    ],
)
def test_scoring_errata(stub, edition, must, may):
    checks = {
        (lead, lean): check(edition, "round_score", judge(lean), red_points=lead, blue_points=0)
        for lead, lean in product(range(31), LEANS)
    }
    assert must <= marked(stub, CORRECTED, checks) <= set(product(may, LEANS))


@both_editions
def test_decision(stub, edition):
    totals = {"R": (115, 114), "B": (0, 999), "E": (0, 0)}
    verdicts = {
        "RRR": ("RED", "UNANIMOUS_DECISION"),
        "RRB": ("RED", "SPLIT_DECISION"),
        "RRE": ("RED", "MAJORITY_DECISION"),
        "BBB": ("BLUE", "UNANIMOUS_DECISION"),
        "BBR": ("BLUE", "SPLIT_DECISION"),
        "BBE": ("BLUE", "MAJORITY_DECISION"),
        "EEE": ("EVEN", "UNANIMOUS_DRAW"),
        "RBE": ("EVEN", "SPLIT_DRAW"),
        "EER": ("EVEN", "MAJORITY_DRAW"),
        "EEB": ("EVEN", "MAJORITY_DRAW"),
    }
    cases = []
    for votes, (winner, verdict) in verdicts.items():
        for order in permutations(totals[vote] for vote in votes):
            scorecards = [{"red": red, "blue": blue} for red, blue in order]
            asked = check(edition, "decision", scorecards=scorecards)
            cases.append((asked, {"winner": winner, "verdict": verdict}))
    assert_outcomes(stub, cases)


@both_editions
def test_control_factors(stub, edition):
    # The sheet has no rows in which the higher number is 10.
    printed = {(higher, higher - gap) for higher in (12, 11, 9, 8, 7, 6) for gap in (0, 1, 2)}
    cases = []
    for red, blue in product(range(1, 21), repeat=2):
        expected = {
            "red": max(1, min(10, 10 + red - blue)),
            "blue": max(1, min(10, 10 + blue - red)),
            "extrapolated": not {(red, blue), (blue, red)} & printed,
        }
        cases.append((check(edition, "control_factors", red=red, blue=blue), expected))
    assert_outcomes(stub, cases)
