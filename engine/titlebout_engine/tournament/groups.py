"""A round robin in each group, and then a bracket for the best of each."""

from collections.abc import Sequence

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.elimination import Elimination
from titlebout_engine.tournament.formats import Playing, Schedule, numbered
from titlebout_engine.tournament.group_draw import draw_by_halves, spread_draw
from titlebout_engine.tournament.results import Stage
from titlebout_engine.tournament.round_robin import circle_pairings


class _GroupStage(Schedule):
    def __init__(self, group_of: Array, bouts_each: int) -> None:
        sizes, members = np.bincount(group_of), np.argsort(group_of, kind="stable")
        parts = []
        for start, size in zip((sizes.cumsum() - sizes).tolist(), sizes.tolist(), strict=True):
            stage, opener, other = circle_pairings(size, np.arange(size * (size - 1) // 2))
            parts.append([stage, members[start + opener], members[start + other]])
        listed = np.hstack(parts)
        self._pairings = listed[:, np.argsort(listed[0], kind="stable")]
        stages = numbered("Group round", listed[0].max() + 1)
        super().__init__(len(group_of), stages, listed.shape[1], bouts_each)

    def wave(self, block: Block, pairings: Array) -> Wave:
        stage, opener, other = self._pairings[:, pairings]
        return block.wave(stage, opener, other, self.bouts_each)


class Groups:
    """Unless `spread`, it has the draw by halves, which is that of its bouts' fingerprint."""

    def __init__(
        self, entrants: int, groups: int, advancing: int, bouts_each: int, spread: bool
    ) -> None:
        # Seeds are dealt to and fro, which evens the groups out.
        row, column = np.divmod(np.arange(entrants), groups)
        self._group_of = np.where(row % 2, groups - 1 - column, column)
        self._first = first = _GroupStage(self._group_of, bouts_each)
        self._bracket = Elimination(groups * advancing, bouts_each, False, len(first.stages))
        seeds = (spread_draw if spread else draw_by_halves)(groups, advancing)
        self._draw = np.divmod(np.argsort(seeds, axis=None), groups)
        self.stages: Sequence[Stage] = [*first.stages, *self._bracket.stages]
        self.milestones: Sequence[str] = self._bracket.milestones
        self.most_bouts = first.most_bouts + self._bracket.most_bouts

    def play(self, block: Block) -> Playing:
        yield from self._first.play(block)
        by_group = block.ranking(np.tile(-self._group_of, (block.size, 1)))
        sizes = np.bincount(self._group_of)
        starts = sizes.cumsum() - sizes
        places = np.argsort(by_group) - starts[self._group_of]
        points = block.record.points(self._first.bouts_each)
        place, group = self._draw
        # Those who go no further are ranked by their place in the group.
        finish = yield from self._bracket.play(block, by_group[:, starts[group] + place], -places)
        return finish._replace(groups=np.array([self._group_of + 1, places[0] + 1, points[0]]).T)
