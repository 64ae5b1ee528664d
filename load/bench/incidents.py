"""Bouts with injuries and special actions against those without."""

import time
from collections.abc import Iterator

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import require
from titlebout_engine import BoutOptions, Method, Simulator
from titlebout_engine.rosters import sample_roster

TARGET = 0.85
BOUTS = 40_000


def rows(bench: Bench) -> Iterator[Row]:
    simulator, entries = Simulator(), sample_roster().entries
    bouts = max(bench.scaled(BOUTS), 2_000)

    def side(name: str, is_on: bool) -> Side:
        options = BoutOptions(injuries=is_on, special_actions=is_on)

        def run(turn: int) -> float:
            red, blue = (entries[(turn + n) % len(entries)].fighter for n in range(2))
            started = time.process_time()
            matchup = simulator.matchup(red, blue, bouts, options, seed=turn, threads=1)
            seconds = time.process_time() - started
            injured = any(each.method is Method.TKO_INJURY for each in matchup.methods)
            require(injured == is_on, "Injuries must stop bouts just when they are on")
            # By the round, since bouts that are stopped sooner would flatter the options.
            return bouts * matchup.mean_rounds / seconds

        return Side(name, "rounds", run)

    on, off = side("on", True), side("off", False)
    yield compare("Injuries and special actions", on, off, TARGET, bench.pairs)
