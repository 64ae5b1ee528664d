"""The reference field, and bouts against it.

reference.csv defines the scale of strength, so it never changes. A fighter's `odds` are such that
a scores a / (a + b) against b. Only the last step, from odds to points, takes a logarithm.
"""

from collections.abc import Iterator, Sequence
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
from titlebout_engine.ring.fighters import Fighter, Style, styles_of, usual_style
from titlebout_engine.rosters import house_deck, parse_roster

# The field's mean strength, and the lead at which a fighter scores ten times the other's points.
_MEAN, _TENFOLD = 1_500, 400
# Of each pair of the field, in each corner.
_FIELD_BOUTS = 20
_FITTING_STEPS = 300


@cache
def reference_fighters() -> list[Fighter]:
    content = files("titlebout_engine.fighters").joinpath("reference.csv").read_bytes()
    return [entry.fighter for entry in parse_roster(content).entries]


class ReferenceField:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._arena = pack, Arena(pack, house_deck(), UNSET.resolved(pack))
        self._cards = fighter_cards(reference_fighters(), pack)
        self._slugs = np.array(list(map(_slugs, reference_fighters())))
        # Those who box, and those who slug.
        self._by_style = [np.flatnonzero(self._slugs == each).tolist() for each in (0, 1)]
        self._odds: list[float] = []

    def calibrate(self, job: Job) -> None:
        """Have the field fight itself, once, since other rules spread it differently."""
        if self._odds:
            return
        size = len(self._cards)
        red, blue = np.repeat(np.nonzero(~np.eye(size, dtype=bool)), _FIELD_BOUTS, axis=1)
        scores = self._red_scores(self._cards, red, blue, 0, 0, job)
        # A card is level with itself.
        won = np.eye(size) * _FIELD_BOUTS
        np.add.at(won, (red, blue), scores)
        np.add.at(won, (blue, red), 1 - scores)

        def shares(opponents: list[int]) -> list[float]:
            bouts = 2 * _FIELD_BOUTS * len(opponents)
            return [_share(each, bouts) for each in won[:, opponents].sum(axis=1).tolist()]

        odds, overall = [1.0] * size, shares(list(range(size)))
        for _ in range(_FITTING_STEPS):
            odds = [a * s / _expected(a, odds) for a, s in zip(odds, overall, strict=True)]
        self._odds_against = [list(odds), list(odds)]
        by_style = list(map(shares, self._by_style))
        for style in (0, 1) * _FITTING_STEPS:
            met = [self._met(style, own) for own in (0, 1)]
            self._odds_against[style] = [
                a * s / _expected(a, met[own])
                for a, s, own in zip(
                    self._odds_against[style], by_style[style], self._slugs.tolist(), strict=True
                )
            ]
        self._odds = odds

    def whole_cycles(self, wanted: int, most: int) -> int:
        """A number of bouts. A cycle has one in either corner against each of the field."""
        cycle = 2 * len(self._cards)
        return cycle * max(0, min(ceil(wanted / cycle), most // cycle))

    def score(self, fighter: Fighter, seed: int, first: int, bouts: int, job: Job) -> Array:
        """His wins over boxers and over sluggers, with half of the bouts that nobody wins."""
        size = len(self._cards)
        cards = np.concatenate([self._cards, fighter_cards([fighter], self._pack)])
        opponent, is_red = np.arange(bouts) // 2 % size, np.arange(bouts) % 2 == 0
        red, blue = np.where(is_red, size, opponent), np.where(is_red, opponent, size)
        scores = self._red_scores(cards, red, blue, seed, first, job)
        return np.bincount(self._slugs[opponent], np.where(is_red, scores, 1 - scores))

    def strength(self, won: Array, bouts: int) -> tuple[int, float]:
        """The strength that has this score, and what a bout tells, beside one between equals."""
        field = self._odds
        odds = _odds_for(_share(float(won.sum()), bouts), field)
        variance = fsum(odds * b / ((odds + b) * (odds + b)) for b in field) / len(field)
        return self._points(odds), 4 * variance

    def strengths_by_style(self, fighter: Fighter, won: Array, bouts: int) -> Iterator[int]:
        for style, wins in enumerate(won.tolist()):
            met = self._met(style, _slugs(fighter))
            yield self._points(_odds_for(_share(wins, bouts * len(met) // len(self._cards)), met))

    def _met(self, style: int, by: int) -> list[float]:
        """The odds of the field's cards of one style, against a fighter whose style is `by`."""
        return [self._odds_against[by][each] for each in self._by_style[style]]

    def _points(self, odds: float) -> int:
        lead = fsum(log10(odds / other) for other in self._odds) / len(self._odds)
        return round(_MEAN + _TENFOLD * lead)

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


def _odds_for(share: float, field: Sequence[float]) -> float:
    low, high = min(field) * 1e-7, max(field) * 1e7
    while high > low * 1.0001:
        odds = sqrt(low * high)
        low, high = (odds, high) if _expected(odds, field) < share else (low, odds)
    return odds


def _share(won: float, bouts: int) -> float:
    """Half a point either way keeps the odds finite under any house rules."""
    return (won + 0.5) / (bouts + 1)


def _slugs(fighter: Fighter) -> int:
    """1 if he slugs without an order, and 0 if he boxes."""
    return int((usual_style(fighter) or styles_of(fighter)[-1]) == Style.SLUGGER)
