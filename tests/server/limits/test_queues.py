"""The limits on how much runs and waits at once."""

import shutil
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import grpc
import psutil
import pytest
from numba.core.caching import UserProvidedCacheLocator

from load.harness import requests
from load.harness.watching import IN_FLIGHT, RUNNING, WAITING, soon
from tests.server.limits import streams
from tests.server.limits.trial import (
    PATIENCE_SECONDS,
    call,
    capped_trial,
    outcome_of,
)
from tests.sizes import sized
from tests.waiting import eventually
from titlebout_engine.bout.kernel import entry
from titlebout_server.scheduling.executor import _QUICK_THREADS, _QUICK_WAITING
from titlebout_server.settings import Limits

pytestmark = pytest.mark.slow

# gRPC itself turns calls away when about a thousand arrive before the server has seen them.
_SENT_AT_ONCE = 200
_FEW = 10
_BUSY_SHARE = 0.2


# Queues are held full with more work, and for longer, than lowered limits would allow.
_LIMITS = Limits(threads=1, max_streams=2_000, max_slow_readers=sized(Limits.max_slow_readers, 4))


@pytest.fixture
def trial():
    with capped_trial(_LIMITS) as started:
        yield started


@pytest.fixture
def cold_trial(tmp_path):
    with capped_trial(_LIMITS, NUMBA_CACHE_DIR=str(tmp_path)) as started:
        yield started


@contextmanager
def _kernel_held_back(trial, cache):
    """While the child that compiles the kernel is paused, bouts are slow and their queue fills."""
    server = psutil.Process(trial.server.process.pid)
    # Until the child runs its own program, the server is waiting for it too.
    (child,) = eventually(lambda: [c for c in server.children() if c.cmdline() != server.cmdline()])
    child.suspend()
    try:
        yield
        # The child then finds the kernel compiled. How it compiles is tested with the cold start.
        folder = UserProvidedCacheLocator.get_suitable_cache_subpath(entry.__file__)
        shutil.copytree(Path(entry.__cached__).parent, cache / folder, dirs_exist_ok=True)
    finally:
        child.resume()


@pytest.mark.timeout(300)
def test_the_queue_of_single_bouts(cold_trial, tmp_path):
    trial = cold_trial
    request, room = requests.bout(events=True), _QUICK_THREADS + _QUICK_WAITING.allowed
    waiting = []

    def send(count):
        return [call(trial.bouts.SimulateBout.future, request) for _ in range(count)]

    def in_flight():
        return int(trial.server.metric(IN_FLIGHT))

    def overfill():
        """A bout may end at any moment and leave its place, so it takes a few more."""
        extra = send(room - in_flight() + _FEW)
        # A faulty call is refused without a place. By then these are no longer on their way in.
        with suppress(grpc.RpcError):
            trial.bouts.SimulateBout(type(request)(), timeout=PATIENCE_SECONDS)
        soon(lambda: any(each.done() for each in extra))
        next(each for each in extra if each.done()).result()

    with _kernel_held_back(trial, tmp_path):
        while count := min(_SENT_AT_ONCE, room - len(waiting)):
            waiting.extend(send(count))
            soon(lambda: in_flight() == sum(not each.done() for each in waiting))
        trial.refused(*_QUICK_WAITING, f"a few more than {room:,}", overfill)
        assert in_flight() <= room, f"{_QUICK_WAITING.name}: no more were let in"
    trial.answered(
        _QUICK_WAITING.name,
        f"{_QUICK_THREADS} running and {_QUICK_WAITING.allowed:,} waiting",
        lambda: all(each.result().bout.finished for each in waiting),
    )


def test_running_and_waiting_simulations(trial):
    running, room = trial.limits.max_simulations, trial.limits.max_waiting
    fight, small = trial.bouts.SimulateMatchup, requests.matchup(10)
    # Minutes of work each, which is cancelled once the queue has been tried.
    endless = requests.matchup(trial.limits.max_bouts)
    long = [call(fight.future, endless) for _ in range(running)]
    all_run = trial.reaches(RUNNING, running)
    long.append(call(fight.future, endless))
    assert all_run and trial.reaches(WAITING, 1) and trial.server.metric(RUNNING) == running, (
        f"max_simulations: {running} run at once, and one more waits"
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


def test_slow_readers(trial):
    allowed, unread = trial.limits.max_slow_readers, []
    with streams.narrow_stub(trial) as stub:
        for _ in range(allowed):
            unread.append(streams.begun(stub))
            trial.reaches(RUNNING, 0)
        all_stay = trial.reaches(IN_FLIGHT, allowed)
        unread.append(streams.begun(stub))
        assert trial.reaches(IN_FLIGHT, allowed)
        outcomes = [outcome_of(partial(streams.is_whole, each)) for each in unread]
    assert all_stay
    (ended,) = (each for each in outcomes if each is not True)
    trial.refused("max_slow_readers", allowed, "one more", lambda: ended)


def test_threads(trial):
    """This limit refuses nothing: a request for more gets what it allows."""
    allowed, bouts = trial.limits.threads or 1, sized(500_000, 60_000)
    trial.server.wait_for("bouts ready")
    at, busy_at = _fought_on(trial, requests.matchup(bouts, threads=allowed))
    past, busy_past = _fought_on(trial, requests.matchup(bouts, threads=allowed + 1))
    assert at == past and busy_at <= allowed and busy_past <= allowed, (
        f"threads: asking for {allowed} and for one more kept {busy_at} and {busy_past} busy, "
        "with the same answer"
    )


def _fought_on(trial, request):
    """The reply, and how many threads did a good share of the work."""
    server = psutil.Process(trial.server.process.pid)

    def cpu_seconds():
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
