"""Bouts on one thread against only dealing their cards."""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from load.bench.baselines.dealing import CARDS_A_ROUND, deal, deal_plainly
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import require
from titlebout_engine import Simulator
from titlebout_engine.rosters import house_deck, sample_roster

TARGET_TIMES_DEALING = 5
BOUTS_A_PAIR = 5000
PROVING_ROUNDS = 40


def rows(bench: Bench) -> Iterator[Row]:
    simulator = Simulator()
    fighters = [entry.fighter for entry in sample_roster().entries]
    field = np.array([card.result for card in house_deck()], np.uint8)
    bouts_a_pair = bench.scaled(BOUTS_A_PAIR)
    bouts = bouts_a_pair * len(fighters)

    def fight(turn: int, threads: int | None) -> int:
        """The rounds that begin when everyone fights once from each corner."""
        shift = 1 + turn % (len(fighters) - 1)
        matchups = [
            simulator.matchup(red, fighters[i - shift], bouts_a_pair, seed=turn, threads=threads)
            for i, red in enumerate(fighters)
        ]
        ended = sum(method.all.count for matchup in matchups for method in matchup.methods)
        require(ended == bouts, f"{ended} of {bouts} bouts had an ending")
        return sum(round(matchup.mean_rounds * matchup.bouts) for matchup in matchups)

    rounds = [fight(turn, threads=None) for turn in range(bench.pairs)]

    def run_bouts(turn: int) -> float:
        started = time.perf_counter()
        fought = fight(turn, threads=1)
        seconds = time.perf_counter() - started
        require(fought == rounds[turn], "The same seeds gave other bouts")
        return bouts / seconds

    def run_dealing(turn: int) -> float:
        proof = deal(field, PROVING_ROUNDS, np.uint64(turn))
        require(proof == deal_plainly(field.tolist(), PROVING_ROUNDS, turn), "The deal is wrong")
        started = time.perf_counter()
        total = deal(field, rounds[turn], np.uint64(turn))
        seconds = time.perf_counter() - started
        expected = rounds[turn] * CARDS_A_ROUND * float(field.mean())
        require(abs(total / expected - 1) < 0.002, "Not every round was dealt")
        return bouts / seconds

    # The ratio of the rates, this way round, is how many times as long a bout takes.
    dealing, ours = Side("dealing only", "bouts", run_dealing), Side("engine", "bouts", run_bouts)
    row = compare("A bout's time against dealing", dealing, ours, 0, bench.pairs)
    yield replace(row, at_least=None, under=TARGET_TIMES_DEALING)
