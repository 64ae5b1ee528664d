"""How a roster's bouts end under a pack, to set beside how real ones do."""

from collections.abc import Sequence
from itertools import count
from math import gcd

import numpy as np

from titlebout_engine.bout.arena import (
    CHUNK_BOUTS,
    Arena,
    Array,
    fight_in,
    fighter_cards,
    paired,
    seeds,
)
from titlebout_engine.bout.options import UNSET
from titlebout_engine.bout.requests import OddsRequest
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job, in_parallel
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.simulator import Simulator, load_kernel
from titlebout_engine.validation.hints import validated

# Percent of real title bouts; docs/realistic.md gives the source.
REAL_ENDINGS = {
    "ko": 14.4,
    "tko": 31.7,
    "retired": 4.3,
    "unanimous": 32.4,
    "split": 8.2,
    "majority": 3.6,
    "draw": 2.4,
}
_NAMES = {
    Method.KO: "ko",
    Method.TKO: "tko",
    Method.TKO_CUTS: "tko",
    Method.TKO_INJURY: "tko",
    Method.RETIREMENT: "retired",
    Method.UNANIMOUS_DECISION: "unanimous",
    Method.SPLIT_DECISION: "split",
    Method.MAJORITY_DECISION: "majority",
    Method.DRAW: "draw",
}
_OTHER = "other"
_GOLDEN_SECTION = 0.618


def endings(
    pack: Pack, fighters: Sequence[Fighter], bouts: int, seed: int, job: Job | None = None
) -> dict[str, int]:
    """How many bouts end in each way, with the pack's default options. Raises `Refusal`."""
    validated(OddsRequest(bouts, seed, None))
    if len(fighters) < 2:
        raise Refusal.of(Reason.WRONG_LENGTH, "roster", "must have at least 2 fighters")
    load_kernel(job)
    simulator = Simulator(pack)
    arena = Arena(pack, simulator.deck, UNSET.resolved(pack, fighters))
    cards = fighter_cards(fighters, pack)

    def fight_chunk(first: int) -> Array:
        indexes = np.arange(first, min(first + CHUNK_BOUTS, bouts))
        pairings = paired(seeds(seed, indexes))
        pairings["red"], pairings["blue"] = spread_pairs(len(fighters), indexes)
        ended = fight_in(arena.copy_record(), cards, pairings)
        return np.bincount(ended["method"], minlength=len(Method) + 1)

    counts = dict.fromkeys([*REAL_ENDINGS, _OTHER], 0)
    for by_method in in_parallel(fight_chunk, range(0, bouts, CHUNK_BOUTS), None):
        for method in Method:
            counts[_NAMES.get(method, _OTHER)] += int(by_method[method])
    return counts


def spread_pairs(fighters: int, indexes: Array) -> tuple[Array, Array]:
    """Each ordered pair meets once before any meets again, and even a few bouts range over all."""
    pairs = fighters * (fighters - 1)
    step = next(n for n in count(round(pairs * _GOLDEN_SECTION)) if gcd(n, pairs) == 1)
    red, other = np.divmod(indexes % pairs * step % pairs, fighters - 1)
    return red, other + (other >= red)
