"""The limits on how much runs and waits at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import grpc
import psutil

from load.drills.edges import requests, streams
from load.drills.edges.trial import EXHAUSTED, PATIENCE_SECONDS, Trial, call
from load.drills.programs.watching import IN_FLIGHT, RUNNING, WAITING, comes_true
from titlebout_server.scheduling.executor import _QUICK_THREADS, _QUICK_WAITING

# gRPC itself turns calls away when about a thousand arrive before the server has seen them.
_SENT_AT_ONCE = 200
_FEW = 10
_BUSY_SHARE = 0.2


def run(trial: Trial) -> None:
    _single_bouts(trial)
    _simulations(trial)
    _slow_readers(trial)
    _threads(trial)


@contextmanager
def _kernel_held_back(trial: Trial) -> Iterator[None]:
    """While the child that compiles the kernel is paused, bouts are slow and their queue fills."""
    server, deadline = psutil.Process(trial.server.process.pid), time.monotonic() + PATIENCE_SECONDS
    # Until the child runs its own program, the server is waiting for it too.
    while not (children := [c for c in server.children() if c.cmdline() != server.cmdline()]):
        if time.monotonic() > deadline:
            raise RuntimeError("The server started no child to compile its kernel.")
        time.sleep(0.005)
    children[0].suspend()
    try:
        yield
    finally:
        children[0].resume()


def _single_bouts(trial: Trial) -> None:
    request, room = requests.bout(events=True), _QUICK_THREADS + _QUICK_WAITING.allowed
    waiting: list[Any] = []

    def send(count: int) -> list[Any]:
        return [call(trial.bouts.SimulateBout.future, request) for _ in range(count)]

    def in_flight() -> int:
        return int(trial.server.metric(IN_FLIGHT))

    def overfill() -> None:
        """A bout may end at any moment and leave its place, so it takes a few more."""
        extra = send(room - in_flight() + _FEW)
        # A faulty call is refused without a place. By then these are no longer on their way in.
        with suppress(grpc.RpcError):
            trial.bouts.SimulateBout(type(request)(), timeout=PATIENCE_SECONDS)
        comes_true(lambda: any(each.done() for each in extra))
        next(each for each in extra if each.done()).result()

    with _kernel_held_back(trial):
        while count := min(_SENT_AT_ONCE, room - len(waiting)):
            waiting.extend(send(count))
            comes_true(lambda: in_flight() == sum(not each.done() for each in waiting))
        trial.refused(*_QUICK_WAITING, f"a few more than {room:,}", overfill)
        trial.drill.require(in_flight() <= room, f"{_QUICK_WAITING.name}: no more were let in")
    trial.answered(
        _QUICK_WAITING.name,
        f"{_QUICK_THREADS} running and {_QUICK_WAITING.allowed:,} waiting",
        lambda: all(each.result().bout.finished for each in waiting),
    )


def _simulations(trial: Trial) -> None:
    running, room = trial.limits.max_simulations, trial.limits.max_waiting
    fight, small = trial.bouts.SimulateMatchup, requests.matchup(10)
    # Minutes of work each, which is cancelled once the queue has been tried.
    endless = requests.matchup(trial.limits.max_bouts)
    long = [call(fight.future, endless) for _ in range(running)]
    all_run = trial.reaches(RUNNING, running)
    long.append(call(fight.future, endless))
    trial.tried.add("max_simulations")
    trial.drill.require(
        all_run and trial.reaches(WAITING, 1) and trial.server.metric(RUNNING) == running,
        f"max_simulations: {running} run at once, and one more waits",
    )
    long += [call(fight.future, endless) for _ in range(room - 1)]
    trial.reaches(WAITING, room)
    one_more = partial(fight, small, timeout=PATIENCE_SECONDS)
    trial.refused("max_waiting", room, f"one more than {room}", one_more)
    long.pop().cancel()
    trial.reaches(WAITING, room - 1)
    trial.answered("max_waiting", f"the last of {room}", lambda: one_more().matchup.bouts == 10)
    for each in long:
        each.cancel()
    trial.reaches(IN_FLIGHT, 0)


def _slow_readers(trial: Trial) -> None:
    allowed, unread = trial.limits.max_slow_readers, []
    with streams.narrow_stub(trial) as stub:
        for _ in range(allowed):
            unread.append(streams.begun(stub))
            trial.reaches(RUNNING, 0)
        all_stay = trial.reaches(IN_FLIGHT, allowed)
        unread.append(streams.begun(stub))
        _, seconds = trial.timed(lambda: trial.reaches(IN_FLIGHT, allowed))
        outcomes = [trial.timed(partial(streams.is_whole, each))[0] for each in unread]
    whole = outcomes.count(True)
    trial.drill.require(
        all_stay and whole == allowed,
        f"max_slow_readers: {allowed} unread streams were kept, and {whole} were whole when read",
    )
    ended = next((each for each in outcomes if each is not True), None)
    trial.judge_refusal("max_slow_readers", allowed, "one more", ended, seconds, EXHAUSTED)


def _threads(trial: Trial) -> None:
    """This limit refuses nothing: a request for more gets what it allows."""
    allowed, bouts = trial.limits.threads or 1, trial.drill.size(500_000, 60_000)
    at, busy_at = _fought_on(trial, requests.matchup(bouts, threads=allowed))
    past, busy_past = _fought_on(trial, requests.matchup(bouts, threads=allowed + 1))
    trial.tried.add("threads")
    trial.drill.require(
        at == past and busy_at <= allowed and busy_past <= allowed,
        f"threads: asking for {allowed} and for one more kept {busy_at} and {busy_past} busy, "
        "with the same answer",
    )


def _fought_on(trial: Trial, request: object) -> tuple[object, int]:
    """The reply, and how many threads did a good share of the work."""
    server = psutil.Process(trial.server.process.pid)

    def cpu_seconds() -> dict[int, float]:
        return {thread.id: thread.user_time + thread.system_time for thread in server.threads()}

    before, last = cpu_seconds(), cpu_seconds()
    reply = call(trial.bouts.SimulateMatchup.future, request)
    while not reply.done():
        # A thread that has ended is no longer listed.
        last |= cpu_seconds()
        with suppress(grpc.FutureTimeoutError):
            reply.result(0.02)
    used = [seconds - before.get(thread, 0) for thread, seconds in last.items()]
    return reply.result(), sum(seconds > _BUSY_SHARE * sum(used) for seconds in used)
