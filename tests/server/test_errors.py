import pytest

from tests.engine.checks.asking import check, fighter, referee, results, rn, seeded
from tests.engine.checks.examples import EXAMPLES
from tests.server.calling import INVALID, raw, refusal
from titlebout.v1 import adjudication_pb2 as api

# Each number's range, as the contract's comments give it.
RANGES = {
    "knockdown.fighter.ratings.kd1": (0, 10),
    "knockdown.fighter.ratings.kd2": (0, 10),
    "knockdown.fighter.fatigued_ratings.kd1": (0, 10),
    "knockdown.puncher.ratings.kp": (0, 80),
    "knockout.fighter.ratings.ko": (0, 10),
    "condition.fighter.ratings.ko": (0, 10),
    "stoppage_time.card": (1, 100),
    "cut.earlier_cut_points": (0, 999),
    "cut_inspection.cut_points": (0, 999),
    "corner.cut_points": (0, 999),
    "round_score.red_points": (0, 999),
    "round_score.blue_points": (0, 999),
    "round_score.red_times_down": (0, 99),
    "round_score.blue_times_down": (0, 99),
    "round_score.red_deductions": (0, 99),
    "round_score.blue_deductions": (0, 99),
    "control_factors.red": (1, 20),
    "control_factors.blue": (1, 20),
    "foul.year": (1000, 9999),
    "foul.warnings": (0, 999),
    "foul.deductions": (0, 998),
    "disqualification.deduction": (1, 999),
    "reaction.deduction": (1, 999),
    "head_butt.round": (1, 100),
}
ENUMS = [
    "doctor.reputation",
    "corner.quality",
    "clinch.referee.type",
    "referee_error.referee.quality",
    "foul.fighter.ratings.foul",
    "foul_type.fighter.style",
    "head_butt.leader",
    "select_referee.purpose",
]
REQUIRED = [
    *ENUMS,
    "knockdown.fighter.ratings.kd1",
    "knockdown.fighter.ratings.kd2",
    "knockdown.puncher.ratings.kp",
    "knockout.fighter.ratings.ko",
    "knockout.puncher.ratings.kp",
    "condition.fighter.ratings.ko",
    "stoppage_time.card",
    "cut_inspection.cut_points",
    "cut_inspection.referee.type",
    "doctor_call.referee.type",
    "corner.cut_points",
    "round_score.red_points",
    "round_score.blue_points",
    "control_factors.red",
    "control_factors.blue",
    "foul.referee.type",
    "disqualification.referee.type",
    "disqualification.deduction",
    "reaction.deduction",
    "head_butt.round",
]
LONG_TEXTS = ["x" * 100_000, "🥊" * 100_000, "🥊" * 200, "%\n\x00\x1b" * 50]


def changed(path, value):
    """A sound classic check with one field set, or cleared by None."""
    kind, *parents, name = path.split(".")
    asked = seeded("classic", kind, 1, **EXAMPLES[kind])
    if kind == "knockdown":
        asked.knockdown.MergeFrom(
            check("", kind, fighter=fighter(kd2=1), kd2_added=True, fatigued=True).knockdown
        )
    message = asked
    for parent in (kind, *parents):
        message = getattr(message, parent)
    if value is None:
        message.ClearField(name)
    else:
        setattr(message, name, value)
    return asked


def faults(result):
    return [(violation.field, violation.reason) for violation in result.error.violations]


def refused_check(stub, asked, **options):
    return refusal(stub.Resolve, api.ResolveRequest(check=asked), **options)


def test_numbers_are_accepted_to_the_ends_of_their_ranges_and_no_further(stub):
    for path, (low, high) in RANGES.items():
        values = (low, high, low - 1, high + 1, -(2**31), 2**31 - 1)
        answers = results(stub, (changed(path, value) for value in values))
        assert [faults(each) for each in answers] == [[]] * 2 + [[(path, "OUT_OF_RANGE")]] * 4
        assert str(high) in answers[2].error.message, "it should say what is allowed"


def test_an_unknown_enum_number_is_refused(stub):
    for path in ENUMS:
        answers = results(stub, (changed(path, value) for value in (-1, 6, 2**31 - 1)))
        assert [faults(each) for each in answers] == [[(path, "UNKNOWN_VALUE")]] * 3


def test_a_field_that_the_check_reads_is_required(stub):
    answers = results(stub, (changed(path, None) for path in REQUIRED))
    assert [faults(each) for each in answers] == [[(path, "MISSING_FIELD")] for path in REQUIRED]


def test_lists_and_cards_are_checked_item_by_item(stub):
    card = {"red": 1, "blue": 0}
    cases = [
        ("recovery", "counts", [1] * 101, "", "WRONG_LENGTH"),
        ("recovery", "counts", [1, 0], "[1]", "OUT_OF_RANGE"),
        ("recovery", "counts", [10], "[0]", "OUT_OF_RANGE"),
        ("technical_knockout", "points_against", [0] * 101, "", "WRONG_LENGTH"),
        ("technical_knockout", "points_against", [-1, 0, 0, 0], "[0]", "OUT_OF_RANGE"),
        ("decision", "scorecards", [card] * 2, "", "WRONG_LENGTH"),
        ("decision", "scorecards", [card] * 4, "", "WRONG_LENGTH"),
        ("decision", "scorecards", [card, card, {"red": 1}], "[2].blue", "MISSING_FIELD"),
        ("decision", "scorecards", [card | {"red": 1000}, card, card], "[0].red", "OUT_OF_RANGE"),
    ]
    for kind, name, items, suffix, reason in cases:
        (answer,) = results(stub, [seeded("revised", kind, 1, **{name: items})])
        assert faults(answer) == [(f"{kind}.{name}{suffix}", reason)]


@pytest.mark.parametrize(
    ("kind", "number", "value", "reason"),
    [
        ("cut", "rn", 0, "OUT_OF_RANGE"),
        ("cut", "rn", 81, "OUT_OF_RANGE"),
        ("doctor", "d20", -1, "OUT_OF_RANGE"),
        ("doctor", "d20", 21, "OUT_OF_RANGE"),
        ("round_score", "judge", 4, "UNKNOWN_VALUE"),
    ],
)
def test_an_impossible_card_is_refused(stub, kind, number, value, reason):
    refused = refused_check(stub, check("revised", kind, {number: value}, **EXAMPLES[kind]))
    assert refused.faults == {f"check.cards[0].{number}": reason}


def test_every_fault_is_reported_at_once(stub):
    inputs = {"fighter": fighter(foul=9), "referee": {"quality": 1}, "year": 5, "warnings": -1}
    refused = refused_check(stub, check("modern", "foul", rn(1), **inputs))
    assert refused.code == INVALID
    assert refused.faults == {
        "check.edition": "UNKNOWN_EDITION",
        "check.foul.fighter.ratings.foul": "UNKNOWN_VALUE",
        "check.foul.referee.type": "MISSING_FIELD",
        "check.foul.year": "OUT_OF_RANGE",
        "check.foul.warnings": "OUT_OF_RANGE",
    }
    assert refused.info.reason == refused.violations[0].reason
    assert all(violation.description for violation in refused.violations)


def test_an_impossible_card_is_reported_with_the_other_faults(stub):
    refused = refused_check(stub, check("revised", "cut", rn(81), earlier_cut_points=-1))
    assert refused.faults.keys() == {"check.cards[0].rn", "check.cut.earlier_cut_points"}


@pytest.mark.parametrize(("count", "omitted"), [(20, None), (21, "1"), (57, "37")])
def test_faults_past_twenty_are_counted(stub, count, omitted):
    asked = check("revised", "recovery", counts=[0] * count)
    refused, (item,) = refused_check(stub, asked), results(stub, [asked])
    assert list(refused.faults) == [f"check.recovery.counts[{index}]" for index in range(20)]
    assert len(item.error.violations) == 20
    assert refused.info.metadata.get("omitted_faults") == omitted
    assert item.error.metadata.get("omitted_faults") == omitted


@pytest.mark.parametrize("text", LONG_TEXTS, ids=["huge", "huge emoji", "emoji", "controls"])
def test_errors_stay_under_8_kib(stub, text):
    card = {"name": text, "nickname": text, "traits": [text[:201]] * 30, "ratings": {"foul": 9}}
    many = check(text, "foul", *[rn(-(2**31))] * 30, fighter=card)
    long_id = [("x-request-id", "r" * 4000)]
    for refused in (
        refused_check(stub, many, metadata=long_id),
        refusal(stub.GetChart, api.GetChartRequest(chart=text), metadata=long_id),
        refusal(stub.LookUp, api.LookUpRequest(edition=text, chart=text)),
    ):
        assert refused.code == INVALID
        assert refused.size < 8192
        assert refused.message.isprintable()


def test_a_million_bad_rolls_make_a_small_error(stub):
    refused = refusal(stub.LookUp, api.LookUpRequest(chart="cuts", rolls=bytes(1_000_000)))
    assert (refused.code, refused.faults) == (INVALID, {"rolls[0]": "OUT_OF_RANGE"})
    assert "1000000" in refused.message, "it should count the rest"
    assert refused.size < 8192


def test_an_unknown_edition_lists_the_known_ones(stub):
    asked = check("Revised", "cut")
    for field, refused in [
        ("check.edition", refused_check(stub, asked)),
        ("check.edition", refusal(stub.GetOdds, api.GetOddsRequest(check=asked))),
        ("edition", refusal(stub.GetChart, api.GetChartRequest(edition="x", chart="cuts"))),
        ("edition", refusal(stub.LookUp, api.LookUpRequest(edition="x", chart="cuts"))),
    ]:
        assert (refused.code, refused.faults) == (INVALID, {field: "UNKNOWN_EDITION"})
        assert "revised" in refused.message
        assert "classic" in refused.message


def test_a_request_must_name_a_check(stub):
    for request in (api.ResolveRequest(), api.ResolveRequest(check={"seed": 1})):
        refused = refusal(stub.Resolve, request)
        assert (refused.code, refused.info.reason) == (INVALID, "MISSING_FIELD")
        assert refused.violations[0].field.startswith("check")


def test_bytes_that_do_not_parse(channel):
    refused = refusal(raw(channel, "Resolve"), b"\xff")
    assert (refused.code, refused.info.reason) == (INVALID, "MALFORMED_REQUEST")


def test_card_needed_says_which_in_its_error_info(stub):
    refused = refused_check(stub, check("revised", "clinch", referee=referee("NORMAL")))
    assert (refused.code, refused.info.reason) == (INVALID, "CARD_NEEDED")
    assert (refused.info.metadata["chart"], refused.info.metadata["number"]) == ("clinch", "rn")


def test_a_faulty_item_fails_alone(stub):
    before, faulty, after = results(stub, (check("revised", "cut", rn(n)) for n in (32, 99, 80)))
    assert (before.ruling.cut.cut_points, after.ruling.cut.cut_points) == (1, 6)
    assert (faulty.error.field, faulty.error.reason) == ("cards[0].rn", "OUT_OF_RANGE")
    assert not stub.ResolveBatch(api.ResolveBatchRequest()).results
