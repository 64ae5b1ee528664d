from itertools import product

import pytest

from tests.engine.checks.asking import (
    CORRECTED,
    D20S,
    FLAGGED,
    RNS,
    assert_outcomes,
    both_editions,
    cells,
    check,
    d20,
    fighter,
    follow_ups,
    marked,
    resolve,
    rn,
    rulings,
    sent_back,
)
from tests.engine.checks.sheets import grid
from titlebout.v1.ring_pb2 import Fighter

STANDING = {"4": {"points": 4}, "5": {"points": 5}, "5H": {"points": 5, "keeps_control": True}}
FLOORED = {"points": 6, "knocked_down": True, "killer_instinct": True}
REVISED_LEGEND = STANDING | {
    "5F": {"points": 5, "killer_instinct": True, "min_killer_instinct_cards": 6},
    "K": FLOORED | {"knockout_check": True},
}
RIPPING = {"points": 5, "killer_instinct": True, "adds_kd2": True}
COUNTED = RIPPING | {"knocked_down": True, "knockout_check": True}
CLASSIC_LEGEND = STANDING | {
    "5F": {"points": 5, "killer_instinct": True},
    "K": COUNTED | {"cf_bonus": 1},
}
# The highest second roll that floors the fighter.
REVISED_SECOND_CARD = {"K1-10": 10, "*": 1}
CLASSIC_SECOND_CARD = {"SP": 1, "*": 4}

REVISED_ELAPSED = """
    0:04 0:08 0:12 0:16 0:20 0:24  0:28 0:32 0:36 0:40 0:44 0:48  0:52 0:56 1:00 1:04 1:08 1:12
    1:16 1:20 1:24 1:28 1:32 1:36  1:40 1:44 1:48 1:52 1:56 2:00  2:04 2:07 2:10 2:16 2:19 2:23
    2:26 2:30 2:34 2:37 2:40 2:43  2:44 2:48 2:51 2:54 2:57 3:00"""
CLASSIC_REMAINING = """
    2:50 2:46 2:42 2:38 2:34 2:30 2:26 2:22 2:18 2:14
    2:08 2:04 2:00 1:56 1:52 1:48 1:44 1:42 1:38 1:34
    1:30 1:27 1:24 1:21 1:18 1:14 1:10 1:06 1:03 1:00
    0:56 0:54 0:50 0:49 0:45 0:42 0:38 0:34 0:30 0:27
    0:24 0:21 0:18 0:18 0:18 0:15 0:11 0:08 0:04 0:00"""


def revised_cases():
    """The rating, cards and knockdown outcome of every way through the revised grid."""
    for (rating, roll), cell in grid("revised").items():
        if cell in REVISED_LEGEND:
            yield rating, [d20(roll)], REVISED_LEGEND[cell]
            continue
        for second in D20S:
            falls = second <= REVISED_SECOND_CARD[cell]
            result = FLOORED if falls else {"points": 6, "adds_kd2": True}
            yield rating, [d20(roll), d20(second)], result


def classic_cells():
    """Every classic cell, with a KP on each side of its threshold and at each extreme."""
    for (rating, roll), cell in grid("classic").items():
        threshold = int(cell[1:]) if cell.startswith("n") else 13 - rating
        for kp in (0, threshold - 1, threshold, 80):
            yield rating, roll, cell, kp, kp >= threshold


def test_revised_knockdown_grid(stub):
    cases = (
        (check("revised", "knockdown", *cards, fighter=fighter(kd1=rating)), result)
        for rating, cards, result in revised_cases()
    )
    assert_outcomes(stub, cases)


def test_revised_knockout_grid(stub):
    cases = (
        (
            check("revised", "knockout", *cards, fighter=fighter(ko=rating)),
            {"knocked_out": result.get("knocked_down")},
        )
        for rating, cards, result in revised_cases()
    )
    assert_outcomes(stub, cases)


def test_classic_knockdown_grid(stub):
    cases = []
    for rating, roll, cell, kp, reaches in classic_cells():
        inputs = {"fighter": fighter(kd1=rating), "puncher": fighter(kp=kp)}
        result = CLASSIC_LEGEND.get(cell, COUNTED if reaches else RIPPING)
        if cell not in CLASSIC_SECOND_CARD:
            cases.append((check("classic", "knockdown", d20(roll), **inputs), result))
            continue
        for second in RNS if 0 < kp < 80 else (1, 80):
            asked = check("classic", "knockdown", d20(roll), rn(second), **inputs)
            flash = {"points": 6, "knocked_down": True, "adds_kd2": True}
            cases.append((asked, flash if second <= CLASSIC_SECOND_CARD[cell] else result))
    assert_outcomes(stub, cases)


def test_classic_knockout_grid(stub):
    cases = (
        (
            check("classic", "knockout", d20(roll), fighter=fighter(ko=ko), puncher=fighter(kp=kp)),
            {"knocked_out": cell == "K" or (cell not in CLASSIC_LEGEND and reaches)},
        )
        for ko, roll, cell, kp, reaches in classic_cells()
    )
    assert_outcomes(stub, cases)


def punch(edition, roll, **inputs):
    """A knockdown check with a second card that suits any cell and floors nobody."""
    inputs.setdefault("puncher", fighter(kp=6))
    return check(edition, "knockdown", d20(roll), rn(80) | d20(20), **inputs)


@both_editions
def test_kd2_and_carry_over_move_the_column_up_to_ten(stub, edition):
    checks, columns = [], []
    for kd1, kd2, added, carried in product(range(11), range(11), (False, True), (False, True)):
        card = fighter(kd1=kd1, kd2=kd2)
        checks.append(punch(edition, 13, fighter=card, kd2_added=added, carry_over=carried))
        columns.append(min(10, kd1 + (kd2 + 1 if carried else kd2 if added else 0)))
    unshaken = rulings(stub, (punch(edition, 13, fighter=fighter(kd1=kd1)) for kd1 in columns))
    for rating, ruling, same in zip(columns, rulings(stub, checks), unshaken, strict=True):
        assert ruling.steps[0].column == str(rating)
        assert ruling.knockdown == same.knockdown


@both_editions
@pytest.mark.parametrize(
    ("tired", "fatigued", "rating"),
    [({"kd1": 5}, False, 3), ({"kd1": 5}, True, 7), ({"kd2": 0}, True, 1), ({}, True, 3)],
)
def test_fatigued_ratings_replace_fresh_ones_field_by_field(stub, edition, tired, fatigued, rating):
    card = fighter(kd1=1, kd2=2) | {"fatigued_ratings": tired}
    ruling = resolve(stub, punch(edition, 1, fighter=card, kd2_added=True, fatigued=fatigued))
    assert ruling.steps[0].column == str(rating)


def test_each_fighter_tires_separately(stub):
    struck = fighter(kd1=0, ko=0) | {"fatigued_ratings": {"kd1": 6, "ko": 6}}
    puncher = fighter(kp=7) | {"fatigued_ratings": {"kp": 6}}
    cases = []
    for tired, puncher_tired in product((False, True), repeat=2):
        inputs = {"fighter": struck, "puncher": puncher}
        inputs |= {"fatigued": tired, "puncher_fatigued": puncher_tired}
        result = (RIPPING if puncher_tired else COUNTED) if tired else {"points": 5}
        out = {"knocked_out": tired and not puncher_tired}
        cases.append((check("classic", "knockdown", d20(14), **inputs), result))
        cases.append((check("classic", "knockout", d20(14), **inputs), out))
    assert_outcomes(stub, cases)


@both_editions
def test_recovery(stub, edition):
    carries = {
        "revised": {count: range(1, top + 1) for count, top in enumerate(range(4, 37, 4), 1)},
        "classic": {count: range(low, 81) for count, low in enumerate(range(73, 44, -4), 2)},
    }[edition]
    totals = [[count] for count in carries] + [[1, 1], [2, 3, 4]]
    cases = [
        (
            check(edition, "recovery", rn(roll), counts=counts),
            {"carry_over": roll in carries[sum(counts)]},
        )
        for counts, roll in product(totals, RNS)
    ]
    for counts in ([9, 1], [4, 3, 3], [9] * 100):
        cases.append((check(edition, "recovery", counts=counts), {"carry_over": True}))
    assert_outcomes(stub, cases)


def test_classic_flash_knockdown_never_carries_over_and_reads_no_card(stub):
    assert_outcomes(stub, [(check("classic", "recovery", counts=[1]), {"carry_over": False})])


@both_editions
def test_technical_knockout(stub, edition):
    rounds_that_stop = {
        (0,): 0,
        (29,): 0,
        (30,): 1,
        (999,): 1,
        (20, 29): 0,
        (21, 29): 2,
        (40, 30): 1,
        (49, 0): 0,
        (50, 0): 2,
        (20, 20, 19): 0,
        (20, 20, 20): 3,
        (29, 25, 25): 2,
        (29, 29, 1): 0,
        (999, 0, 0, 0): 0,
        (19,) * 100: 0,
    }
    cases = (
        (
            check(edition, "technical_knockout", points_against=points),
            {"stopped": rounds > 0, "rounds": rounds},
        )
        for points, rounds in rounds_that_stop.items()
    )
    assert_outcomes(stub, cases)


@pytest.mark.parametrize(
    ("edition", "printed", "shown", "rest"),
    [
        ("revised", REVISED_ELAPSED, "elapsed_seconds", "remaining_seconds"),
        ("classic", CLASSIC_REMAINING, "remaining_seconds", "elapsed_seconds"),
    ],
    ids=["revised", "classic"],
)
def test_stoppage_time(stub, edition, printed, shown, rest):
    times = [60 * int(time[0]) + int(time[2:]) for time in printed.split()]
    times += times[-1:] * (100 - len(times))
    cases = (
        (check(edition, "stoppage_time", card=card), {shown: seconds, rest: 180 - seconds})
        for card, seconds in enumerate(times, 1)
    )
    assert_outcomes(stub, cases)


@pytest.mark.parametrize(
    ("edition", "corrected", "flagged"),
    [("revised", {1, 2}, set()), ("classic", {11, 32, 44}, {43, 44, 45})],
)
def test_clock_errata(stub, edition, corrected, flagged):
    checks = {card: check(edition, "stoppage_time", card=card) for card in range(1, 101)}
    assert marked(stub, CORRECTED, checks) == corrected
    assert marked(stub, FLAGGED, checks) == flagged


def test_recovery_erratum(stub):
    checks = {
        (count, roll): check("revised", "recovery", rn(roll), counts=[count])
        for count, roll in product(range(1, 10), RNS)
    }
    assert cells(8, "32") <= marked(stub, CORRECTED, checks) <= cells(8, "1-80")


@both_editions
def test_only_the_classic_k_is_flagged_on_the_grid(stub, edition):
    printed = grid(edition)
    checks = {(kd1, roll): punch(edition, roll, fighter=fighter(kd1=kd1)) for kd1, roll in printed}
    flagged = {key for key, cell in printed.items() if (edition, cell) == ("classic", "K")}
    assert marked(stub, FLAGGED, checks) == flagged
    assert marked(stub, CORRECTED, checks) == set()


@both_editions
def test_a_knockout_follows_exactly_when_the_cell_asks_for_one(stub, edition):
    checks = [punch(edition, roll, fighter=fighter(kd1=kd1)) for kd1, roll in grid(edition)]
    for ruling in rulings(stub, checks):
        assert ("knockout" in follow_ups(ruling)) == ruling.knockdown.knockout_check
        assert ruling.knockdown.knocked_down or not ruling.follow_ups


@both_editions
def test_the_knockout_follow_up_can_be_sent_straight_back(stub, edition):
    struck = Fighter(name="Ada", ratings={"kd1": 9, "ko": 0}, fatigued_ratings={"ko": 10})
    puncher = Fighter(name="Bo", ratings={"kp": 2}, fatigued_ratings={"kp": 1})
    asked = punch(
        edition, 20, fighter=struck, puncher=puncher, fatigued=True, puncher_fatigued=True
    )
    asked.seed = 5
    follow_up = follow_ups(resolve(stub, asked))["knockout"]
    assert follow_up.edition == edition
    assert not follow_up.HasField("seed")
    assert not follow_up.cards
    assert (follow_up.knockout.fighter, follow_up.knockout.puncher) == (struck, puncher)
    assert follow_up.knockout.puncher_fatigued
    assert sent_back(stub, follow_up, d20(13)) == {"knocked_out": True}


def test_follow_ups_never_carry_an_earlier_callers_fighter(stub):
    names = ["Ada", "Bo", "", "Ada"]
    checks = [punch("revised", 20, fighter=fighter(kd1=9) | {"name": name}) for name in names]
    for answers in (rulings(stub, checks), [resolve(stub, asked) for asked in checks]):
        assert [follow_ups(each)["knockout"].knockout.fighter.name for each in answers] == names
