"""What a game asks for: rounds and bouts against Resolve, and odds against a plain matchup."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from load.bench.checks.resolve import against_resolve
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.games import AGAINST_COMPUTER, Games
from load.harness.proof import BOUTS, counting, require
from load.harness.wire import call, path_of
from titlebout.v1.bout_service_pb2 import Matchup, SimulateBoutRequest, SimulateMatchupRequest
from titlebout_engine.simulator import load_kernel

TARGET_ROUND = 0.25
TARGET_WHOLE_BOUT = 0.06
TARGET_MANY_BOUTS = 0.7
ROUND = 6
CALLERS = 16
# The server keeps the parts of events that recur. These runs, of other bouts, fill those caches.
WARMING_RUNS = 3
ROUND_CALLS = 500
WHOLE_BOUT_CALLS = 200
MATCHUP_BOUTS = 50_000
TWO_COMPUTERS = {"red_tactic": "TACTIC_COMPUTER", "blue_tactic": "TACTIC_COMPUTER"}

Fields = dict[str, Any]


def single_bouts(bench: Bench, games: Games) -> Iterator[Row]:
    """Every call has fighters and a seed of its own. h2load can only repeat, so threads call."""
    send = partial(call, bench.channel, path_of("SimulateBout"))

    def row(name: str, asked: Iterator[Fields], calls: int, target: float) -> Row:
        calls = bench.scaled(calls)

        def run(turn: int) -> float:
            requests = [SimulateBoutRequest(**fields) for fields in islice(asked, calls)]
            bodies = [request.SerializeToString() for request in requests]
            with (
                counting(bench.server, "SimulateBout", BOUTS, calls, calls),
                ThreadPoolExecutor(CALLERS) as callers,
            ):
                started = time.perf_counter()
                replies = list(callers.map(send, bodies))
                seconds = time.perf_counter() - started
            for request, reply in zip(requests, replies, strict=True):
                expected = bench.handlers.call("SimulateBout", request)
                require(expected.bout.events, f"{name}: a bout has no events")
                require(type(expected).FromString(reply) == expected, f"{name}: a wrong reply")
            return calls / seconds

        for _ in range(bench.scaled(WARMING_RUNS)):
            run(0)
        return against_resolve(bench, name, Side("SimulateBout", "calls", run), target)

    one_round = {"through_round": ROUND, "events_from_round": ROUND}
    by_seed = (pairing | one_round for pairing, _ in games.unfinished(ROUND))
    yield row(f"Round {ROUND}, by names and seed", by_seed, ROUND_CALLS, TARGET_ROUND)
    yield row(f"Round {ROUND}, resumed with an order", _resumed(games), ROUND_CALLS, TARGET_ROUND)
    whole = (pairing | {"events": True} for pairing in iter(games.pairing, None))
    yield row("A whole bout with all events", whole, WHOLE_BOUT_CALLS, TARGET_WHOLE_BOUT)


def _resumed(games: Games) -> Iterator[Fields]:
    """Games against the computer that had an order for each round, and outlast this one."""
    for _, bout in games.unfinished(0, options=AGAINST_COMPUTER):
        for _ in range(ROUND):
            asked = games.next_round(bout)
            if (bout := games.fought(**asked)).finished:
                break
        else:
            yield asked


def many_bouts(bench: Bench, games: Games) -> Iterator[Row]:
    """On one thread, in this process. The answer on all threads is the proof."""
    bouts = bench.scaled(MATCHUP_BOUTS)
    saved = list(islice(games.unfinished(ROUND - 1), bench.pairs))

    def odds(fields: Fields, threads: int | None) -> Matchup:
        request = SimulateMatchupRequest(**fields, bouts=bouts, threads=threads)
        matchup: Matchup = bench.handlers.call("SimulateMatchup", request).matchup
        return matchup

    def side(name: str, fields_of: Callable[[int], Fields], first_round: int = 1) -> Side:
        expected = [odds(fields_of(turn), None) for turn in range(bench.pairs)]

        def run(turn: int) -> float:
            started = time.perf_counter()
            matchup = odds(fields_of(turn), 1)
            seconds = time.perf_counter() - started
            ended = sum(method.all.count for method in matchup.methods)
            require(ended == bouts, f"{name}: {ended} of {bouts} bouts had an ending")
            too_early = sum(share.all.count for share in matchup.rounds[: first_round - 1])
            require(not too_early, f"{name}: {too_early} bouts ended in a played round")
            require(matchup == expected[turn], f"{name}: the odds differ")
            return bouts / seconds

        return Side(name, "bouts", run)

    plain = side("plain matchup", lambda turn: saved[turn][0])
    rest = side("odds", lambda turn: {"resume": saved[turn][1].setup, "seed": turn}, ROUND)
    yield compare(f"Odds from round {ROUND}", rest, plain, TARGET_MANY_BOUTS, bench.pairs)
    computers = side("computers", lambda turn: saved[turn][0] | {"options": TWO_COMPUTERS})
    yield compare("Two computer corners", computers, plain, TARGET_MANY_BOUTS, bench.pairs)


def rows(bench: Bench) -> Iterator[Row]:
    load_kernel()
    games = Games(bench.handlers, seed=12)
    # The shared server has checks only, since `footprint` reads its memory.
    with ExitStack() as cleanup:
        yield from single_bouts(replace(bench, cleanup=cleanup, bouts=True), games)
    yield from many_bouts(bench, games)
