from itertools import product

import pytest

from tests.engine.checks.asking import (
    CORRECTED,
    FLAGGED,
    REFEREES,
    RNS,
    assert_outcomes,
    both_editions,
    cells,
    check,
    column,
    fighter,
    follow_ups,
    marked,
    outcome,
    referee,
    resolve,
    rn,
    rulings,
    sent_back,
)

RATINGS = "ABCDE"
# No foul and five cautions; seven warnings; seven deductions.
REVISED_BANDS = {
    "A": "- 1-50 51-60 61-62 63 64-66  67 68 69 70 71 72 73  74 75 76 77 78 79 80",
    "B": "1-45 46-55 56-57 58 59-63 64-65  66 67 68 69 70 71 72  73 74 75 76 77 78 79-80",
    "C": "1-40 41-50 51-52 53 54-58 59-62  63-64 65 66 67-68 69 70 71  72 73 74 75 76 77 78-80",
    "D": """1-35 36-45 46-47 48 49-53 54-57  58-61 62-63 64-65 66-67 68 69 70
            71 72 73 74 75 76 77-80""",
    "E": """1-30 31-40 41-42 43 44-48 49-52  53-58 59-61 62-63 64-66 67 68 69
            70 71 72 73 74 75 76-80""",
}
WARNED = "LOW_BLOW HEAD_BUTT RABBIT_PUNCH PUSHING_HEAD_DOWN ELBOW LACING HITTING_ON_BREAK"
DEDUCTED = "LOW_BLOW HEAD_BUTT RABBIT_PUNCH HOLDING_AND_HITTING ELBOW HITTING_ON_BREAK SHOULDER"
REVISED_CALLS = [
    {"call": "NO_FOUL"},
    *[{"call": "CAUTION"}] * 5,
    *({"call": "WARNING", "kind": kind} for kind in WARNED.split()),
    *({"call": "DEDUCTION", "kind": kind} for kind in DEDUCTED.split()),
]
CLASSIC_BANDS = {
    "A": "1-66 67-76 77-80",
    "B": "1-64 65-75 76-80",
    "C": "1-62 63-74 75-80",
    "D": "1-60 61-73 74-80",
    "E": "1-62 63-72 73-80",
}
CLASSIC_CALLS = [{"call": call} for call in ("CAUTION", "WARNING", "DEDUCTION")]
CALLS = {
    "revised": {rating: column(bands, REVISED_CALLS) for rating, bands in REVISED_BANDS.items()},
    "classic": {rating: column(bands, CLASSIC_CALLS) for rating, bands in CLASSIC_BANDS.items()},
}
REFEREE_MODIFIERS = {"revised": (-10, -5, 0, 5), "classic": (-3, -2, 0, 2)}
ERA_MODIFIERS = {1000: -10, 1944: -10, 1945: -10, 1946: -5, 1958: -5, 1959: 0, 1970: 0, None: 0}
ALLOWANCES = dict(zip(REFEREES, (5, 4, 3, 2), strict=True))


def foul(edition, rating, roll, name="NORMAL", traits=(), **inputs):
    card = fighter(foul=f"FOUL_RATING_{rating}") | {"traits": traits}
    return check(edition, "foul", rn(roll), fighter=card, referee=referee(name), **inputs)


def modifiers(ruling):
    (step,) = (step for step in ruling.steps if step.chart == "foul")
    return step, {each.reason: each.amount for each in step.modifiers if each.amount}


@both_editions
def test_foul_chart(stub, edition):
    cases = (
        (foul(edition, rating, roll), call)
        for rating, calls in CALLS[edition].items()
        for roll, call in calls.items()
    )
    assert_outcomes(stub, cases)


def test_gouging_gives_way_to_the_shoulder_in_1970(stub):
    kinds = {1959: "EYE_GOUGING", 1969: "EYE_GOUGING", 1970: "SHOULDER", 9999: "SHOULDER"}
    cases = (
        (foul("revised", rating, 80, year=year), {"call": "DEDUCTION", "kind": kind})
        for rating, (year, kind) in product(RATINGS, kinds.items())
    )
    assert_outcomes(stub, cases)


@both_editions
def test_modifiers_add_up_and_the_sum_is_clamped(stub, edition):
    referees = dict(zip(REFEREES, REFEREE_MODIFIERS[edition], strict=True))
    cases = list(product(referees, ERA_MODIFIERS, ([], ["Anger"]), (2, 3, 9), (1, 62, 80)))
    checks = (
        foul(edition, "D", roll, name, traits, year=year, warnings=warnings)
        for name, year, traits, warnings, roll in cases
    )
    for case, ruling in zip(cases, rulings(stub, checks), strict=True):
        name, year, traits, warnings, roll = case
        added = {
            "referee": referees[name],
            "era": ERA_MODIFIERS[year],
            "anger": 10 * len(traits),
            "warnings": 5 if edition == "classic" and warnings >= 3 else 0,
        }
        modified = min(80, max(1, roll + sum(added.values())))
        call = CALLS[edition]["D"][modified]
        if call.get("kind") == "SHOULDER" and year and year < 1970:
            call = call | {"kind": "EYE_GOUGING"}
        step, shown = modifiers(ruling)
        assert shown == {reason: amount for reason, amount in added.items() if amount}, case
        assert (step.roll, step.modified_roll) == (roll, modified), case
        assert step.band.low <= modified <= step.band.high, case
        assert outcome(ruling) == call, case


@both_editions
def test_anger_is_any_trait_that_starts_with_the_word_and_counts_once(stub, edition):
    angry = [["anger"], ["ANGER issues"], ["Bleeder", "Angered"], ["Anger", "anger"]]
    calm = [[], [""], ["Danger"], ["Angry"], ["No anger"]]
    answers = rulings(stub, (foul(edition, "C", 30, traits=traits) for traits in angry + calm))
    assert [modifiers(each)[1] for each in answers] == [{"anger": 10}] * 4 + [{}] * 5


@both_editions
def test_a_tired_fighter_fouls_on_the_fatigued_column(stub, edition):
    card = fighter(foul="FOUL_RATING_A") | {"fatigued_ratings": {"foul": "FOUL_RATING_E"}}
    inputs = {"fighter": card, "referee": referee("NORMAL")}
    cases = (
        (check(edition, "foul", rn(73), fatigued=tired, **inputs), CALLS[edition][rating][73])
        for tired, rating in ((False, "A"), (True, "E"))
    )
    assert_outcomes(stub, cases)


def disqualification(edition, name, deduction, *cards):
    return check(edition, "disqualification", *cards, referee=referee(name), deduction=deduction)


@both_editions
def test_disqualification(stub, edition):
    lowest = {"revised": (71, 66, 61, 56), "classic": (78, 75, 72, 70)}[edition]
    cases = []
    for (name, allowed), low in zip(ALLOWANCES.items(), lowest, strict=True):
        cases += [(disqualification(edition, name, n), {}) for n in range(1, allowed + 1)]
        cases += [
            (disqualification(edition, name, n, rn(roll)), {"disqualified": roll >= low})
            for n, roll in product((allowed + 1, allowed + 2, 999), RNS)
        ]
    assert_outcomes(stub, cases)


def test_revised_reaction(stub):
    cases = (
        (
            check("revised", "reaction", rn(roll), deduction=point),
            {
                "extra_deduction": point == 3 and roll >= 78,
                "disqualified": point > 3 and roll >= 77,
            },
        )
        for point, roll in product((1, 2, 3, 4, 5, 999), RNS)
    )
    assert_outcomes(stub, cases)


def test_classic_reaction(stub):
    cases = [
        (check("classic", "reaction", rn(roll), deduction=point), {})
        for point, roll in product((1, 4), range(1, 71))
    ]
    cases += [
        (
            check("classic", "reaction", rn(first), rn(second), deduction=1),
            {
                "extra_deduction": first <= 75 and second >= 76,
                "disqualified": first >= 76 and second >= 79,
            },
        )
        for first, second in product(range(71, 81), RNS)
    ]
    assert_outcomes(stub, cases)


def foul_type(edition, style, roll):
    return check(edition, "foul_type", rn(roll), fighter={"style": f"STYLE_{style}"})


@both_editions
def test_foul_type(stub, edition):
    commonest = {"BOXER": "RABBIT_PUNCH", "SLUGGER": "LOW_BLOW", "EITHER": "LOW_BLOW"}
    others = ("HEAD_BUTT", "RABBIT_PUNCH", "ELBOW", "HITTING_ON_BREAK")
    cases = (
        (foul_type(edition, style, roll), {"kind": kind})
        for style, first in commonest.items()
        for roll, kind in column("1-40 41-50 51-60 61-70 71-80", (first, *others)).items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_head_butt(stub, edition):
    cases = []
    for intentional, later, number, leader in product(
        (False, True), (False, True), (1, 4, 5, 100), ("FOULER", "INJURED", "NEITHER")
    ):
        if intentional and not later:
            result, winner = "DISQUALIFICATION", "INJURED"
        elif leader != "NEITHER" and (intentional or number >= 5):
            result, winner = "TECHNICAL_DECISION", leader
        else:
            result, winner = "NO_CONTEST" if intentional else "TECHNICAL_DRAW", "NEITHER"
        inputs = {"intentional": intentional, "stopped_later": later, "round": number}
        asked = check(edition, "head_butt", leader=f"BUTT_PARTY_{leader}", **inputs)
        cases.append((asked, {"result": result, "winner": winner}))
    assert_outcomes(stub, cases)


def test_foul_chart_flags(stub):
    revised, classic = (
        {key: foul(edition, *key) for key in product(RATINGS, RNS)} for edition in CALLS
    )
    assert cells("A", "1-50") <= marked(stub, FLAGGED, revised) <= cells("A", "1-80")
    assert cells("E", "61-62") <= marked(stub, FLAGGED, classic) <= cells("E", "1-80")
    assert marked(stub, CORRECTED, revised) == marked(stub, CORRECTED, classic) == set()


@both_editions
def test_only_1945_shows_the_era_erratum(stub, edition):
    checks = {year: foul(edition, "C", 40, year=year) for year in ERA_MODIFIERS}
    assert marked(stub, CORRECTED, checks) == {1945}


@pytest.mark.parametrize(("edition", "corrected"), [("revised", set()), ("classic", {3, 4})])
def test_the_warnings_erratum_shows_with_its_modifier(stub, edition, corrected):
    checks = {count: foul(edition, "C", 60, warnings=count) for count in range(5)}
    assert marked(stub, CORRECTED, checks) == corrected


def test_disqualification_erratum(stub):
    revised, classic = (
        {
            (name, roll): disqualification(edition, name, 6, rn(roll))
            for name, roll in product(REFEREES, RNS)
        }
        for edition in CALLS
    )
    assert cells("NORMAL", "59-60") <= marked(stub, CORRECTED, revised) <= cells("NORMAL", "1-80")
    assert marked(stub, CORRECTED, classic) == set()


@both_editions
def test_foul_type_flag(stub, edition):
    checks = {key: foul_type(edition, *key) for key in product(("BOXER", "SLUGGER"), RNS)}
    assert marked(stub, FLAGGED, checks) == cells("BOXER", "51-60") | cells("SLUGGER", "51-60")


@both_editions
def test_what_follows_each_call(stub, edition):
    naming = {"foul_type"} if edition == "classic" else set()
    expected = {"WARNING": naming, "DEDUCTION": naming | {"disqualification", "reaction"}}
    for ruling in rulings(stub, (foul(edition, "C", roll) for roll in RNS)):
        called = outcome(ruling)
        injury = {"cut"} if called.get("kind") == "HEAD_BUTT" else set()
        assert follow_ups(ruling).keys() == expected.get(called["call"], set()) | injury
        assert all(each.edition == edition for each in ruling.follow_ups)


def test_a_point_lost_for_protesting_sets_off_no_check(stub):
    ruling = resolve(stub, check("revised", "reaction", rn(80), deduction=3))
    assert ruling.reaction.extra_deduction
    assert not ruling.follow_ups


@both_editions
def test_a_deductions_follow_ups_can_be_sent_straight_back(stub, edition):
    following = follow_ups(resolve(stub, foul(edition, "C", 80, "STRICT", deductions=2)))
    third = disqualification(edition, "STRICT", 3).disqualification
    assert following["disqualification"].disqualification == third
    assert following["reaction"].reaction.deduction == 3
    assert sent_back(stub, following["disqualification"], rn(70)) == {"disqualified": True}
    protest = [rn(78)] if edition == "revised" else [rn(71), rn(76)]
    assert sent_back(stub, following["reaction"], *protest) == {"extra_deduction": True}


def test_the_foul_type_follow_up_carries_the_fighter(stub):
    asked = foul("classic", "C", 70, traits=["Bleeder"])
    asked.foul.fighter.style = "STYLE_SLUGGER"
    follow_up = follow_ups(resolve(stub, asked))["foul_type"]
    assert follow_up.foul_type.fighter == asked.foul.fighter
    assert sent_back(stub, follow_up, rn(1)) == {"kind": "LOW_BLOW"}
