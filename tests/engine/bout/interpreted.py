"""Bouts to compare between processes. As a program, it writes them pickled."""

import pickle
import sys

from tests.engine.bout.ringside import EXTREME_SEEDS, varied_bouts
from titlebout_engine import EDITIONS, RoundOrders


def results():
    found = []
    for edition in EDITIONS:
        for ring, (red, blue, options) in varied_bouts(edition, 2):
            for seed in EXTREME_SEEDS:
                found += [
                    ring.bout(red, blue, options, seed=seed, events=True),
                    ring.bout(red, blue, options, orders=[RoundOrders(round=1, seed=seed)]),
                    ring.matchup(red, blue, 1, options, seed=seed),
                ]
    return found


if __name__ == "__main__":
    pickle.dump(results(), sys.stdout.buffer)
