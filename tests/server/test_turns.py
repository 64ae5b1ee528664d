"""Who runs, who waits and who is turned away, and that a paused stream holds no thread."""

import asyncio
import os
import sys
import threading
from collections import Counter
from contextlib import suppress

import pytest

from tests.server.bout_calls import wait_until
from titlebout_engine import Job, Refusal
from titlebout_engine.jobs import in_parallel
from titlebout_server.ledger import Ledger
from titlebout_server.metrics import Metrics
from titlebout_server.rpcs import Lane, Needs
from titlebout_server.settings import Limits
from titlebout_server.turns import Limit, State, Turns
from titlebout_server.workshop import Workshop

LONG = Needs(Lane.LONG)


def one_slot(waiting, slow_readers=2):
    counts = Counter()
    limits = Limit("max_waiting", waiting), Limit("max_slow_readers", slow_readers)
    return Turns(1, *limits, lambda state, change: counts.update({state: change})), counts


def lined_up(turns):
    turns.line_up(place := turns.join())
    return place


def set_aside(turns):
    turns.stand_aside(place := lined_up(turns))
    return place


def test_calls_run_in_order_and_one_that_leaves_is_passed_over():
    turns, counts = one_slot(waiting=3)
    first, second, third, fourth = (lined_up(turns) for _ in range(4))
    assert +counts == {State.RUNNING: 1, State.WAITING: 3}
    with pytest.raises(Refusal, match="max_waiting of 3"):
        turns.join()
    turns.leave(second)
    turns.leave(first)
    assert (third.turn.done(), fourth.turn.done()) == (True, False)
    turns.leave(third)
    turns.leave(fourth)
    assert not any(counts.values())


def test_slow_readers_that_come_back_take_no_room_in_the_queue():
    turns, _ = one_slot(waiting=1)
    slow = [set_aside(turns), set_aside(turns)]
    running = lined_up(turns)
    back = [turns.line_up(place) for place in slow]
    newcomer = lined_up(turns)
    turns.leave(running)
    assert [turn.done() for turn in (*back, newcomer.turn)] == [True, False, False]


def test_the_reader_that_has_been_aside_for_longest_is_dismissed():
    turns, _ = one_slot(waiting=0)
    sipping, stalled = set_aside(turns), set_aside(turns)
    turns.line_up(sipping)
    turns.stand_aside(sipping)
    newest = set_aside(turns)
    assert [p.dismissal.done() for p in (sipping, stalled, newest)] == [False, True, False]
    with pytest.raises(Refusal, match="max_slow_readers of 2"):
        turns.line_up(stalled)


def workshop_of_one_slot(**limits):
    return Workshop(Limits(max_simulations=1, **limits), Metrics(Ledger()))


def endless(job):
    while True:
        yield b"reply"


def test_a_reader_that_always_reads_just_in_time_cannot_keep_the_slot():
    async def share():
        workshop, read = workshop_of_one_slot(), asyncio.Event()

        async def sip(reply):
            read.set()
            await asyncio.sleep(0.02)

        streaming = asyncio.create_task(workshop.stream(LONG, endless, sip))
        await read.wait()
        assert await workshop.run(LONG, lambda job: "ran") == "ran"
        read.clear()
        await read.wait()
        streaming.cancel()

    asyncio.run(share())


def test_threads_and_the_event_loop_share_one_count_of_slots():
    workshop, ran = workshop_of_one_slot(), []

    def hold_the_slot(job):
        other = workshop.run(LONG, ran.append)
        with pytest.raises(TimeoutError):
            asyncio.run(asyncio.wait_for(other, 0.05))

    workshop.run_here(LONG, hold_the_slot, Job())
    assert not ran
    asyncio.run(workshop.run(LONG, ran.append))
    assert ran


def test_a_cancelled_call_keeps_its_slot_until_its_thread_has_stopped():
    workshop, begun, may_stop = (
        workshop_of_one_slot(max_waiting=0),
        threading.Event(),
        threading.Event(),
    )

    def heedless(job):
        begun.set()
        may_stop.wait(20)

    async def cancel():
        call = asyncio.create_task(workshop.run(LONG, heedless))
        await asyncio.to_thread(begun.wait)
        call.cancel()
        await asyncio.wait([call])

    def has_room():
        with suppress(Refusal):
            return workshop.run_here(LONG, lambda job: True, Job())

    asyncio.run(cancel())
    assert not has_room()
    may_stop.set()
    wait_until(has_room)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
def test_a_simulation_s_threads_have_the_lowest_priority():
    def niceness(_):
        return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    work = workshop_of_one_slot().run(LONG, lambda job: set(in_parallel(niceness, range(9), 2)))
    assert asyncio.run(work) == {19}


def test_paused_work_holds_no_thread_and_goes_on_in_order():
    workers = set()

    def square(number):
        workers.add(threading.current_thread())
        return number**2

    squares = in_parallel(square, range(50), 2)
    assert next(squares) == 0
    wait_until(lambda: not any(worker.is_alive() for worker in workers.copy()))
    assert list(squares) == [number**2 for number in range(1, 50)]
