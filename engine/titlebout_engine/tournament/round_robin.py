"""Everyone meets everyone, by the circle method."""

from collections.abc import Iterator

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.formats import League, Playing
from titlebout_engine.tournament.plan import rounds_to_meet_all
from titlebout_engine.tournament.results import TournamentBouts

_PAIRINGS_AT_ONCE = 65_536


class RoundRobin(League):
    def __init__(self, entrants: int, bouts_each: int) -> None:
        self._circle = rounds_to_meet_all(entrants)
        self._per_round = entrants // 2
        self._is_odd = entrants % 2
        super().__init__(entrants, self._circle, bouts_each)

    def play(self, block: Block) -> Playing:
        yield from block.fight(self._waves(block), block.size * self.most_bouts)
        return self.finish(block)

    def play_only(self, block: Block, index: int) -> Iterator[TournamentBouts]:
        """No pairing depends on a result, so one bout can be fought without the rest."""
        pairing, nth = divmod(index, self.bouts_each)
        stage, opener, other = self._pairings(np.array([pairing]))
        block.skip(index)
        sides = (other, opener) if nth % 2 else (opener, other)
        return block.fight([block.wave(stage, *sides, 1)], 1)

    def _waves(self, block: Block) -> Iterator[Wave]:
        total, step = self._circle * self._per_round, max(1, _PAIRINGS_AT_ONCE // block.size)
        for start in range(0, total, step):
            pairings = np.arange(start, min(start + step, total))
            yield block.wave(*self._pairings(pairings), self.bouts_each)

    def _pairings(self, pairings: Array) -> tuple[Array, Array, Array]:
        """In an even field the last seed stays put, and meets whoever would otherwise rest."""
        stage, distance = np.divmod(pairings, self._per_round)
        distance += self._is_odd
        ahead = (stage + distance) % self._circle
        behind = np.where(distance == 0, self._circle, (stage - distance) % self._circle)
        # This gives everyone the red corner in half of the pairings, as near as can be.
        flip = np.where(distance == 0, stage, distance) % 2 == 1
        return stage, np.where(flip, behind, ahead), np.where(flip, ahead, behind)
