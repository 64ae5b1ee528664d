"""Draws those who leave the groups into a bracket: a seed, from 0, for each place and group.

The winners have the first seeds in the order of their groups, the runners-up the next, and so on.
"""

import numpy as np

from titlebout_engine.bout.arena import Array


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
