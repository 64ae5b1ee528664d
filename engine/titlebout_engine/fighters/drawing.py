"""Draws the numbers of cards. An array has a row for each rating, and a column for each card.

A seed must give the same cards everywhere. So this only adds, multiplies, divides and takes square
roots, one element at a time, which IEEE 754 defines to the last bit.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum, sqrt

import numpy as np

from titlebout_engine.bout.arena import Array, seeds
from titlebout_engine.charts.numbers import BAND_SERIES, CARD_NUMBERS, numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.ring.fighters import (
    Division,
    Fighter,
    FoulRating,
    HittingBands,
    Ratings,
    Strategy,
    Style,
)

_ROW = {name: row for row, name in enumerate(CARD_NUMBERS)}
_OVERALL, _ENDURANCE = _ROW["overall"], _ROW["endurance"]
_RATINGS = slice(_ROW[Ratings._fields[0]], _ROW[Ratings._fields[-1]] + 1)
_HITTING = slice(_RATINGS.stop, _RATINGS.stop + len(HittingBands._fields))
_STRATEGY = slice(_HITTING.stop, None)
_SERIES = [[_ROW[name] for name in series] for series in BAND_SERIES]
_FOULS = np.array([None, *FoulRating], object)
# A card takes a draw for each rating, and these.
_STYLE, _HAS_TRAIT, _TRAIT, _DRAWS = range(len(_ROW), len(_ROW) + 4)
# A rating that meets its bound leaves the rest of a correction to the others, in the next pass.
_PASSES = 3
# However odd a fixed rating is, those that follow it move as for this many standard deviations.
_FURTHEST = 5


class CardModel:
    def __init__(self, pack: Pack) -> None:
        self._numbers = numbers = numbers_of(pack).fighters
        ratings = [numbers.ratings[name] for name in _ROW]
        self._mean, self._spread, self._low, self._high, self._worth, self._fatigue = (
            np.array([getattr(each, key) for each in ratings], float).reshape(len(_ROW), -1)
            for key in ("mean", "spread", "low", "high", "worth", "fatigue")
        )
        self._follows = [sorted((_ROW[n], c) for n, c in each.follows.items()) for each in ratings]
        self._own, self._with_overall = _own_shares_and_overall(self._follows)
        self._styles = np.repeat(np.arange(len(Style)), numbers.styles)

    def cards(
        self,
        names: Sequence[str],
        seed: int,
        first: int,
        overall: Sequence[int],
        style: Style | None,
        division: Division | None,
        fixed: Mapping[str, int],
    ) -> list[Fighter]:
        numbers = self._numbers
        places = np.arange(first, first + len(names)) * _DRAWS + np.arange(_DRAWS)[:, None]
        luck = seeds(seed, places)
        even = (luck >> np.uint64(48)).astype(float) / 2**16
        styles = np.full(len(names), style - 1) if style else _pick(self._styles, even[_STYLE])
        given: dict[int, Array | int] = {_ROW[name]: value for name, value in fixed.items()}
        if overall:
            given[_OVERALL] = _pick(np.array(overall), even[_OVERALL])
        values = self._values(_bell(luck[: len(_ROW)]), styles, given)
        # Cards are rated within their division, so its changes leave OR alone.
        for name, change in (numbers.divisions[division] if division else {}).items():
            values[_ROW[name]] += change
        fresh = np.clip(np.floor(values + 0.5), self._low, self._high)
        for row, value in given.items():
            fresh[row] = value
        _order_bands(fresh, given)
        tired = fresh + np.floor(self._fatigue + even[: len(_ROW)])
        tired = np.clip(tired, np.minimum(self._low, fresh), np.maximum(self._high, fresh))
        _order_bands(tired, {})
        traits = _pick(np.arange(len(numbers.traits)), even[_TRAIT]).tolist()
        has_trait = (even[_HAS_TRAIT] < numbers.trait_share).tolist()
        whole, every_style = fresh.astype(int), list(Style)
        blank = Fighter._field_defaults | {"division": division}
        rest = [blank[name] for name in Fighter._fields[Fighter._fields.index("strategy") + 1 :]]
        return [
            Fighter._make((*card, "", rank, (numbers.traits[trait],) * has, strategy, *rest))
            for *card, rank, trait, has, strategy in zip(
                names,
                [every_style[each] for each in styles.tolist()],
                whole[_ENDURANCE].tolist(),
                _ratings(whole),
                map(HittingBands._make, whole[_HITTING].T.tolist()),
                _ratings(tired.astype(int)),
                whole[_OVERALL].tolist(),
                traits,
                has_trait,
                map(Strategy._make, whole[_STRATEGY].T.tolist()),
                strict=True,
            )
        ]

    def _values(self, scores: Array, styles: Array, given: Mapping[int, Array | int]) -> Array:
        """From each rating's own luck, in standard deviations, to ratings that are worth the OR."""
        mean, spread = self._mean[:, styles], self._spread[:, styles]
        for row, follows in enumerate(self._follows):
            if row in given:
                score = (given[row] - mean[row]) / np.maximum(spread[row], 0.01)
                scores[row] = np.clip(score, -_FURTHEST, _FURTHEST)
            elif follows:
                scores[row] *= self._own[row]
                for earlier, weight in follows:
                    scores[row] += weight * scores[earlier]
        values: Array = np.clip(mean + spread * scores, self._low, self._high)
        slope = spread * self._with_overall
        for row, value in given.items():
            values[row], slope[row] = value, 0

        def deserved() -> Array:
            overall: Array = mean[_OVERALL] + _total(self._worth * (values - mean))
            return overall

        if given and _OVERALL not in given:
            values[_OVERALL] = deserved()
            return values
        low, high = np.minimum(self._low, values), np.maximum(self._high, values)
        step = slope / np.maximum(_total(self._worth * slope), 0.1)
        for _ in range(_PASSES):
            values = np.clip(values + step * (values[_OVERALL] - deserved()), low, high)
        return values


card_model = lru_cache(maxsize=16)(CardModel)


def _own_shares_and_overall(follows: list[list[tuple[int, float]]]) -> tuple[list[float], Array]:
    """For each rating, the weight of its own luck, and its correlation with OR."""
    pairs, own = np.eye(len(follows)), []
    for row, earlier in enumerate(follows):
        for other in range(row):
            pairs[row, other] = pairs[other, row] = fsum(c * pairs[at, other] for at, c in earlier)
        own.append(sqrt(max(0, 1 - fsum(c * pairs[row, at] for at, c in earlier))))
    pairs[_OVERALL, _OVERALL] = 0
    return own, pairs[:, [_OVERALL]]


def _bell(luck: Array) -> Array:
    """Nearly normal, with a mean of 0 and a deviation of 1: the sum of four dice of 4,096 faces."""
    dice = sum((luck >> np.uint64(shift)) & np.uint64(4_095) for shift in (0, 12, 24, 36))
    scores: Array = (np.asarray(dice, float) - 2 * 4_095) * (sqrt(3) / 4_096)
    return scores


def _pick(choices: Array, even: Array) -> Array:
    picked: Array = choices[(even * len(choices)).astype(int)]
    return picked


def _total(rows: Array) -> Array:
    """Unlike `sum`, this adds in one defined order."""
    total: Array = np.add.accumulate(rows)[-1]
    return total


def _order_bands(values: Array, given: Mapping[int, object]) -> None:
    for rows in _SERIES:
        for place, row in enumerate(rows):
            if row in given:
                values[rows[:place]] = np.minimum(values[rows[:place]], values[row])
        values[rows] = np.maximum.accumulate(values[rows])


def _ratings(whole: Array) -> list[Ratings]:
    rows = whole[_RATINGS].tolist()
    rows[Ratings._fields.index("foul")] = _FOULS[whole[_ROW["foul"]]].tolist()
    return list(map(Ratings._make, zip(*rows, strict=True)))
