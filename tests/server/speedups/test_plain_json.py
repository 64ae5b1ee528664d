import json

import pytest
from google.protobuf.json_format import MessageToJson
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.transports.http.samples import GOOD
from titlebout.v1.adjudication_pb2 import ResolveRequest
from titlebout_server.speedups import plain_json
from titlebout_server.transports.http.json_requests import read_strictly


def is_taken_as_strictly(kind, body):
    if (binary := plain_json.to_binary(kind, body)) is not None:
        assert kind.FromString(binary) == kind.FromString(read_strictly(kind, body))
    return binary is not None


@pytest.mark.parametrize("snake_case", [False, True])
def test_real_requests_are_read_alike(snake_case):
    taken = {
        type(each).__name__
        for each in GOOD
        if is_taken_as_strictly(
            type(each), MessageToJson(each, preserving_proto_field_name=snake_case).encode()
        )
    }
    assert {"ResolveRequest", "SimulateBoutRequest", "RunTournamentRequest"} <= taken


ODD = [None, True, 0, 1, -1, 99, 2**31, 2**64 - 1, 2**64, 1.0, 1.5, "", "1", "01", "+1", "1_0"]
ODD += ["1e-400", "\u0661", "true", "\ud800", "DOCTOR_REPUTATION_CAUTIOUS", str(2**64), {}, []]
SCALARS = [json.dumps(each) for value in ODD for each in (value, [value], [[value]])]
PLACES = [
    *(f'"{name}": %s' for name in ("seed", "manual", "edition", "cut", "cards", "x")),
    *(f'"expected{name}": %s' for name in ("Fingerprint", "_fingerprint")),
    '"doctor": {"reputation": %s}',
    '"cards": [{"rn": %s}]',
    '"recovery": {"counts": %s}',
    '"foul": {"fighter": {"traits": %s}}',
]
MEMBERS = [place % value for place in PLACES for value in SCALARS]


def is_taken(*members):
    return is_taken_as_strictly(ResolveRequest, b'{"check": {%s}}' % ", ".join(members).encode())


TAKEN = [member for member in MEMBERS if is_taken(member)]


def test_some_odd_values_are_taken_and_most_are_not():
    assert 0 < len(TAKEN) < len(MEMBERS) / 2


@settings(max_examples=300)
@given(st.lists(st.sampled_from(TAKEN), min_size=2, max_size=3))
def test_members_together_are_taken_only_as_strictly(members):
    is_taken(*members)
