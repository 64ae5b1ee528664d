"""The limits on what one caller may hold: a key's simulations, streams, connections and bytes."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from load.drills.drill import Drill
from load.drills.edges import requests
from load.drills.edges.memory import capped_server
from load.drills.edges.trial import PATIENCE_SECONDS, Trial
from load.drills.programs.watching import IN_FLIGHT, RUNNING
from load.harness.wire import connect, path_of
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_server.settings import Limits
from titlebout_server.speedups.wire import embed

_KEYS = ("the-greedy-caller", "the-modest-caller")
_GREEDY, _MODEST = ((("x-api-key", key),) for key in _KEYS)
_LIMITS = Limits(
    max_simulations_per_key=1, max_streams=8, max_connections=5, max_bytes_in_flight=12_000_000
)
_A_MOMENT = 0.5


def run(drill: Drill, tried: set[str]) -> None:
    with capped_server(drill, _LIMITS, _KEYS) as server, connect(server.address) as channel:
        server.wait_for("bouts ready")
        trial = Trial(drill, server, channel, _LIMITS, tried)
        for case in (_simulations, _streams, _connections, _bytes):
            case(trial)
            trial.reaches(IN_FLIGHT, 0)
            time.sleep(_A_MOMENT)


def _simulations(trial: Trial) -> None:
    fight, limit = trial.bouts.SimulateMatchup, "max_simulations_per_key"
    long = fight.future(requests.matchup(trial.limits.max_bouts), metadata=_GREEDY)
    trial.reaches(RUNNING, 1)
    small = partial(fight, requests.matchup(10), timeout=PATIENCE_SECONDS)
    trial.refused(limit, 1, "a second", partial(small, metadata=_GREEDY))
    trial.answered(limit, "another key's", lambda: small(metadata=_MODEST).matchup.bouts)
    long.cancel()


def _streams(trial: Trial) -> None:
    """This limit refuses nothing: a client keeps further calls back."""
    may_send, allowed = threading.Event(), trial.limits.max_streams

    def late() -> Iterator[bytes]:
        may_send.wait(PATIENCE_SECONDS)
        yield b""

    rpc: Any = trial.channel.stream_unary(path_of("ListEditions"))
    calls = [rpc.future(late(), metadata=_GREEDY) for _ in range(allowed + 1)]
    is_held = trial.reaches(IN_FLIGHT, allowed) and not may_send.wait(_A_MOMENT)
    is_held &= trial.server.metric(IN_FLIGHT) == allowed
    may_send.set()
    trial.tried.add("max_streams")
    claim = f"max_streams: {allowed} calls were let in, and one more after them"
    trial.drill.require(is_held and all(each.result() for each in calls), claim)


def _bytes(trial: Trial) -> None:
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


def _connections(trial: Trial) -> None:
    allowed, answered = trial.limits.max_connections, 1
    with ExitStack() as held:
        for _ in range(allowed):
            channel = held.enter_context(connect(trial.server.address))
            rpc: Any = channel.unary_unary(path_of("ListEditions"))
            answered += not rpc.future(b"", metadata=_GREEDY, timeout=PATIENCE_SECONDS).exception()
    trial.tried.add("max_connections")
    trial.drill.require(
        answered == allowed, f"max_connections: {answered} of one more than {allowed} were served"
    )
