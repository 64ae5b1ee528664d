"""Each limit at and one past it, both at its default and when set through the environment."""

import grpc
import pytest

from tests.engine.checks.asking import check, d20, fighter, referee, results, rn
from tests.server.calling import EXHAUSTED, INVALID, refusal
from titlebout.v1 import adjudication_pb2 as api

MIB = 2**20
LIMITS = {
    "default": {"max_batch": 1000, "max_lookups": 10**6, "max_message_bytes": 4 * MIB, "text": 200},
    "strict": {"max_batch": 5, "max_lookups": 30, "max_message_bytes": 2000, "text": 40},
}


@pytest.fixture(params=LIMITS)
def limited(request, stub, strict):
    return (strict.stub if request.param == "strict" else stub), LIMITS[request.param]


def assert_names_limit(refused, limit, allowed):
    assert (refused.code, refused.info.reason) == (EXHAUSTED, "LIMIT_EXCEEDED")
    assert (refused.info.metadata["limit"], refused.info.metadata["allowed"]) == (
        limit,
        str(allowed),
    )


def test_batch_size(limited):
    stub, limits = limited
    most, asked = limits["max_batch"], check("revised", "cut", rn(1))
    assert len(stub.ResolveBatch(api.ResolveBatchRequest(checks=[asked] * most)).results) == most
    too_many = api.ResolveBatchRequest(checks=[asked] * (most + 1))
    assert_names_limit(refusal(stub.ResolveBatch, too_many), "max_batch", most)


def test_look_ups(limited):
    stub, limits = limited
    most = limits["max_lookups"]
    request = api.LookUpRequest(chart="corner", columns=bytes(most), rolls=b"\x50" * most)
    assert stub.LookUp(request).rows == b"\x04" * most
    too_many = api.LookUpRequest(chart="cuts", rolls=b"\x01" * (most + 1))
    assert_names_limit(refusal(stub.LookUp, too_many), "max_lookups", most)


def batch_of_size(size):
    request = api.ResolveBatchRequest(checks=[check("x" * (size - 100), "cut")])
    request.checks[0].edition += "x" * (size - request.ByteSize())
    assert request.ByteSize() == size
    return request


def test_message_size(limited):
    stub, limits = limited
    most = limits["max_message_bytes"]
    assert len(stub.ResolveBatch(batch_of_size(most)).results) == 1
    too_big = batch_of_size(most + 1)
    assert_names_limit(refusal(stub.ResolveBatch, too_big), "max_message_bytes", most)


def test_a_message_far_past_the_limit_is_refused_too(strict):
    with pytest.raises(grpc.RpcError) as caught:
        strict.stub.ResolveBatch(batch_of_size(10_000))
    assert caught.value.code() == EXHAUSTED


@pytest.mark.parametrize("letter", ["x", "é"])
def test_text_length(limited, letter):
    stub, limits = limited

    def named(length):
        text = letter * length
        card = fighter(foul=1) | {"name": text, "nickname": text, "traits": ["", text]}
        card["short_name"] = text
        asked = check("revised", "foul", rn(1), fighter=card, referee=referee("NORMAL"))
        return api.ResolveRequest(check=asked)

    assert stub.Resolve(named(limits["text"])).ruling.HasField("foul")
    refused = refusal(stub.Resolve, named(limits["text"] + 1))
    fields = [
        f"check.foul.fighter.{name}" for name in ("name", "nickname", "short_name", "traits[1]")
    ]
    assert (refused.code, refused.faults) == (INVALID, dict.fromkeys(fields, "TEXT_TOO_LONG"))
    assert str(limits["text"]) in refused.message


def test_a_full_batch_of_whole_cards_fits_a_default_client(stub):
    card = fighter(kd1=9, ko=1, kp=5) | {"name": "n" * 200, "nickname": "n" * 200}
    asked = check("classic", "knockdown", d20(20), fighter=card, puncher=card)
    assert all(each.ruling.follow_ups for each in results(stub, [asked] * 1000))


def test_a_reply_that_would_pass_4_mib_is_refused_by_name(stub):
    """Follow-ups repeat the fighters, so a request that fits can ask for a reply that does not."""
    card = fighter(kd1=9, ko=1, kp=5) | {"name": "🥊" * 200, "traits": ["🥊" * 145] * 2}
    asked = check("classic", "knockdown", d20(20), fighter=card, puncher=card)
    request = api.ResolveBatchRequest(checks=[asked] * 1000)
    assert request.ByteSize() < 4 * MIB
    assert_names_limit(refusal(stub.ResolveBatch, request), "max_reply_bytes", 4 * MIB - 1)


def test_a_full_batch_of_long_errors_fits_a_default_client(stub):
    asked = check("🥊" * 200, "technical_knockout", points_against=[-(2**31)] * 21)
    assert all(len(each.error.violations) == 20 for each in results(stub, [asked] * 1000))


def test_number_of_traits(stub):
    at_most, too_many = results(
        stub,
        (
            check("revised", "foul_type", rn(1), fighter={"style": 1, "traits": ["x"] * count})
            for count in (50, 51)
        ),
    )
    assert at_most.HasField("ruling")
    assert (too_many.error.field, too_many.error.reason) == (
        "foul_type.fighter.traits",
        "WRONG_LENGTH",
    )
