"""What every format provides, and the tie-breaks that they share."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Record
from titlebout_engine.tournament.results import Match, Stage, TournamentBouts

_TOP_PLACES = (2, 4, 8)


class Finish(NamedTuple):
    """By repeat: the seeds from first place to last, and those that reached each milestone."""

    order: Array
    reached: Sequence[Array]


# Matches are reported only for the first repeat of a block, with its seeds in place of entrants.
Playing = Generator[TournamentBouts | Match, None, Finish]


class Format(Protocol):
    stages: Sequence[Stage]
    milestones: Sequence[str]
    # In one repeat: the most bouts that there can be.
    most_bouts: int

    def play(self, block: Block) -> Playing: ...


def ranking(record: Record, bouts_each: int, *first: Array) -> Array:
    """Best first: by `first`, points, opponents' points, wins, stoppages, and last by position."""
    keys = (
        *first,
        record.points(bouts_each),
        record.opponents_points,
        record.wins,
        record.stoppages,
    )
    return np.lexsort([-key for key in reversed(keys)])


class League:
    """A format in which nobody is knocked out, so that milestones are places."""

    def __init__(self, entrants: int, rounds: int, bouts_each: int) -> None:
        self.bouts_each = bouts_each
        self.stages: Sequence[Stage] = [Stage(f"Round {n}") for n in range(1, rounds + 1)]
        self._places = [places for places in _TOP_PLACES if places < entrants]
        self.milestones: Sequence[str] = [f"Top {places}" for places in self._places]
        self.most_bouts = rounds * (entrants // 2) * bouts_each

    def finish(self, block: Block) -> Finish:
        order = ranking(block.record, self.bouts_each)
        return Finish(order, [order[:, :places] for places in self._places])
