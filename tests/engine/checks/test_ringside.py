from itertools import product

from tests.engine.checks.asking import (
    CORRECTED,
    REFEREES,
    RNS,
    assert_outcomes,
    both_editions,
    cells,
    check,
    column,
    marked,
    referee,
    rn,
)
from tests.engine.checks.sheets import CLINCH_CARDS

MISTAKES = [
    {"error": "NONE"},
    {"error": "MISSES_FLASH_KNOCKDOWN", "once": True, "points": 0},
    {"error": "CALLS_SLIP_KNOCKDOWN", "once": True, "points": 4},
    {"error": "MISSES_FOULS", "acts_as": "VERY_LENIENT"},
    {"error": "FAVORS_NAMED_FIGHTER"},
    {"error": "IGNORES_LOW_BLOWS"},
    {"error": "LOVES_SPOTLIGHT", "endurance": 2, "killer_instinct_cards": -1},
    {"error": "ENDS_ROUND_EARLY", "once": True, "round_cards": -5},
    {"error": "ENDS_ROUND_LATE", "once": True, "round_cards": 5},
]
MISTAKE_BANDS = {
    "EXCELLENT": "1-75 76 77 78-80 - - - - -",
    "VERY_GOOD": "1-72 73-74 75-76 77-80 - - - - -",
    "GOOD": "1-64 65-67 68-70 71-73 74-75 76 77-78 79 80",
    "AVERAGE": "1-56 57-60 61-64 65-68 69-71 72-75 76-78 79 80",
    "BELOW_AVERAGE": "1-48 49-56 57-61 62-66 67-71 72-76 77-78 79 80",
}
REFEREE_DRAWS = {
    "CUTS": column("1-16 17-56 57-68 69-80", REFEREES[::-1]),
    "FOULS": column("1-12 13-20 21-65 66-80", REFEREES),
}


def clinch(edition, name, roll):
    return check(edition, "clinch", rn(roll), referee=referee(name))


def select_referee(edition, purpose, roll):
    return check(edition, "select_referee", rn(roll), purpose=f"REFEREE_PURPOSE_{purpose}")


@both_editions
def test_clinch(stub, edition):
    cases = (
        (clinch(edition, name, roll), {"cards_removed": cards})
        for name, removed in CLINCH_CARDS.items()
        for roll, cards in removed.items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_referee_error(stub, edition):
    cases = []
    for quality, bands in MISTAKE_BANDS.items():
        official = {"quality": f"REFEREE_QUALITY_{quality}"}
        for roll, mistake in column(bands, MISTAKES).items():
            cases.append((check(edition, "referee_error", rn(roll), referee=official), mistake))
    assert_outcomes(stub, cases)


@both_editions
def test_select_referee(stub, edition):
    cases = (
        (select_referee(edition, purpose, roll), {"type": name})
        for purpose, draws in REFEREE_DRAWS.items()
        for roll, name in draws.items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_select_doctor(stub, edition):
    draws = column("1-20 21-70 71-80", ("CAUTIOUS", "BALANCED", "PERMISSIVE"))
    cases = (
        (check(edition, "select_doctor", rn(roll)), {"reputation": name})
        for roll, name in draws.items()
    )
    assert_outcomes(stub, cases)


@both_editions
def test_the_renamed_clinch_column_shows_its_erratum(stub, edition):
    checks = {key: clinch(edition, *key) for key in product(REFEREES, RNS)}
    assert marked(stub, CORRECTED, checks) == cells("STRICT", "1-80")


def test_referee_selection_erratum(stub):
    revised, classic = (
        {key: select_referee(edition, *key) for key in product(REFEREE_DRAWS, RNS)}
        for edition in ("revised", "classic")
    )
    assert cells("FOULS", "11-12") <= marked(stub, CORRECTED, revised) <= cells("FOULS", "1-20")
    assert marked(stub, CORRECTED, classic) == set()
