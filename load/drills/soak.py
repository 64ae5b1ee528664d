"""Ten minutes of mixed load: every RPC on every transport, with cancels and bad requests."""

import random
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil
from prometheus_client.parser import text_string_to_metric_families

from load.drills.drill import Drill
from load.drills.soak_traffic import GIVEN_UP, GIVEN_UP_CODES, Traffic
from load.harness.callers import callers_of
from load.harness.launch import Server, running_server
from load.harness.proof import CALLS, CHECKS, LOOKUPS
from load.harness.watching import is_idle, megabytes, soon

SECONDS = 600
SHORT_SECONDS = 8
READINGS = 600
TENTH = READINGS // 10
# The level is the median of this many readings on either side of the first tenth's end.
LEVEL_READINGS = 15
MEMORY_MARGIN = 0.1
QUICK_CALLERS = 2
SEEDS = 8

Round = Callable[[random.Random], Iterator[None]]


def run(drill: Drill) -> None:
    with running_server(bouts=True) as server, callers_of(server) as callers:
        traffic = Traffic(server, callers, range(drill.size(SEEDS, 2)))
        readings = _soak(server, traffic, drill.size(SECONDS, SHORT_SECONDS))
        drill.require(soon(lambda: is_idle(server)), "nothing is left in flight")
        _judge_answers(drill, traffic)
        _judge_counters(drill, server, traffic)
        _judge_memory(drill, readings)
        faults = [line for line in server.logs() if line["level"] == "error"]
        stray = len(server.log_path.read_text(encoding="utf-8").splitlines()) - len(server.logs())
        claim = f"the log has {len(faults)} errors, and {stray} lines that are not JSON"
        drill.require(not faults and not stray, claim)
        process = psutil.Process(server.process.pid)
        drill.note(f"at the end: {process.num_threads()} threads, {process.num_fds()} open files")


def _soak(server: Server, traffic: Traffic, seconds: float) -> list[float]:
    """Gives the server's megabytes, read at even intervals."""
    over = threading.Event()

    def repeat(one_round: Round, seed: int) -> None:
        chance = random.Random(seed)
        try:
            for _ in one_round(chance):  # The first is whole, so that even a short run has all.
                pass
            while not any(over.is_set() for _ in one_round(chance)):
                pass
        finally:
            over.set()

    rounds = [traffic.long_calls, traffic.broken_requests, *[traffic.quick_calls] * QUICK_CALLERS]
    with ThreadPoolExecutor(len(rounds)) as threads:
        repeating = [threads.submit(repeat, each, seed) for seed, each in enumerate(rounds)]
        began, readings = time.monotonic(), list[float]()
        try:
            for number in range(1, READINGS + 1):
                over.wait(began + seconds * number / READINGS - time.monotonic())
                readings.append(megabytes(server))
        finally:
            over.set()
        for each in repeating:
            each.result()
    return readings


def _judge_answers(drill: Drill, traffic: Traffic) -> None:
    record = traffic.record
    drill.note(f"by transport: {_listed(record.transports)}")
    drill.note(f"given up: {_listed(record.endings)}")
    answered = {method for method, code in record.calls if code == "OK"}
    claim = f"{len(answered)} of {len(traffic.methods)} RPCs were answered"
    drill.require(answered == set(traffic.methods), claim)
    claim = f"{len(record.wrong)} wrong answers in {record.calls.total():,} calls"
    drill.require(not record.wrong, "; ".join([claim, *record.wrong[:3]]))


def _judge_counters(drill: Drill, server: Server, traffic: Traffic) -> None:
    sent, counted = traffic.record.calls, _calls_counted(server)
    by_code = Counter[str]()
    for (_, code), count in counted.items():
        by_code[code] += count
    claim = f"calls by method and code equal those sent: {_listed(by_code)}"
    if counted != sent:
        claim += f"; not counted {dict(sent - counted)}; not sent {dict(counted - sent)}"
    drill.require(counted == sent, claim)
    for name in (CHECKS, LOOKUPS):
        shown, due = round(server.metric(name)), traffic.record.units[name]
        drill.require(shown == due, f"{name} is {shown:,}, and {due:,} were sent")


def _calls_counted(server: Server) -> Counter[tuple[str, str]]:
    counted = Counter[tuple[str, str]]()
    for family in text_string_to_metric_families(server.metrics_text()):
        for sample in family.samples:
            if sample.name == CALLS and sample.value:
                code = sample.labels["code"]
                given_up = code in GIVEN_UP_CODES
                counted[sample.labels["method"], GIVEN_UP if given_up else code] += int(
                    sample.value
                )
    return counted


def _judge_memory(drill: Drill, readings: list[float]) -> None:
    """Single readings swing with the tournaments in flight, so like is compared with like."""
    first, *later = (readings[at : at + TENTH] for at in range(0, READINGS, TENTH))
    level = statistics.median(readings[TENTH - LEVEL_READINGS : TENTH + LEVEL_READINGS])
    medians = [statistics.median(tenth) for tenth in later]
    drill.aim(
        all(abs(median / level - 1) <= MEMORY_MARGIN for median in medians),
        f"memory is {level:.0f} MB after the first tenth, and the median of each later one is"
        f" {', '.join(f'{median / level - 1:+.1%}' for median in medians)}",
    )
    peak = max(map(max, later))
    drill.aim(
        peak <= (1 + MEMORY_MARGIN) * max(first),
        f"its peak is {max(first):.0f} MB in the first tenth, and {peak:.0f} MB later",
    )


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())
