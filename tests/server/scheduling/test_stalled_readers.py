"""A stream that is not read holds no slot, and its reader is told when it is ended."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice

import grpc
import pytest

from load.harness.callers import ConnectJson, Grpc, Refused
from load.harness.examples import ENDLESS_MATCHUP, ENDLESS_TOURNAMENT, PAIR, Examples
from load.harness.launch import running_server
from load.harness.relay import Relay
from load.harness.watching import IN_FLIGHT, RUNNING, WAITING
from tests.waiting import eventually
from titlebout_server import Limits, Services
from titlebout_server.transports.grpc import common as grpc_common

pytestmark = pytest.mark.slow

SMALL_WINDOW = [("grpc.http2.bdp_probe", 0)]
EXAMPLES = Examples()
ENDLESS = EXAMPLES.unanswered("RunTournament", tournament=ENDLESS_TOURNAMENT)
MATCHUP = EXAMPLES.unanswered("SimulateMatchup", **PAIR, bouts=10)


@pytest.fixture(scope="module")
def impatient():
    flags = ("--max-simulations", "1", "--max-stall-seconds", "0.2")
    with running_server(*flags, bouts=True) as started:
        yield started


@contextmanager
def over_grpc(address):
    with grpc.insecure_channel(address, SMALL_WINDOW) as channel:
        yield Grpc(channel)


@contextmanager
def threaded_host(**limits):
    services = Services(Limits(max_simulations=1, **limits))
    host = grpc.server(ThreadPoolExecutor(4), options=services.grpc_options)
    services.add_to(host)
    port = host.add_insecure_port("127.0.0.1:0")
    host.start()
    try:
        yield f"127.0.0.1:{port}", services.metrics.get_sample_value
    finally:
        host.stop(None)


def begun(caller, example=ENDLESS):
    next(call := example.start(caller))
    return call


def ending_of(call):
    with pytest.raises(Refused) as ended:
        list(call)
    return ended.value


def assert_another_simulation_runs(caller):
    (reply,) = MATCHUP.start(caller)
    assert caller.decode(MATCHUP.method, reply).matchup.bouts == 10


@pytest.mark.parametrize("transport", ["grpc", "http"])
def test_a_stalled_reader_is_told_of_the_limit(impatient, transport):
    with over_grpc(impatient.address) as caller:
        caller = caller if transport == "grpc" else ConnectJson(impatient.http_address)
        call = begun(caller)
        assert_another_simulation_runs(caller)
        eventually(lambda: impatient.metric(IN_FLIGHT) == 0)
        ending = ending_of(call)
    assert (ending.code, ending.limit) == ("RESOURCE_EXHAUSTED", "max_stall_seconds")


def test_a_threaded_host_cancels_a_stalled_stream():
    with threaded_host(max_stall_seconds=0.2) as (address, gauge), over_grpc(address) as caller:
        call = begun(caller)
        assert_another_simulation_runs(caller)
        eventually(lambda: gauge(IN_FLIGHT) == 0)
        assert ending_of(call).code == "CANCELLED"


def test_slow_readers_hold_no_slot_and_go_on_when_read(server):
    with over_grpc(server.address) as caller, ExitStack() as cleanup:
        calls = [begun(caller), begun(ConnectJson(server.http_address))]
        for call in calls:
            cleanup.callback(call.cancel)
        eventually(lambda: [server.metric(g) for g in (RUNNING, WAITING, IN_FLIGHT)] == [0, 0, 2])
        assert_another_simulation_runs(caller)
        assert len(list(islice(calls[0], 10))) == 10
    eventually(lambda: server.metric(IN_FLIGHT) == 0)


def test_one_slow_reader_too_many_ends_the_one_unread_for_longest():
    limits = {"max_waiting": 0, "max_slow_readers": 1}
    with threaded_host(**limits) as (address, gauge), over_grpc(address) as caller:
        calls = []
        for _ in range(2):
            calls.append(begun(caller))
            eventually(lambda: (gauge(RUNNING), gauge(IN_FLIGHT)) == (0, 1))
        assert_another_simulation_runs(caller)
        assert ending_of(calls[0]).code == "CANCELLED"
        assert len(list(islice(calls[1], 10))) == 10


def test_a_peer_that_vanishes_loses_its_slot(monkeypatch):
    monkeypatch.setattr(grpc_common, "_PING_AFTER_MS", 100)
    monkeypatch.setattr(grpc_common, "_PING_ANSWER_MS", 500)
    endless = EXAMPLES.unanswered("SimulateMatchup", **ENDLESS_MATCHUP, threads=1)
    with (
        threaded_host() as (address, gauge),
        Relay(address) as relay,
        over_grpc(relay.address) as caller,
    ):
        call = endless.start(caller)
        eventually(lambda: gauge(RUNNING) == 1)
        relay.fall_silent()
        eventually(lambda: gauge(IN_FLIGHT) == 0)
        assert gauge("titlebout_calls_total", {"method": "SimulateMatchup", "code": "CANCELLED"})
        call.cancel()
