"""Some repeats of a tournament, played side by side.

Arrays have a row for each repeat, so a thousand small tournaments cost the interpreter no more
than one. Entrants are known here by their seed, from 0.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from titlebout_engine.bout.arena import Arena, Array, seeds
from titlebout_engine.bout.kernel import records
from titlebout_engine.execution.jobs import Job
from titlebout_engine.ring.bout_terms import DECISIONS, Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.tournament.executors import Batch, BoutExecutor
from titlebout_engine.tournament.plan import TieBreak, TournamentPlan
from titlebout_engine.tournament.ranking import EntrantRecords, ranking
from titlebout_engine.tournament.results import TournamentBouts


class Wave(NamedTuple):
    """Pairings to fight at once, in order of repeat. `opener` is red in the first bout."""

    repeat: Array
    stage: Array
    opener: Array
    other: Array
    bouts_each: int
    # Those of each pairing, in place of its stage's.
    rounds: Array | None = None
    # For each pairing, a number that stands for the options that it changes; 0 for none.
    rules: Array | None = None


class _Chunk(NamedTuple):
    wave: Wave
    pairing: Array
    swapped: Array
    corners: tuple[Array, Array]
    bout_index: Array
    pairings: Array


class Block:
    def __init__(
        self,
        plan: TournamentPlan,
        repeats: range,
        by_seed: Array,
        numbers_each: int,
        rounds: Array,
        arena_for: Callable[[int], Arena],
        executor: BoutExecutor,
        job: Job,
    ) -> None:
        """`by_seed` has each repeat's contenders in seed order, and `rounds` each stage's."""
        self.size, self.entrants = by_seed.shape
        self.by_seed = by_seed
        self.job = job
        self._counts = np.zeros((len(EntrantRecords._fields), *by_seed.shape), np.int64)
        self.record = EntrantRecords._make(self._counts)
        self.methods = np.zeros(_METHODS, np.int64)
        self._repeats = repeats
        self._plan = plan
        self._rounds = rounds
        self._decided: list[Array] = []
        self._arena_for = arena_for
        self._executor = executor
        self._next_index = np.arange(repeats.start, repeats.stop) * numbers_each

    def seeds_of(self, entrants: Array) -> Array:
        """With a row for each repeat."""
        rows = np.arange(self.size)[:, None] * len(self._plan.entrants)
        keys = (self.by_seed + rows).ravel()
        order = np.argsort(keys)
        found: Array = order[np.searchsorted(keys[order], entrants + rows)] % self.entrants
        return found

    def ranking(self, *first: Array) -> Array:
        return ranking(self._plan, self.record, first, self._decided)

    def wave(
        self, stage: Array | int, opener: Array, other: Array, bouts_each: int, *own: Array
    ) -> Wave:
        """A wave from arrays with a row for each repeat, or one row for all."""
        shape = (self.size, opener.shape[-1])
        parts = (np.arange(self.size)[:, None], stage, opener, other, *own)
        repeat, stages, openers, others, *rest = (np.broadcast_to(p, shape).ravel() for p in parts)
        return Wave(repeat, stages, openers, others, bouts_each, *rest)

    def skip(self, bouts: int) -> None:
        """Pass over the numbers of bouts that need not be fought."""
        self._next_index += bouts

    def settle(self, wave: Wave) -> Generator[TournamentBouts, None, tuple[Array, Array]]:
        """Fight a wave, and give the opener's and the other's wins in each pairing."""
        wins = np.zeros((2, len(wave.opener)), np.int64)
        for chunk, fought in self._fight([wave], len(wave.opener) * wave.bouts_each):
            decided = fought.winner != Winner.EVEN
            by_other = (fought.winner == Winner.BLUE) != chunk.swapped
            np.add.at(wins, (by_other[decided].astype(np.intp), chunk.pairing[decided]), 1)
            yield fought
        return wins[0], wins[1]

    def fight(self, waves: Iterable[Wave], bouts: int) -> Iterator[TournamentBouts]:
        """Fight waves that do not depend on each other, with no pause between them."""
        return (fought for _, fought in self._fight(waves, bouts))

    def _fight(self, waves: Iterable[Wave], bouts: int) -> Iterator[tuple[_Chunk, TournamentBouts]]:
        size, under_way = self._executor.chunk_size(bouts), deque[tuple[_Chunk, list[Array]]]()

        def batches() -> Iterator[Batch]:
            for wave in waves:
                for chunk in self._chunks(wave, size):
                    rules, places = _by_rules(chunk)
                    under_way.append((chunk, places))
                    parts = map(chunk.pairings.take, places) if places else [chunk.pairings]
                    yield from map(Batch, map(self._arena_for, rules), parts)

        for results in (coming := self._executor.fight(batches(), bouts)):
            chunk, places = under_way.popleft()
            if places:
                parts = [results, *islice(coming, len(places) - 1)]
                results = np.empty(len(chunk.pairings), records.RESULT)
                results[np.concatenate(places)] = np.concatenate(parts)
            fought = self._book(chunk, results)
            self.job.advance(len(results))
            yield chunk, fought

    def _chunks(self, wave: Wave, size: int) -> Iterator[_Chunk]:
        each, counts = wave.bouts_each, np.bincount(wave.repeat, minlength=self.size)
        place_in_repeat = np.arange(len(wave.repeat)) - (counts.cumsum() - counts)[wave.repeat]
        first_index = self._next_index[wave.repeat] + place_in_repeat * each
        self._next_index += counts * each
        # Each pairing's opener and then the other, as positions in an array by repeat and seed.
        places = np.column_stack([wave.opener, wave.other]) + wave.repeat[:, None] * self.entrants
        places, total = places.ravel(), len(wave.opener) * each
        rounds = self._rounds[wave.stage] if wave.rounds is None else wave.rounds
        for start in range(0, total, size):
            pairing, nth = np.divmod(np.arange(start, min(start + size, total)), each)
            swapped, index = (nth & 1).astype(bool), first_index[pairing] + nth
            pairings = np.empty(len(index), records.PAIRING)
            pairings["seed"] = seeds(self._plan.seed or 0, index)
            pairings["rounds"] = rounds[pairing]
            in_red = 2 * pairing + swapped
            corners = places[in_red], places[in_red ^ 1]
            pairings["red"], pairings["blue"] = map(self.by_seed.take, corners)
            yield _Chunk(wave, pairing, swapped, corners, index, pairings)

    def _book(self, chunk: _Chunk, results: Array) -> TournamentBouts:
        wave, pairing, _, corners, index, pairings = chunk
        repeat, winner, method = wave.repeat[pairing], results["winner"], results["method"]
        ending = winner.astype(np.intp) * _METHODS + method
        for places, (counted_in, stops) in zip(corners, _BOOKING, strict=True):
            np.add.at(self._counts.ravel(), counted_in[ending] * self.by_seed.size + places, 1)
            np.add.at(self.record.stoppages.ravel(), places, stops[ending])
        if TieBreak.HEAD_TO_HEAD in self._plan.tie_breaks:
            by_result = np.where(winner == Winner.RED, corners, corners[::-1])
            self._decided.append(by_result[:, winner != Winner.EVEN].astype(np.int32))
        self.methods += np.bincount(method, minlength=len(self.methods))
        return TournamentBouts(
            number=index + 1,
            seed=pairings["seed"],
            repeat=repeat + self._repeats.start + 1,
            stage=wave.stage[pairing],
            red=pairings["red"],
            blue=pairings["blue"],
            winner=winner,
            method=method,
            round=results["round_number"],
            scorecards=results["totals"],
            scheduled_rounds=pairings["rounds"],
        )


def _by_rules(chunk: _Chunk) -> tuple[list[int], list[Array]]:
    """The chunk's different rules and, if there are several, the places of each one's bouts."""
    if chunk.wave.rules is None:
        return [0], []
    rules = chunk.wave.rules[chunk.pairing]
    different = np.unique(rules).tolist()
    return different, [np.flatnonzero(rules == each) for each in different if different[1:]]


def _booking(corner: Winner) -> tuple[Array, Array]:
    """By ending: the record's field in which it counts for a corner, and if as a stoppage."""
    fields, stops = [], []
    for winner, method in product(range(len(Winner) + 1), range(_METHODS)):
        if winner == Winner.EVEN:
            field = "no_contests" if method == Method.NO_CONTEST else "draws"
        else:
            field = "wins" if winner == corner else "losses"
        fields.append(EntrantRecords._fields.index(field))
        stops.append(winner == corner and method not in DECISIONS)
    return np.array(fields), np.array(stops, np.int64)


_METHODS = len(Method) + 1
_BOOKING = _booking(Winner.RED), _booking(Winner.BLUE)
