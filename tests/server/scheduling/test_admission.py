"""Who runs, who waits and who is turned away, and that a paused stream holds no thread."""

import asyncio
import os
import sys
import threading
from collections import Counter
from contextlib import suppress
from itertools import groupby

import pytest

from tests.waiting import eventually
from titlebout_engine import Job, Refusal
from titlebout_engine.execution.jobs import in_parallel
from titlebout_server.scheduling.admission import Admission, Limit, State
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane, Needs
from titlebout_server.settings import Limits
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.metrics import Metrics

LONG = Needs(Lane.LONG)


def one_slot(waiting, slow_readers=2):
    counts = Counter()
    limits = Limit("max_waiting", waiting), Limit("max_slow_readers", slow_readers)
    return Admission(1, *limits, lambda state, change: counts.update({state: change})), counts


def lined_up(admission):
    admission.line_up(place := admission.join())
    return place


def set_aside(admission):
    admission.stand_aside(place := lined_up(admission))
    return place


def test_calls_run_in_order_and_one_that_leaves_is_passed_over():
    admission, counts = one_slot(waiting=3)
    first, second, third, fourth = (lined_up(admission) for _ in range(4))
    assert +counts == {State.RUNNING: 1, State.WAITING: 3}
    with pytest.raises(Refusal, match="max_waiting of 3"):
        admission.join()
    admission.leave(second)
    admission.leave(first)
    assert (third.turn.done(), fourth.turn.done()) == (True, False)
    admission.leave(third)
    admission.leave(fourth)
    assert not any(counts.values())


def test_slow_readers_that_come_back_take_no_room_in_the_queue():
    admission, _ = one_slot(waiting=1)
    slow = [set_aside(admission), set_aside(admission)]
    running = lined_up(admission)
    back = [admission.line_up(place) for place in slow]
    newcomer = lined_up(admission)
    admission.leave(running)
    assert [turn.done() for turn in (*back, newcomer.turn)] == [True, False, False]


def test_the_reader_that_has_been_aside_for_longest_is_dismissed():
    admission, _ = one_slot(waiting=0)
    sipping, stalled = set_aside(admission), set_aside(admission)
    admission.line_up(sipping)
    admission.stand_aside(sipping)
    newest = set_aside(admission)
    assert [p.dismissal.done() for p in (sipping, stalled, newest)] == [False, True, False]
    with pytest.raises(Refusal, match="max_slow_readers of 2"):
        admission.line_up(stalled)


def executor_of_one_slot(**limits):
    return Executor(Limits(max_simulations=1, **limits), Metrics(Counters()))


def endless(job):
    while True:
        yield b"reply"


def test_a_reader_that_always_reads_just_in_time_cannot_keep_the_slot():
    async def share():
        executor, read = executor_of_one_slot(), asyncio.Event()

        async def sip(reply):
            read.set()
            await asyncio.sleep(0.02)

        streaming = asyncio.create_task(executor.stream(LONG, endless, sip))
        await read.wait()
        assert await executor.run(LONG, lambda job: "ran") == "ran"
        read.clear()
        await read.wait()
        streaming.cancel()

    asyncio.run(share())


def test_threads_and_the_event_loop_share_one_count_of_slots():
    executor, ran = executor_of_one_slot(), []

    def hold_the_slot(job):
        other = executor.run(LONG, ran.append)
        with pytest.raises(TimeoutError):
            asyncio.run(asyncio.wait_for(other, 0.05))

    executor.run_here(LONG, hold_the_slot, Job())
    assert not ran
    asyncio.run(executor.run(LONG, ran.append))
    assert ran


def test_a_cancelled_call_keeps_its_slot_until_its_thread_has_stopped():
    executor, begun, may_stop = (
        executor_of_one_slot(max_waiting=0),
        threading.Event(),
        threading.Event(),
    )

    def heedless(job):
        begun.set()
        may_stop.wait(20)

    async def cancel():
        call = asyncio.create_task(executor.run(LONG, heedless))
        await asyncio.to_thread(begun.wait)
        call.cancel()
        await asyncio.wait([call])

    def has_room():
        with suppress(Refusal):
            return executor.run_here(LONG, lambda job: True, Job())

    asyncio.run(cancel())
    assert not has_room()
    may_stop.set()
    eventually(has_room)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
def test_a_simulation_s_threads_keep_the_priority_of_the_process():
    def niceness(_):
        return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    work = executor_of_one_slot().run(LONG, lambda job: set(in_parallel(niceness, range(9), 2)))
    assert asyncio.run(work) == {niceness(None)}


@pytest.mark.parametrize(("seconds", "on_the_loop"), [(60, [True]), (-1, [True, False])])
def test_brief_work_is_begun_again_on_a_thread_if_it_takes_long(seconds, on_the_loop, monkeypatch):
    monkeypatch.setattr("titlebout_server.scheduling.executor._BRIEF_SECONDS", seconds)
    loop_thread, attempts = threading.current_thread(), []

    def work(job):
        attempts.append(threading.current_thread() is loop_thread)
        job.advance()

    asyncio.run(executor_of_one_slot().run(Needs(Lane.CHECKS, usually_brief=True), work))
    assert attempts == on_the_loop


def test_long_calls_take_turns_with_one_slot():
    executor, parts, may_stop = executor_of_one_slot(), [], threading.Event()

    def long(name):
        def work(job):
            while not may_stop.wait(0.001):
                job.advance()
                parts.append(name)

        return asyncio.create_task(executor.run(LONG, work))

    async def share():
        calls = [long("first"), long("second")]
        assert await executor.run(LONG, lambda job: "small") == "small"
        await asyncio.to_thread(eventually, lambda: len(list(groupby(parts.copy()))) >= 4)
        may_stop.set()
        await asyncio.gather(*calls)

    asyncio.run(share())


def test_a_stream_that_stands_aside_while_it_waits_for_a_slice_leaves_the_line(monkeypatch):
    monkeypatch.setattr("titlebout_server.scheduling.admission._SLICE_SECONDS", 0)
    admission, counts = one_slot(waiting=1)
    stream, other = lined_up(admission), lined_up(admission)
    assert admission.share(stream) is admission.line_up(stream)
    assert (other.turn.done(), stream.turn.done()) == (True, False)
    admission.stand_aside(stream)
    admission.leave(other)
    assert (admission.share(stream), +counts) == (None, {State.ASIDE: 1})


def test_one_key_s_simulations_are_limited_and_another_s_are_not():
    limits = Limit("max_waiting", 9), Limit("max_slow_readers", 9)
    admission = Admission(1, *limits, per_key=Limit("max_simulations_per_key", 1))
    first = admission.join(b"greedy")
    with pytest.raises(Refusal, match="max_simulations_per_key of 1"):
        admission.join(b"greedy")
    admission.leave(first)
    keys = [b"modest", None, None, b"greedy"]
    assert [admission.join(key).key for key in keys] == keys


def test_paused_work_holds_no_thread_and_goes_on_in_order():
    workers = set()

    def square(number):
        workers.add(threading.current_thread())
        return number**2

    squares = in_parallel(square, range(50), 2)
    assert next(squares) == 0
    eventually(lambda: not any(worker.is_alive() for worker in workers.copy()))
    assert list(squares) == [number**2 for number in range(1, 50)]
