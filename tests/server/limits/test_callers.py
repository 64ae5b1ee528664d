"""The limits on what one caller may hold: a key's simulations, streams, connections and bytes."""

import threading
import time
from contextlib import ExitStack
from functools import partial

import pytest

from load.harness import requests
from load.harness.watching import IN_FLIGHT, RUNNING
from load.harness.wire import connect, path_of
from tests.server.limits.trial import PATIENCE_SECONDS, capped_trial
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_server.settings import Limits
from titlebout_server.speedups.wire import embed

pytestmark = pytest.mark.slow

_KEYS = ("the-greedy-caller", "the-modest-caller")
_GREEDY, _MODEST = ((("x-api-key", key),) for key in _KEYS)
_LIMITS = Limits(
    max_simulations_per_key=1, max_streams=8, max_connections=5, max_bytes_in_flight=12_000_000
)
_A_MOMENT = 0.5


@pytest.fixture(scope="module")
def keyed():
    with capped_trial(_LIMITS, _KEYS) as started:
        started.server.wait_for("bouts ready")
        yield started


@pytest.fixture
def trial(keyed):
    yield keyed
    assert keyed.reaches(IN_FLIGHT, 0)
    # The server counts a closed connection a little longer.
    time.sleep(_A_MOMENT)


def test_the_simulations_of_one_key(trial):
    fight, limit = trial.bouts.SimulateMatchup, "max_simulations_per_key"
    long = fight.future(requests.matchup(trial.limits.max_bouts), metadata=_GREEDY)
    trial.reaches(RUNNING, 1)
    small = partial(fight, requests.matchup(10), timeout=PATIENCE_SECONDS)
    trial.refused(limit, 1, "a second", partial(small, metadata=_GREEDY))
    trial.answered(limit, "another key's", lambda: small(metadata=_MODEST).matchup.bouts)
    long.cancel()


def test_the_streams_of_one_connection(trial):
    """This limit refuses nothing: a client keeps further calls back."""
    may_send, allowed = threading.Event(), trial.limits.max_streams

    def late():
        may_send.wait(PATIENCE_SECONDS)
        yield b""

    rpc = trial.channel.stream_unary(path_of("ListEditions"))
    calls = [rpc.future(late(), metadata=_GREEDY) for _ in range(allowed + 1)]
    is_held = trial.reaches(IN_FLIGHT, allowed) and not may_send.wait(_A_MOMENT)
    is_held &= trial.server.metric(IN_FLIGHT) == allowed
    may_send.set()
    claim = f"max_streams: {allowed} calls were let in, and one more after them"
    assert is_held and all(each.result() for each in calls), claim


def test_the_bytes_in_flight(trial):
    limit, allowed = "max_bytes_in_flight", trial.limits.max_bytes_in_flight
    fight = partial(trial.bouts.SimulateMatchup.future, timeout=PATIENCE_SECONDS)
    endless, small = requests.matchup(trial.limits.max_bouts), requests.matchup(10)
    # A field that the server does not know, of over a sixth of the room.
    for request in (endless, small):
        request.MergeFromString(embed(999, bytes(allowed // 6 + 1)))
    trial.answered(limit, "one large request", fight(small, metadata=_MODEST).result)
    long = fight(endless, metadata=_GREEDY)
    trial.reaches(RUNNING, 1)
    with connect(trial.server.address) as channel:
        second = BoutServiceStub(channel).SimulateMatchup.future(small, metadata=_MODEST)
        trial.refused(limit, allowed, "two, in over a third of the room", second.result)
    long.cancel()


def test_connections(trial):
    allowed, answered = trial.limits.max_connections, 1
    with ExitStack() as held:
        for _ in range(allowed):
            channel = held.enter_context(connect(trial.server.address))
            rpc = channel.unary_unary(path_of("ListEditions"))
            answered += not rpc.future(b"", metadata=_GREEDY, timeout=PATIENCE_SECONDS).exception()
    assert answered == allowed, (
        f"max_connections: {answered} of one more than {allowed} were served"
    )
