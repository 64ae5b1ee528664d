from itertools import product

import pytest

from tests.engine.checks.asking import (
    CORRECTED,
    D20S,
    FLAGGED,
    REFEREES,
    RNS,
    assert_outcomes,
    both_editions,
    cells,
    check,
    column,
    d20,
    fighter,
    follow_ups,
    marked,
    referee,
    resolve,
    rn,
    sent_back,
    span,
)
from tests.engine.checks.sheets import corner_changes

# Rolls, points, severity, kind, place, side, then effects. A dash is left open.
INJURIES = {
    "revised": """
        1-31  0 -     NONE     -         -
        32    1 MINOR CUT      CHEEK     RIGHT
        33    1 MINOR CUT      CHEEK     LEFT
        34    1 MINOR CUT      FOREHEAD  -
        35    3 MAJOR CUT      FOREHEAD  -     cf=-1
        36    2 MINOR CUT      NOSE      -
        37    1 MINOR CUT      LIP       -     endurance_per_round=-1
        38-39 1 MINOR CUT      MOUTH     -     endurance_per_round=-2
        40-42 1 MINOR SWELLING UNDER_EYE RIGHT cut_rating=1
        43-45 1 MINOR CUT      UNDER_EYE RIGHT cut_rating=1
        46-48 1 MINOR SWELLING UNDER_EYE LEFT  cut_rating=1
        49-51 1 MINOR CUT      UNDER_EYE LEFT  cut_rating=1
        52-54 2 MINOR SWELLING OVER_EYE  RIGHT defense=1
        55-57 2 MINOR CUT      OVER_EYE  RIGHT defense=1 punches_landed=-1
        58-60 2 MINOR SWELLING OVER_EYE  LEFT  defense=1
        61-63 2 MINOR CUT      OVER_EYE  LEFT  defense=1 punches_landed=-1
        64-65 3 MAJOR SWELLING UNDER_EYE RIGHT defense=2 punches_landed=-2 cut_rating=1
        66-67 3 MAJOR CUT      UNDER_EYE RIGHT cut_rating=1
        68-69 3 MAJOR SWELLING UNDER_EYE LEFT  defense=2 punches_landed=-2 cut_rating=1
        70-71 3 MAJOR CUT      UNDER_EYE LEFT  cut_rating=1
        72-73 4 MAJOR SWELLING OVER_EYE  RIGHT cf=-1 defense=2 punches_landed=-2
        74-75 5 MAJOR CUT      OVER_EYE  RIGHT cf=-1 defense=3 punches_landed=-3
        76-77 4 MAJOR SWELLING OVER_EYE  LEFT  cf=-1 defense=2 punches_landed=-2
        78-79 5 MAJOR CUT      OVER_EYE  LEFT  cf=-1 defense=3 punches_landed=-3
        80    6 MAJOR -        OVER_EYE  -     cf=-2 defense=4 punches_landed=-4""",
    "classic": """
        1-56  0 -     NONE     -         -
        57    1 MINOR CUT      CHEEK     RIGHT
        58    1 MINOR CUT      CHEEK     LEFT
        59    1 MINOR CUT      NOSE      -
        60    1 MINOR CUT      LIP       -
        61    1 MINOR CUT      FOREHEAD  -
        62-63 2 MAJOR CUT      FOREHEAD  -     cf=-1
        64    1 MINOR CUT      MOUTH     -     endurance_per_round=-1
        65    1 MINOR SWELLING UNDER_EYE LEFT  cut_rating=1
        66    1 MINOR SWELLING UNDER_EYE RIGHT cut_rating=1
        67    1 MINOR CUT      UNDER_EYE LEFT
        68    1 MINOR CUT      UNDER_EYE RIGHT
        69    2 MAJOR SWELLING UNDER_EYE LEFT  defense=2 punches_landed=-2
        70    2 MAJOR SWELLING UNDER_EYE RIGHT defense=2 punches_landed=-2
        71    2 MAJOR CUT      UNDER_EYE LEFT  opponent_cf=1
        72    2 MAJOR CUT      UNDER_EYE RIGHT opponent_cf=1
        73    3 MINOR SWELLING OVER_EYE  RIGHT defense=2
        74    3 MINOR SWELLING OVER_EYE  LEFT  defense=2
        75    3 MINOR CUT      OVER_EYE  LEFT  defense=2 punches_landed=-2
        76    3 MINOR CUT      OVER_EYE  RIGHT defense=2 punches_landed=-2
        77    3 MAJOR SWELLING OVER_EYE  LEFT  cf=-1 defense=2 punches_landed=-2
        78    3 MAJOR SWELLING OVER_EYE  RIGHT cf=-1 defense=2 punches_landed=-2
        79    4 MAJOR CUT      OVER_EYE  RIGHT cf=-1 defense=2 punches_landed=-2
        80    4 MAJOR CUT      OVER_EYE  LEFT  cf=-1 defense=2 punches_landed=-2""",
}
CALLS_DOCTOR_UP_TO = {"STRICT": 14, "NORMAL": 10, "LENIENT": 7, "VERY_LENIENT": 5}


def injuries(edition):
    bands, rows = [], []
    for line in INJURIES[edition].strip().splitlines():
        band, points, *words = line.split()
        named = zip(("severity", "kind", "place", "side"), words[:4], strict=True)
        effects = {name: int(amount) for name, amount in (word.split("=") for word in words[4:])}
        described = {name: word for name, word in named if word != "-"}
        bands.append(band)
        rows.append({"cut_points": int(points), "effects": effects, **described})
    return column(" ".join(bands), rows)


def test_revised_cuts(stub):
    rows = injuries("revised")
    forehead = rows.pop(35)
    cases = [(check("revised", "cut", rn(roll)), row) for roll, row in rows.items()]
    cases += [
        (check("revised", "cut", rn(35), d20(cause)), forehead | {"head_butt": cause >= 14})
        for cause in D20S
    ]
    assert_outcomes(stub, cases)


def test_classic_cuts(stub):
    cases = (
        (check("classic", "cut", rn(roll)), row | {"head_butt": roll == 63})
        for roll, row in injuries("classic").items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_cut_inspection(stub, edition):
    always_call = {
        "revised": {"10-15": (), "16-20": REFEREES},
        "classic": {"10-15": ("STRICT", "NORMAL"), "16-20": ("STRICT", "NORMAL", "LENIENT")},
    }[edition]
    cases = []

    def expect(action, name, points, *cards):
        asked = check(edition, "cut_inspection", *cards, cut_points=points, referee=referee(name))
        cases.append((asked, {"action": action}))

    for name, top in CALLS_DOCTOR_UP_TO.items():
        for points in (*range(10), 21, 22, 999):
            expect("CONTINUE" if points < 10 else "STOP", name, points)
        for band, callers in always_call.items():
            for points in span(band):
                if name in callers:
                    expect("CALL_DOCTOR", name, points)
                    continue
                for roll in D20S:
                    expect("CALL_DOCTOR" if roll <= top else "CONTINUE", name, points, d20(roll))
    assert_outcomes(stub, cases)


@both_editions
def test_doctor_call(stub, edition):
    cases = (
        (
            check(edition, "doctor_call", d20(roll), referee=referee(name)),
            {"calls_doctor": roll <= top},
        )
        for (name, top), roll in product(CALLS_DOCTOR_UP_TO.items(), D20S)
    )
    assert_outcomes(stub, cases)


@both_editions
def test_doctor(stub, edition):
    printed = {
        "CAUTIOUS": "1-8 9-13 14-20",
        "BALANCED": "1-11 12-16 17-20",
        "PERMISSIVE": "1-15 16-18 19-20",
    }
    cases = (
        (
            check(edition, "doctor", d20(roll), reputation=f"DOCTOR_REPUTATION_{name}"),
            {"decision": decision},
        )
        for name, bands in printed.items()
        for roll, decision in column(bands, ("CONTINUE", "ONE_MORE_ROUND", "STOP"), D20S).items()
    )
    assert_outcomes(stub, cases)


def corner(edition, quality, roll, points=7):
    quality = f"CORNER_QUALITY_{quality}"
    return check(edition, "corner", rn(roll), quality=quality, cut_points=points)


@both_editions
@pytest.mark.parametrize("points", [0, 2, 7])
def test_corner(stub, edition, points):
    cases = (
        (
            corner(edition, quality, roll, points),
            {"change": change, "cut_points": max(0, points + change)},
        )
        for quality, changes in corner_changes(edition).items()
        for roll, change in changes.items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_corner_errata(stub, edition):
    checks = {key: corner(edition, *key) for key in product(corner_changes(edition), RNS)}
    assert cells("GOOD", "61") <= marked(stub, FLAGGED, checks) <= cells("GOOD", "21-77")
    corrected = marked(stub, CORRECTED, checks)
    if edition == "revised":
        assert cells("GOOD", "78-79") <= corrected <= cells("GOOD", "61-80")
    else:
        assert corrected == set()


@both_editions
def test_condition(stub, edition):
    printed = {
        "0-1": "1-75 76-78 79 80",
        "2-3": "1-70 71-76 77-78 79-80",
        "4-10": "1-65 66-74 75-77 78-80",
    }
    tolls = ({}, {"cf": -1}, {"cf": -1, "defense": 2}, {"cf": -1, "defense": 2, "lasting": True})
    cases = [
        (check(edition, "condition", rn(roll), fighter=fighter(ko=ko)), toll)
        for ratings, bands in printed.items()
        for ko, (roll, toll) in product(span(ratings), column(bands, tolls).items())
    ]
    card = fighter(ko=0) | {"fatigued_ratings": {"ko": 4}}
    cases.append((check(edition, "condition", rn(75), fighter=card), tolls[0]))
    cases.append((check(edition, "condition", rn(75), fighter=card, fatigued=True), tolls[2]))
    assert_outcomes(stub, cases)


@pytest.mark.parametrize(("edition", "points"), [("revised", 6), ("classic", 4)])
def test_a_cut_leads_to_an_inspection_of_the_new_total(stub, edition, points):
    asked = check(edition, "cut", rn(80), earlier_cut_points=12, referee=referee("LENIENT"))
    follow_up = follow_ups(resolve(stub, asked))["cut_inspection"]
    expected = check(edition, "cut_inspection", cut_points=12 + points, referee=referee("LENIENT"))
    assert (follow_up.edition, follow_up.cut_inspection) == (edition, expected.cut_inspection)
    assert sent_back(stub, follow_up) == {"action": "CALL_DOCTOR"}


@both_editions
def test_the_inspection_after_the_highest_total_can_be_sent_back(stub, edition):
    asked = check(edition, "cut", rn(80), earlier_cut_points=999, referee=referee("NORMAL"))
    follow_up = follow_ups(resolve(stub, asked))["cut_inspection"]
    assert sent_back(stub, follow_up) == {"action": "STOP"}


@both_editions
def test_no_injury_leads_to_nothing(stub, edition):
    assert not resolve(stub, check(edition, "cut", rn(1), earlier_cut_points=12)).follow_ups


@both_editions
@pytest.mark.parametrize(
    ("kind", "inputs"), [("doctor_call", {}), ("cut_inspection", {"cut_points": 12})]
)
def test_the_doctor_follows_only_when_called(stub, edition, kind, inputs):
    called, waved_on = (
        resolve(stub, check(edition, kind, d20(roll), referee=referee("LENIENT"), **inputs))
        for roll in (7, 8)
    )
    assert follow_ups(called).keys() == {"doctor"}
    assert called.follow_ups[0].edition == edition
    assert not waved_on.follow_ups
