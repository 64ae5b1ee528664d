"""What every format provides, what the leagues share, and the round robin."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.plan import rounds_to_meet_all
from titlebout_engine.tournament.results import Match, Stage, TournamentBouts

TOP_PLACES = (2, 4, 8)
PAIRINGS_AT_ONCE = 65_536


class Finish(NamedTuple):
    """By repeat: the seeds from first place to last, and those that reached each milestone."""

    order: Array
    reached: Sequence[Array]
    # By seed, in the first repeat: the group, the place in it, and the half points won there.
    groups: Array | None = None


# Matches are reported only for the first repeat of a block, with its seeds in place of entrants.
Playing = Generator[TournamentBouts | Match, None, Finish]


class Format(Protocol):
    stages: Sequence[Stage]
    milestones: Sequence[str]
    # In one repeat: the most bouts that there can be.
    most_bouts: int

    def play(self, block: Block) -> Playing: ...


class League:
    """A format in which nobody is knocked out, so that milestones are places."""

    def __init__(
        self, entrants: int, stages: Iterable[str], pairings: int, bouts_each: int
    ) -> None:
        self.bouts_each = bouts_each
        self.stages: Sequence[Stage] = list(map(Stage, stages))
        self._places = [places for places in TOP_PLACES if places < entrants]
        self.milestones: Sequence[str] = [f"Top {places}" for places in self._places]
        self.most_bouts = pairings * bouts_each

    def finish(self, block: Block) -> Finish:
        order = block.ranking()
        return Finish(order, [order[:, :places] for places in self._places])


class Schedule(League, ABC):
    """A league in which no pairing depends on a result."""

    @abstractmethod
    def wave(self, block: Block, pairings: Array) -> Wave:
        """The pairings with these indexes."""

    def play(self, block: Block) -> Playing:
        total, step = self.most_bouts // self.bouts_each, max(1, PAIRINGS_AT_ONCE // block.size)
        parts = (np.arange(start, min(start + step, total)) for start in range(0, total, step))
        yield from block.fight(map(partial(self.wave, block), parts), block.size * self.most_bouts)
        return self.finish(block)

    def play_only(self, block: Block, index: int) -> Iterator[TournamentBouts]:
        """One bout, without the rest."""
        pairing, nth = divmod(index, self.bouts_each)
        wave = self.wave(block, np.array([pairing]))._replace(bouts_each=1)
        block.skip(index)
        swapped = wave._replace(opener=wave.other, other=wave.opener)
        return block.fight([swapped if nth % 2 else wave], 1)


def numbered(name: str, count: int) -> list[str]:
    return [f"{name} {number}" for number in range(1, count + 1)]


class RoundRobin(Schedule):
    """Everyone meets everyone, by the circle method."""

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
