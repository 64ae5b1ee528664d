"""A long matchup leaves the server responsive, and stops when nobody waits for it."""

import signal
import time
from contextlib import contextmanager

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_status import rpc_status

from tests.engine.checks.asking import check, resolve, rn
from tests.server.bout_calls import (
    MOST_BOUTS,
    SERVICE,
    bout_server,
    fight,
    matchup_request,
)
from tests.server.calling import EXHAUSTED, PATIENCE_SECONDS
from tests.waiting import eventually

pytestmark = pytest.mark.slow

# How many matchups may run, and how many may wait, by default.
PLACES = 2 + 16
WATCH_SECONDS = 0.2


def fought(server):
    return server.metric("titlebout_bouts_total")


def in_flight(server):
    return server.metric("titlebout_calls_in_flight")


@contextmanager
def long_matchups(server, stub, count=1, timeout=PATIENCE_SECONDS):
    before = fought(server)
    request = matchup_request(MOST_BOUTS)
    calls = [stub.SimulateMatchup.future(request, timeout=timeout) for _ in range(count)]
    try:
        eventually(lambda: fought(server) > before)
        yield calls
    finally:
        for call in calls:
            call.cancel()


def assert_work_stops(server):
    def is_still():
        before = fought(server)
        time.sleep(WATCH_SECONDS)
        return fought(server) == before

    eventually(lambda: in_flight(server) == 0)
    eventually(is_still)


def assert_overloaded(stub):
    with pytest.raises(grpc.RpcError) as caught:
        stub.SimulateMatchup(matchup_request(MOST_BOUTS), timeout=PATIENCE_SECONDS)
    assert caught.value.code() == EXHAUSTED
    info, retry = ErrorInfo(), RetryInfo()
    for detail in rpc_status.from_call(caught.value).details:
        detail.Unpack(info) or detail.Unpack(retry)
    assert info.reason == "OVERLOADED"
    assert retry.retry_delay.ToNanoseconds() > 0


def assert_answers_checks(channel, stub):
    for service in ("", SERVICE):
        reply = HealthStub(channel).Check(HealthCheckRequest(service=service))
        assert reply.status == HealthCheckResponse.SERVING
    assert resolve(stub, check("revised", "cut", rn(80))).cut.cut_points == 6


def test_the_server_answers_during_a_matchup_and_a_cancel_stops_it(
    server, channel, stub, bout_stub
):
    before = fought(server)
    with long_matchups(server, bout_stub) as (call,):
        for _ in range(20):
            assert_answers_checks(channel, stub)
        assert fight(bout_stub).finished
        assert not call.done()
        assert in_flight(server) == 1
    assert_work_stops(server)
    assert fought(server) - before < MOST_BOUTS


def test_a_deadline_stops_a_matchup(server, bout_stub):
    before = fought(server)
    with long_matchups(server, bout_stub, timeout=0.5) as (call,):
        assert call.code() == grpc.StatusCode.DEADLINE_EXCEEDED
        assert_work_stops(server)
    assert fought(server) - before < MOST_BOUTS


def test_overload_is_refused_twice_in_a_row_and_then_passes(server, channel, stub, bout_stub):
    for _ in range(2):
        with long_matchups(server, bout_stub, PLACES) as calls:
            eventually(lambda: in_flight(server) == PLACES)
            assert_overloaded(bout_stub)
            assert_answers_checks(channel, stub)
            assert not any(call.done() for call in calls)
        assert_work_stops(server)
    assert bout_stub.SimulateMatchup(matchup_request(10)).matchup.bouts == 10


def test_a_matchup_gets_its_usual_result_in_slices_between_two_endless_ones(server, bout_stub):
    request = matchup_request(40_000, seed=1)
    alone = bout_stub.SimulateMatchup(request, timeout=PATIENCE_SECONDS)
    with long_matchups(server, bout_stub, 2) as calls:
        eventually(lambda: in_flight(server) == 2)
        assert bout_stub.SimulateMatchup(request, timeout=PATIENCE_SECONDS) == alone
        assert not any(call.done() for call in calls)
    assert_work_stops(server)


def test_sigterm_ends_running_and_waiting_matchups_and_exits_0():
    flags = "--grace-seconds=0.2", "--max-simulations=1", "--max-waiting=1", "--threads=1"
    with bout_server(*flags) as (server, stub), long_matchups(server, stub, 2) as calls:
        eventually(lambda: in_flight(server) == 2)
        assert_overloaded(stub)
        server.process.send_signal(signal.SIGTERM)
        for call in calls:
            assert call.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert len(server.logs()) == len(server.log_path.read_text().splitlines())
