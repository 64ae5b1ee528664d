"""Whatever arrives gets an answer or a clear refusal, and the server goes on serving."""

import grpc
import pytest
from google.protobuf.message import DecodeError
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.engine.checks.asking import EDITIONS, check, resolve, results, rn, seeded
from tests.engine.checks.examples import EXAMPLES
from tests.server.calling import EXHAUSTED, INVALID, PATIENCE_SECONDS, SERVICE, raw, unpack
from tests.server.strategies import any_message
from titlebout.v1 import adjudication_pb2 as api

REQUESTS = {
    f"/{SERVICE}/{method.name}": getattr(api, method.input_type.name)
    for method in api.DESCRIPTOR.services_by_name["AdjudicationService"].methods
} | {
    "/grpc.health.v1.Health/Check": HealthCheckRequest,
    "/grpc.health.v1.Health/Watch": HealthCheckRequest,
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo": ServerReflectionRequest,
}
ITEM_REASONS = {
    "CARD_NEEDED",
    "MISSING_FIELD",
    "OUT_OF_RANGE",
    "TEXT_TOO_LONG",
    "UNKNOWN_EDITION",
    "UNKNOWN_VALUE",
    "WRONG_LENGTH",
}
every_rpc = pytest.mark.parametrize("path", REQUESTS, ids=lambda path: path.rpartition("/")[2])


@pytest.fixture(scope="module", autouse=True)
def still_serving(server, stub):
    yield
    assert resolve(stub, check("revised", "cut", rn(80))).cut.cut_points == 6
    assert "Traceback" not in server.log_path.read_text()


def assert_answered_or_refused(channel, path, payload):
    # On the wire every kind of RPC is a stream each way.
    call = channel.stream_stream(path)(iter([payload]), timeout=PATIENCE_SECONDS)
    try:
        next(call, None)
    except grpc.RpcError as error:
        if path.startswith(f"/{SERVICE}/"):
            refused = unpack(error)
            is_mismatch = refused.info.reason == "FINGERPRINT_MISMATCH"
            assert refused.code in (INVALID, EXHAUSTED) or is_mismatch
        else:
            assert error.code() in (INVALID, grpc.StatusCode.NOT_FOUND), error
    finally:
        call.cancel()


@every_rpc
def test_arbitrary_messages(channel, path):
    @settings(max_examples=25)
    @given(any_message(REQUESTS[path]))
    def send(message):
        assert_answered_or_refused(channel, path, message.SerializeToString())

    send()


@every_rpc
@settings(max_examples=20)
@given(payload=st.binary(max_size=40))
@example(payload=b"\xff")
@example(payload=b"\x0a\x02\xc3\x28")  # Not UTF-8.
@example(payload=b"\x0b" * 5000)  # Groups nested without end.
def test_arbitrary_bytes(channel, path, payload):
    assert_answered_or_refused(channel, path, payload)


def test_a_call_that_sends_no_message_does_no_harm(channel):
    # grpc.aio never hands such a unary call to its handler, so its deadline may be what ends it.
    calls = [channel.stream_stream(path)(iter([]), timeout=0.1) for path in REQUESTS]
    codes = {call.code() for call in calls}
    assert codes <= {grpc.StatusCode.OK, INVALID, grpc.StatusCode.DEADLINE_EXCEEDED}


def test_sound_checks_with_one_byte_changed(stub):
    """Most of these parse and nearly make sense, so they get further than random bytes do."""
    checks = []
    for kind, inputs in EXAMPLES.items():
        for edition in EDITIONS:
            sound = seeded(edition, kind, 1, **inputs).SerializeToString()
            for place in range(len(edition) + 2, len(sound)):
                for byte in (0, 1, 11, 81, 127):
                    changed = sound[:place] + bytes([byte]) + sound[place + 1 :]
                    checks += parsed(changed)
    answers = results(stub, checks)
    reasons = {answer.error.reason for answer in answers if not answer.HasField("ruling")}
    assert {"MISSING_FIELD", "OUT_OF_RANGE", "UNKNOWN_VALUE"} <= reasons <= ITEM_REASONS


def parsed(payload):
    try:
        return [api.Check.FromString(payload)]
    except DecodeError:
        return []


def test_a_field_from_a_later_version_is_ignored(stub, channel):
    request = api.ResolveRequest(check=seeded("revised", "cut", 1))
    field_999 = b"\xb8\x3e\x01"
    reply = raw(channel, "Resolve")(request.SerializeToString() + field_999)
    assert api.ResolveResponse.FromString(reply) == stub.Resolve(request)
