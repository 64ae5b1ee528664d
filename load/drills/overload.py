"""Twice the simulation load that the server can take, twice in a row; then readers that stall."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import cycle, islice
from typing import NamedTuple

import psutil

from load.drills.drill import Drill
from load.drills.prober import Latencies, percentile, prober
from load.harness.callers import Caller, Refused, callers_of
from load.harness.examples import ENDLESS_TOURNAMENT, PAIR, Example, Examples
from load.harness.launch import Server, running_server
from load.harness.proof import BOUTS as BOUTS_FOUGHT
from load.harness.proof import require
from load.harness.watching import IN_FLIGHT, RUNNING, is_idle, megabytes, soon
from titlebout import Client, TitleBoutError
from titlebout_server.settings import Limits

OVERLOAD = 2
MOST_SLOWDOWN = 5
QUICK_REFUSAL_SECONDS = 0.05
RECOVERED_SHARE = 0.8
BOUTS = 50_000
SEEDS = 4
SDK_CALLERS = 2
SDK_BOUTS = 1_000
SDK_PAUSE_SECONDS = 1
SDK_PATIENCE_SECONDS = 120
# Far more than the server ever has in flight, so that no call waits for a thread.
SENDING_THREADS = 128
STILL_SECONDS = 0.2
MOST_MEGABYTES_A_STREAM = 20

Probe = Callable[[float], Future[Latencies]]


class Sent(NamedTuple):
    example: Example
    caller: Caller
    answer: list[bytes] | Refused
    seconds: float

    def is_right(self) -> bool:
        return self.example.is_answered_by(self.caller, self.answer)


class Simulations:
    """Every kind of long call, on every transport. Answers are judged later, off the clock."""

    def __init__(
        self, examples: Examples, callers: Sequence[Caller], seeds: int, bouts: int
    ) -> None:
        kinds = [each for seed in range(seeds) for each in examples.simulations(seed, bouts)]
        self.mix = [(example, caller) for example in kinds for caller in callers]
        random.Random(1).shuffle(self.mix)

    def back_to_back(self, rounds: int) -> tuple[float, list[Sent]]:
        """The calls a second when every slot is always taken, and one call waits for each."""
        began = time.perf_counter()
        with ThreadPoolExecutor(2 * Limits.max_simulations) as threads:
            sending = [threads.submit(_send, *each, began) for each in self.mix * rounds]
        sent = [each.result() for each in sending]
        return len(sent) / (time.perf_counter() - began), sent

    def offer(self, rate: float, count: int) -> list[Sent]:
        """Open loop: each call goes when it is due, whatever became of the others."""
        began, sending = time.perf_counter(), []
        with ThreadPoolExecutor(SENDING_THREADS) as threads:
            for number, (example, caller) in enumerate(islice(cycle(self.mix), count)):
                due = began + number / rate
                time.sleep(max(0, due - time.perf_counter()))
                sending.append(threads.submit(_send, example, caller, due))
        return [each.result() for each in sending]


def _send(example: Example, caller: Caller, due: float) -> Sent:
    return Sent(example, caller, example.send(caller), time.perf_counter() - due)


def run(drill: Drill) -> None:
    examples = Examples()
    seconds, rounds = drill.size((20.0, 3), (1.5, 1))
    # A short run could not fill the usual queue.
    flags = drill.size((), ("--max-waiting", "2"))
    with (
        running_server(*flags, bouts=True) as server,
        callers_of(server) as callers,
        prober(server.address) as probe,
    ):
        simulations = Simulations(examples, callers, *drill.size((SEEDS, BOUTS), (1, BOUTS // 5)))
        simulations.back_to_back(1)
        unloaded = probe(seconds).result()
        capacity, _ = simulations.back_to_back(rounds)
        drill.note(f"the server can take {capacity:.1f} mixed simulations a second")
        for number in (1, 2):
            drill.note(f"overload {number}: {OVERLOAD * capacity:.1f} a second for {seconds:.0f} s")
            loaded = _overload(drill, server, examples, simulations, capacity, probe, seconds)
            _judge_latencies(drill, unloaded, loaded)
            drill.require(soon(lambda: is_idle(server)), "nothing is left in flight")
            rate, sent = simulations.back_to_back(rounds)
            right = sum(each.is_right() for each in sent)
            drill.require(right == len(sent), f"then {right} of {len(sent)} calls succeed")
            claim = f"at {rate:.1f} a second, {rate / capacity:.0%} of the rate before"
            drill.aim(rate >= RECOVERED_SHARE * capacity, claim)
    _unread_streams(drill, examples)


def _unread_streams(drill: Drill, examples: Examples) -> None:
    def is_still() -> bool:
        fought = server.metric(BOUTS_FOUGHT)
        time.sleep(STILL_SECONDS)
        return not server.metric(RUNNING) and server.metric(BOUTS_FOUGHT) == fought

    endless = examples.unanswered("RunTournament", tournament=ENDLESS_TOURNAMENT)
    with (
        running_server("--max-stall-seconds=600", bouts=True) as server,
        callers_of(server) as callers,
    ):
        before, unread, threads = megabytes(server), [], []
        for caller in islice(cycle(callers), drill.size(Limits.max_slow_readers, len(callers))):
            unread.append(endless.start(caller))
            next(unread[-1])
            require(soon(is_still), f"An unread stream over {caller.name} kept running")
            threads.append(psutil.Process(server.process.pid).num_threads())
        kept, each = server.metric(IN_FLIGHT), (megabytes(server) - before) / len(unread)
        drill.require(kept == len(unread), f"{kept:.0f} of {len(unread)} unread streams are kept")
        drill.aim(each <= MOST_MEGABYTES_A_STREAM, f"each holds {each:.1f} MB")
        claim = f"the server has {threads[-1]} threads, and had {threads[0]} with one of them"
        drill.aim(threads[-1] <= threads[0] + Limits.max_simulations, claim)
        for call in unread:
            call.cancel()


def _overload(
    drill: Drill,
    server: Server,
    examples: Examples,
    simulations: Simulations,
    capacity: float,
    probe: Probe,
    seconds: float,
) -> Latencies:
    rate = OVERLOAD * capacity
    expected = examples.of("SimulateMatchup", **PAIR, bouts=SDK_BOUTS, seed=1)
    before = _overloaded_count(server)
    with ThreadPoolExecutor(SDK_CALLERS) as threads:
        probing = probe(seconds)
        by_sdk = [
            threads.submit(_use_the_sdk, server, expected, probing) for _ in range(SDK_CALLERS)
        ]
        sent = simulations.offer(rate, max(round(rate * seconds), 2 * len(simulations.mix)))
    refused = _judge_answers(drill, sent)
    outcomes = sum((each.result() for each in by_sdk), Counter[str]())
    retried = _overloaded_count(server) - before - refused
    drill.require(set(outcomes) == {"right"}, f"SDK calls meanwhile: {dict(outcomes)}")
    drill.aim(retried > 0, f"they were refused {retried} times, and tried again")
    return probing.result()


def _overloaded_count(server: Server) -> int:
    return round(server.metric("titlebout_refusals_total", reason="OVERLOADED"))


def _use_the_sdk(server: Server, expected: Example, meanwhile: Future[Latencies]) -> Counter[str]:
    outcomes = Counter[str]()
    with Client(server.address, timeout=SDK_PATIENCE_SECONDS) as client:
        while not outcomes or not meanwhile.done():
            try:
                odds = client.matchup(PAIR["red_name"], PAIR["blue_name"], SDK_BOUTS, seed=1)
                outcomes["right" if odds == expected.answer.matchup else "wrong"] += 1
            except TitleBoutError as error:
                outcomes[error.reason] += 1
            wait([meanwhile], SDK_PAUSE_SECONDS)
    return outcomes


def _judge_answers(drill: Drill, sent: Sequence[Sent]) -> int:
    """Gives the number of refusals."""
    refused = [each for each in sent if _is_told_to_retry(each.answer)]
    right = sum(each.is_right() for each in sent)
    drill.require(
        right > 0 and len(refused) > 0 and right + len(refused) == len(sent),
        f"of {len(sent)} calls, {right} got the right answer, and {len(refused)} got"
        " RESOURCE_EXHAUSTED (OVERLOADED) with a time to retry",
    )
    waits = [each.seconds for each in refused]
    p50, p99 = percentile(waits, 0.5), percentile(waits, 0.99)
    claim = f"a refusal takes {p50 * 1000:.1f} ms, and at p99 {p99 * 1000:.1f} ms"
    drill.aim(p99 <= QUICK_REFUSAL_SECONDS, claim)
    return len(refused)


def _is_told_to_retry(answer: list[bytes] | Refused) -> bool:
    return (
        isinstance(answer, Refused)
        and (answer.code, answer.reason) == ("RESOURCE_EXHAUSTED", "OVERLOADED")
        and answer.retry_seconds > 0
    )


def _judge_latencies(drill: Drill, unloaded: Latencies, loaded: Latencies) -> None:
    for kind, seconds in loaded.items():
        before, during = percentile(unloaded[kind], 0.99), percentile(seconds, 0.99)
        drill.aim(
            during <= MOST_SLOWDOWN * before,
            f"{kind} p99 is {during * 1000:.2f} ms, {during / before:.1f} times the unloaded"
            f" {before * 1000:.2f} ms ({len(seconds):,} calls each;"
            f" p50 {percentile(seconds, 0.5) * 1000:.2f} ms)",
        )
