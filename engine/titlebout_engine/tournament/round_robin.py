"""Everyone meets everyone, by the circle method."""

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.formats import Schedule, numbered
from titlebout_engine.tournament.plan import rounds_to_meet_all


class RoundRobin(Schedule):
    def __init__(self, entrants: int, bouts_each: int) -> None:
        stages = numbered("Round", rounds_to_meet_all(entrants))
        super().__init__(entrants, stages, entrants * (entrants - 1) // 2, bouts_each)

    def wave(self, block: Block, pairings: Array) -> Wave:
        return block.wave(*circle_pairings(block.entrants, pairings), self.bouts_each)


def circle_pairings(entrants: int, pairings: Array) -> tuple[Array, Array, Array]:
    """The stage, the opener and the other.

    In an even field the last seed stays put, and meets whoever would otherwise rest.
    """
    circle = rounds_to_meet_all(entrants)
    stage, distance = np.divmod(pairings, entrants // 2)
    distance += entrants % 2
    ahead = (stage + distance) % circle
    behind = np.where(distance == 0, circle, (stage - distance) % circle)
    # This gives everyone the red corner in half of the pairings, as near as can be.
    flip = np.where(distance == 0, stage, distance) % 2 == 1
    return stage, np.where(flip, behind, ahead), np.where(flip, ahead, behind)
