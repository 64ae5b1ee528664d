"""A round robin in each group, and then a bracket for the best of each.

A draw gives a seed in the bracket, from 0, for each place and group. The winners have the first
seeds in the order of their groups, the runners-up the next, and so on.
"""

from collections.abc import Sequence

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.elimination import Elimination
from titlebout_engine.tournament.formats import Playing, Schedule, circle_pairings, numbered
from titlebout_engine.tournament.results import Stage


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


def spread_draw(groups: int, advancing: int) -> Array:
    """A group's places go to different halves two by two, quarters four by four, and so on."""
    if groups % 2:
        # Dealing to and fro does it for an odd number of groups.
        seeds = np.arange(groups * advancing).reshape(advancing, groups)
        seeds[1::2] = seeds[1::2, ::-1]
        return seeds
    # Each half of the bracket is a draw for half as many groups. Two places that would share
    # a part of that one go to different halves.
    seeds, half = spread_draw(groups // 2, advancing), np.zeros(advancing, int)
    for place in range(1, advancing):
        parts = 1 << place.bit_length() - 1
        part = _part(seeds[:, 0], parts).tolist()
        half[place] = 1 - half[part.index(part[place])]
    one = 2 * seeds + (half[:, None] ^ seeds % 2)
    both = np.hstack([one, one ^ 1])
    return both[:, np.argsort(both[0])]


def draw_by_halves(groups: int, advancing: int) -> Array:
    """A group's places go to either half in turn, as far as there is room."""
    seeds = np.arange(groups * advancing).reshape(advancing, groups)
    half = _part(seeds, 2)
    for place in range(1, advancing):
        wanting = np.argsort((half[0] + place) % 2, kind="stable")
        seeds[place, wanting] = seeds[place, np.argsort(half[place], kind="stable")]
    return seeds


def halves_suffice(groups: int, advancing: int) -> bool:
    """Whether the draw by halves keeps a group's rivals apart as long as the spread one."""
    seeds = draw_by_halves(groups, advancing)
    return all(
        np.diff(np.sort(_part(seeds[first : first + parts], parts), axis=0), axis=0).all()
        for parts in (2 << level for level in range((advancing - 1).bit_length()))
        for first in range(0, advancing, parts)
    )


def _part(seeds: Array, parts: int) -> Array:
    """Which half, quarter or smaller part of the usual bracket each seed is in."""
    part: Array = (seeds ^ seeds >> 1) % parts
    return part
