import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.transports.http.calls import json_refusal, send

RESOLVE = "/titlebout.v1.AdjudicationService/Resolve"
BOUT = "/titlebout.v1.BoutService/SimulateBout"


def ruling(server, **check):
    return json.loads(send(server, RESOLVE, json.dumps({"check": check})).body)["ruling"]


@pytest.mark.parametrize("seed", ["0", str(2**64 - 1)])
def test_a_seed_comes_back_as_the_same_string(server, seed):
    assert ruling(server, cut={}, seed=seed)["seed"] == seed


@pytest.mark.parametrize("ten", ["1e1", "1E+1", "10.0", "100e-1", "0.1e2", 1e1])
def test_a_whole_number_may_have_a_fraction_or_an_exponent(server, ten):
    assert ruling(server, cut={}, seed=ten)["seed"] == "10"
    card = ruling(server, selectDoctor={}, cards=[{"rn": ten}])
    assert card == ruling(server, selectDoctor={}, cards=[{"rn": 10}])


@pytest.mark.parametrize(
    "seed", ["1e-1", "1e-400", "1e20", "1e400", "1.00000000000000001", "1e", "1_0", " 1e2", "inf"]
)
def test_a_string_that_is_not_exactly_a_number_in_range_is_refused(server, seed):
    refused = json_refusal(send(server, RESOLVE, json.dumps({"check": {"cut": {}, "seed": seed}})))
    assert refused[1:3] == ("MALFORMED_REQUEST", ["check.seed"])


@pytest.mark.parametrize(
    "number", [2**32 + 1, 1 - 2**32, 2**31, 2**64 + 1, 2.0**32 + 1, "4294967297", "+4294967297"]
)
def test_an_enum_number_outside_32_bits_is_refused(server, number):
    body = json.dumps({"check": {"doctor": {"reputation": number}}})
    refused = json_refusal(send(server, RESOLVE, body))
    assert refused[1:3] == ("UNKNOWN_VALUE", ["check.doctor.reputation"])
    assert str(number) in refused[-1]


def test_a_fraction_is_read_as_it_is_where_a_request_has_one(server):
    def power(share):
        body = json.dumps({"count": 50, "seed": "1", "stoppageShare": share}).encode()
        reply = send(server, "/titlebout.v1.FighterService/GenerateFighters", body)
        return sum(each["ratings"]["kp"] for each in json.loads(reply.body)["fighters"])

    assert power(0) < power(0.4) == power("0.4") < power(0.8)


def test_zeros_are_printed_and_both_spellings_of_a_field_are_read(server):
    for points in ("cutPoints", "cut_points"):
        corner = {"quality": "CORNER_QUALITY_GOOD", points: 0}
        found = ruling(server, corner=corner, cards=[{"rn": 70}])
        assert found["corner"] == {"change": 0, "cutPoints": 0}


def test_a_check_is_ruled_only_under_the_fingerprint_that_it_expects(server):
    fingerprint = ruling(server, cut={})["fingerprint"]
    assert ruling(server, cut={}, expectedFingerprint=fingerprint)["fingerprint"] == fingerprint
    other = {"cut": {}, "edition": "classic", "expectedFingerprint": fingerprint}
    refused = json_refusal(send(server, RESOLVE, json.dumps({"check": other})))
    assert refused[:3] == (
        "FAILED_PRECONDITION",
        "FINGERPRINT_MISMATCH",
        ["check.expected_fingerprint"],
    )


def test_misspelt_fields_are_refused_by_name_with_every_other_fault(server):
    body = {"sede": "7", "options": {"roundz": 3, "scoring": "TEN"}, "orders": [{"round": "x"}]}
    code, reason, fields, _, message = json_refusal(send(server, BOUT, json.dumps(body)))
    assert (code, reason) == ("INVALID_ARGUMENT", "UNKNOWN_FIELD")
    assert fields == ["sede", "options.roundz", "options.scoring", "orders[0].round"]
    assert "did you mean seed?" in message


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 100_000,
        b'{"check":' * 500 + b"1" + b"}" * 500,
        b"[]",
        b"{",
        b"\xff\xfe\xfd",
        b'{"check": {"seed": "1", "seed": "2"}}',
        b'{"check": {"cut": {}, "doctor": {}}}',
        b'{"check": {"edition": "\\ud800"}}',
        b'{"\\ud800": 1}',
        b'{"check": {"seed": ' + b"9" * 5000 + b"}}",
        b'{"check": {"cut": {}, "seed": 1e400}}',
        b'{"check": {"cut": {}, "seed": NaN}}',
        b'{"check": {"cut": {}, "seed": "9007199254740993.0"}}',
        b'{"check": {"doctor": {"reputation": true}}}',
        b'{"check": {"doctor": {"reputation": 1.5}}}',
        b'{"check": {"cut": {}, "expectedFingerprint": "a", "expected_fingerprint": ""}}',
        b'{"check": {"cut": []}}',
        b'{"check": {"cut": {}, "cards": [null]}}',
        # What JavaScript makes of 2^53 + 1 once it has been a number.
        b'{"check": {"cut": {}, "seed": 9.007199254740993e15}}',
    ],
    ids=lambda body: repr(body[:30]),
)
def test_odd_bodies_are_refused_clearly(server, body):
    code, reason, *_ = json_refusal(send(server, RESOLVE, body))
    assert code == "INVALID_ARGUMENT"
    assert reason in ("MALFORMED_REQUEST", "UNKNOWN_FIELD", "UNKNOWN_VALUE")


KEYS = st.sampled_from(["cut", "doctor", "cards", "rn", "judge", "seed", "edition", "reputation"])
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(max_examples=300)
@given(check=DOCUMENTS)
def test_any_json_gets_a_ruling_or_a_refusal(server, check):
    assert send(server, RESOLVE, json.dumps({"check": check})).status in (200, 400)
