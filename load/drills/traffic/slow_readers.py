"""More streams than the server allows go unread, on every transport, and one peer vanishes."""

import time
from collections import Counter, deque
from collections.abc import Sequence
from itertools import cycle, islice

import psutil

from load.drills.drill import Drill
from load.drills.programs.relay import Relay
from load.drills.programs.watching import (
    IN_FLIGHT,
    RUNNING,
    WAITING,
    comes_true,
    is_idle,
    megabytes,
)
from load.drills.traffic.callers import Call, Caller, Grpc, Refused, callers_of
from load.drills.traffic.examples import ENDLESS_TOURNAMENT, PAIR, Example, Examples
from load.harness.launch import Server, running_server
from load.harness.proof import require
from load.harness.wire import connect
from titlebout_server.settings import Limits

# So long that only the other limits can end a stream.
STALL_SECONDS = 600
STILL_SECONDS = 0.2
MOST_MEGABYTES_EACH = 20
# Replies that a reader takes when it comes back.
SIP = 10
# Far more than the buffers on the way can hold.
MOST_BUFFERED_REPLIES = 2_000


def run(drill: Drill, examples: Examples) -> None:
    allowed, extra = drill.size((Limits.max_slow_readers, 9), (2, 1))
    flags = (f"--max-slow-readers={allowed}", f"--max-stall-seconds={STALL_SECONDS}")
    endless = examples.unanswered("RunTournament", tournament=ENDLESS_TOURNAMENT)
    matchup = examples.of("SimulateMatchup", **PAIR, bouts=1_000, seed=1)
    drill.note(f"{allowed + extra} streams go unread, and {allowed} may")
    with running_server(*flags, bouts=True) as server, callers_of(server) as callers:
        before = megabytes(server)
        calls = []
        for caller in islice(cycle(callers), allowed + extra):
            calls.append(_stalled(server, endless, caller))
            if len(calls) == 1:
                threads_with_one = _threads(server)
        kept, busy = server.metric(IN_FLIGHT), server.metric(RUNNING) + server.metric(WAITING)
        claim = f"{kept:.0f} are kept, and {busy:.0f} of those run or wait"
        drill.require((kept, busy) == (allowed, 0), claim)
        threads = _threads(server)
        claim = f"the server has {threads} threads, and had {threads_with_one} with one of them"
        drill.aim(threads <= threads_with_one + Limits.max_simulations, claim)
        each = (megabytes(server) - before) / allowed
        drill.aim(each <= MOST_MEGABYTES_EACH, f"each holds {each:.1f} MB")
        _judge_others(drill, matchup, callers)
        endings = Counter(_limit_that_ended(call) for call in calls[:extra])
        claim = f"those unread for longest are told of their limit: {dict(endings)}"
        drill.require(endings == {"max_slow_readers": extra}, claim)
        sipped = sum(len(list(islice(call, SIP))) == SIP for call in calls[extra:])
        drill.require(sipped == allowed, f"the other {sipped} go on when they are read")
        for call in calls:
            call.cancel()
        drill.require(comes_true(lambda: is_idle(server)), "nothing is left in flight")
        if not drill.short:
            _vanish(drill, server, endless)


def _stalled(server: Server, endless: Example, caller: Caller) -> Call:
    def is_still() -> bool:
        fought = server.metric("titlebout_bouts_total")
        time.sleep(STILL_SECONDS)
        return not server.metric(RUNNING) and server.metric("titlebout_bouts_total") == fought

    next(call := endless.start(caller))
    require(comes_true(is_still), f"An unread stream over {caller.name} kept running")
    return call


def _threads(server: Server) -> int:
    return psutil.Process(server.process.pid).num_threads()


def _judge_others(drill: Drill, matchup: Example, callers: Sequence[Caller]) -> None:
    began = time.perf_counter()
    right = sum(matchup.is_answered_by(caller, matchup.send(caller)) for caller in callers)
    each = (time.perf_counter() - began) / len(callers)
    claim = f"{right} of {len(callers)} other simulations succeed, in {each * 1000:.0f} ms each"
    drill.require(right == len(callers), claim)


def _limit_that_ended(call: Call) -> str:
    try:
        deque(islice(call, MOST_BUFFERED_REPLIES), maxlen=0)
    except Refused as refused:
        return refused.limit
    return "not ended"


def _vanish(drill: Drill, server: Server, endless: Example) -> None:
    with Relay(server.address) as relay, connect(relay.address) as channel:
        call = _stalled(server, endless, Grpc(channel))
        relay.fall_silent()
        began = time.monotonic()
        noticed = comes_true(lambda: is_idle(server))
        claim = f"a gRPC peer that vanishes is dropped after {time.monotonic() - began:.0f} s"
        drill.require(noticed, claim)
        call.cancel()
