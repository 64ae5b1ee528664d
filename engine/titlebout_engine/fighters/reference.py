"""The reference field, and bouts against it.

reference.csv defines the scale of strength, so it never changes. A fighter's `odds` are such that
a scores a / (a + b) against b. Only the last step, from odds to points, takes a logarithm.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import ceil, fsum, log10, sqrt

import numpy as np

from titlebout_engine.bout.arena import CHUNK_BOUTS, Arena, Array, fight_in, fighter_cards, seeds
from titlebout_engine.bout.kernel.records import PAIRING
from titlebout_engine.bout.options import UNSET
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.ring.calls import Winner
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.rosters import house_deck, parse_roster

# The field's mean strength, and the lead at which a fighter scores ten times the other's points.
_MEAN, _TENFOLD = 1_500, 400
# Half of the 95% interval, in points, after bouts whose scores' variances add up to 1.
_UNIT_MARGIN = 1.96 * _TENFOLD / 2.302585
# Of each pair of the field, in each corner.
_FIELD_BOUTS = 50
# A card far outside the field stops at this many times the bouts that even opponents would need.
_MOST_EFFORT = 10
_FITTING_STEPS = 300


@cache
def reference_fighters() -> list[Fighter]:
    content = files("titlebout_engine.fighters").joinpath("reference.csv").read_bytes()
    return [entry.fighter for entry in parse_roster(content).entries]


class ReferenceField:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._arena = pack, Arena(pack, house_deck(), UNSET.resolved(pack))
        self._cards = fighter_cards(reference_fighters(), pack)
        self._odds: list[float] = []

    def calibrate(self, job: Job) -> None:
        """Have the field fight itself, once, since other rules spread it differently."""
        if self._odds:
            return
        size = len(self._cards)
        red, blue = np.repeat(np.nonzero(~np.eye(size, dtype=bool)), _FIELD_BOUTS, axis=1)
        scores = self._red_scores(self._cards, red, blue, 0, 0, job)
        # Half a point either way keeps the odds finite under any house rules.
        won = np.bincount(red, scores, size) + np.bincount(blue, 1 - scores, size) + 0.5
        shares = (won + _FIELD_BOUTS) / (2 * _FIELD_BOUTS * size + 1)
        odds = [1.0] * size
        for _ in range(_FITTING_STEPS):
            odds = [a * s / _expected(a, odds) for a, s in zip(odds, shares.tolist(), strict=True)]
        self._odds = odds

    def measure(self, fighter: Fighter, margin: int, seed: int, job: Job) -> tuple[int, ...]:
        """The strength, the ends of its interval, and the number of bouts."""
        size, field = len(self._cards), self._odds
        cards = np.concatenate([self._cards, fighter_cards([fighter], self._pack)])
        variance_needed = (_UNIT_MARGIN / margin) * (_UNIT_MARGIN / margin)
        least = 4 * variance_needed
        bouts, won, needed = 0, 0.0, least
        while bouts < min(needed, _MOST_EFFORT * least):
            # Whole cycles, each with a bout in either corner against every opponent.
            more = 2 * size * ceil((min(needed, _MOST_EFFORT * least) - bouts) / (2 * size))
            opponent, is_red = np.arange(more) // 2 % size, np.arange(more) % 2 == 0
            red, blue = np.where(is_red, size, opponent), np.where(is_red, opponent, size)
            scores = self._red_scores(cards, red, blue, seed, bouts, job)
            won += float(np.where(is_red, scores, 1 - scores).sum())
            bouts += more
            odds = _odds_that_score((won + 0.5) / (bouts + 1), field)
            variance = fsum(odds * b / ((odds + b) * (odds + b)) for b in field) / size
            needed = variance_needed / variance
        strength = round(_MEAN + _TENFOLD * fsum(log10(odds / b) for b in field) / size)
        half = round(_UNIT_MARGIN / sqrt(variance * bouts))
        return strength, strength - half, strength + half, bouts

    def _red_scores(
        self, cards: Array, red: Array, blue: Array, seed: int, first: int, job: Job
    ) -> Array:
        pairings = np.zeros(len(red), PAIRING)
        pairings["red"], pairings["blue"] = red, blue
        pairings["seed"] = seeds(seed, np.arange(first, first + len(red)))
        record, winners = self._arena.copy_record(), []
        for start in range(0, len(red), CHUNK_BOUTS):
            job.advance()
            winners.append(fight_in(record, cards, pairings[start : start + CHUNK_BOUTS])["winner"])
            job.advance(len(winners[-1]))
        winner = np.concatenate(winners)
        return np.where(winner == Winner.RED, 1, np.where(winner == Winner.BLUE, 0, 0.5))


_field_for = lru_cache(maxsize=16)(ReferenceField)


def reference_field(pack: Pack, job: Job) -> ReferenceField:
    field = _field_for(pack)
    field.calibrate(job)
    return field


def _expected(odds: float, field: Sequence[float]) -> float:
    return fsum(odds / (odds + other) for other in field) / len(field)


def _odds_that_score(share: float, field: Sequence[float]) -> float:
    low, high = min(field) * 1e-7, max(field) * 1e7
    while high > low * 1.0001:
        middle = sqrt(low * high)
        low, high = (middle, high) if _expected(middle, field) < share else (low, middle)
    return middle
