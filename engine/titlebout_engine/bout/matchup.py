"""Fights one pair many times, and gives the shares of each ending."""

from collections.abc import Iterator
from math import sqrt
from statistics import NormalDist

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
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.bout.results import Matchup, MethodShare, RoundShare, Setup, Share
from titlebout_engine.execution.jobs import Job, in_parallel
from titlebout_engine.ring.bout_terms import DECISIONS, Method
from titlebout_engine.ring.calls import Winner

_Z = NormalDist().inv_cdf(0.975)
_ENDINGS = (len(Winner) + 1, len(Method) + 1, MAX_ROUNDS + 1)


def share(count: int, total: int) -> Share:
    """With Wilson's interval, which stays honest for shares near 0 and 1."""
    fraction, spread = count / total, _Z**2 / total
    centre = (fraction + spread / 2) / (1 + spread)
    half = sqrt(spread * (fraction * (1 - fraction) + spread / 4)) / (1 + spread)
    low = 0.0 if count == 0 else centre - half
    return Share(count, fraction, low, 1.0 if count == total else centre + half)


def fight_many(arena: Arena, setup: Setup, threads: int | None, job: Job) -> Matchup:
    cards, bouts = fighter_cards([setup.red, setup.blue], arena.rules.pack), setup.bouts or 0

    def fight_chunk(first: int) -> tuple[Array, int]:
        job.advance()
        indexes = np.arange(first, min(first + CHUNK_BOUTS, bouts))
        ended = fight_in(arena.copy_record(), cards, paired(seeds(setup.seed or 0, indexes)))
        cells = np.ravel_multi_index(
            (ended["winner"], ended["method"], ended["round_number"]), _ENDINGS
        )
        job.advance(len(ended))
        return np.bincount(cells, minlength=np.prod(_ENDINGS)), int(ended["knockdowns"].sum())

    endings, knockdowns = np.zeros(_ENDINGS, np.int64), 0
    for counts, downs in in_parallel(fight_chunk, range(0, bouts, CHUNK_BOUTS), threads):
        endings += counts.reshape(_ENDINGS)
        knockdowns += downs
    return _summary(endings, knockdowns, bouts, setup)._replace(notes=arena.notes(setup))


def _summary(endings: Array, knockdowns: int, bouts: int, setup: Setup) -> Matchup:
    def of(part: Array) -> Share:
        return share(int(part.sum()), bouts)

    def by_winner(counts: list[int]) -> Iterator[Share]:
        return (share(n, bouts) for n in (sum(counts), counts[Winner.RED], counts[Winner.BLUE]))

    by_method = endings.sum(axis=2).T.tolist()
    stoppages = np.delete(endings, DECISIONS, axis=1).sum(axis=1).T.tolist()
    return Matchup(
        bouts=bouts,
        red_wins=of(endings[Winner.RED]),
        blue_wins=of(endings[Winner.BLUE]),
        draws=of(np.delete(endings[Winner.EVEN], Method.NO_CONTEST, axis=0)),
        no_contests=of(endings[:, Method.NO_CONTEST]),
        methods=tuple(
            MethodShare(method, *by_winner(by_method[method]))
            for method in Method
            if any(by_method[method])
        ),
        rounds=tuple(
            RoundShare(number, *by_winner(stoppages[number]))
            for number in range(1, (setup.options.rounds or 0) + 1)
        ),
        distance=of(endings[:, list(DECISIONS)]),
        mean_rounds=int((endings * np.arange(MAX_ROUNDS + 1)).sum()) / bouts,
        mean_knockdowns=knockdowns / bouts,
        setup=setup,
    )
