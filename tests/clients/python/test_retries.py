import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from load.harness.launch import running_server
from titlebout import Client, TitleBoutError, checks
from titlebout.v1 import adjudication_pb2 as wire
from titlebout.v1 import adjudication_pb2_grpc as service


class Scripted(service.AdjudicationServiceServicer):
    """Fails with each code of `failures` in turn, then answers."""

    def __init__(self):
        self.failures, self.requests, self.deadlines = [], [], []
        self.may_answer = threading.Event()
        self.may_answer.set()

    def Resolve(self, request, context):
        self.requests.append(request)
        self.deadlines.append(context.time_remaining())
        self.may_answer.wait(10)
        if self.failures:
            context.abort(self.failures.pop(0), "scripted")
        return wire.ResolveResponse(ruling={"sentence": "answered"})

    def ResolveBatch(self, request, context):
        self.requests.append(request)
        if self.failures:
            context.abort(self.failures.pop(0), "scripted")
        megabyte_each = [
            {"ruling": {"sentence": "x" * 2**20, "seed": c.seed}} for c in request.checks
        ]
        return wire.ResolveBatchResponse(results=megabyte_each)


@pytest.fixture
def scripted():
    servicer = Scripted()
    server = grpc.server(ThreadPoolExecutor(2))
    service.add_AdjudicationServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    servicer.may_answer.set()
    server.stop(None).wait()


def test_a_retry_repeats_the_seed_within_the_default_deadline(connect, scripted):
    scripted.failures = [grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED]
    assert connect(scripted.address).cut().sentence == "answered"
    first, second, third = scripted.requests
    assert first == second == third
    assert first.check.HasField("seed")
    assert first.check.seed < 2**53
    assert max(scripted.deadlines) < 11


@pytest.mark.parametrize("options", [{"rn": 5}, {"manual": True}, {"seed": 0}])
def test_no_seed_is_added_where_the_server_would_add_none(connect, scripted, options):
    connect(scripted.address).cut(**options)
    assert scripted.requests[0].check == checks.cut(**options)


@pytest.mark.parametrize(("code", "retry"), [("INTERNAL", True), ("UNAVAILABLE", False)])
def test_other_failures_are_not_retried(connect, scripted, code, retry):
    scripted.failures = [grpc.StatusCode[code]]
    with pytest.raises(TitleBoutError, match=scripted.address) as caught:
        connect(scripted.address, retry=retry).cut()
    assert (caught.value.code, caught.value.reason, len(scripted.requests)) == (code, code, 1)


def test_retries_end_with_the_deadline(connect, scripted):
    scripted.failures = [grpc.StatusCode.UNAVAILABLE] * 100
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address, timeout=0.3).cut()
    assert caught.value.code in ("UNAVAILABLE", "DEADLINE_EXCEEDED")
    assert len(scripted.requests) < 10


def test_a_call_can_have_its_own_deadline(connect, scripted):
    scripted.may_answer.clear()
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address, timeout=60).resolve(checks.cut(), timeout=0.05)
    assert caught.value.code == "DEADLINE_EXCEEDED"


def test_a_batch_shrinks_when_its_reply_is_too_large(connect, scripted):
    results = connect(scripted.address).resolve_batch(checks.cut(seed=n) for n in range(5))
    assert [result.ruling.seed for result in results] == [0, 1, 2, 3, 4]


def test_a_busy_host_gets_the_same_batch_again(connect, scripted):
    scripted.failures = [grpc.StatusCode.RESOURCE_EXHAUSTED] * 2
    results = connect(scripted.address).resolve_batch([checks.cut()] * 2)
    assert all(result.HasField("ruling") for result in results)
    assert [len(request.checks) for request in scripted.requests] == [2, 2, 2]


def test_without_retries_a_busy_host_fails_the_call_and_not_its_items(connect, scripted):
    scripted.failures = [grpc.StatusCode.RESOURCE_EXHAUSTED]
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address, retry=False).resolve_batch([checks.cut()])
    assert caught.value.code == "RESOURCE_EXHAUSTED"


def test_headers_that_are_too_large_fail_the_call_at_once(connect, scripted):
    sent = []

    def headers():
        sent.append({"x-padding": "x" * 20_000})
        return sent[-1]

    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address, headers=headers).resolve_batch([checks.cut()] * 2)
    assert (caught.value.code, len(sent)) == ("RESOURCE_EXHAUSTED", 1)


@pytest.mark.slow
def test_a_call_survives_a_restart():
    with running_server() as first:
        client = Client(first.address, timeout=60)
        before = client.cut(seed=7)
    with client, ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(client.cut, seed=7)
        with running_server("--port", first.address.rpartition(":")[2]):
            assert waiting.result() == before
