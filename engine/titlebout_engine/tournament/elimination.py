"""Single and double elimination."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.brackets import BracketLayout, Round
from titlebout_engine.tournament.formats import Finish, Playing
from titlebout_engine.tournament.plan import Bracket
from titlebout_engine.tournament.results import Match, Stage, TournamentBouts

MOST_REMATCHES = 3


class _Settled(NamedTuple):
    first: Array
    second: Array
    first_wins: Array
    second_wins: Array
    bouts: Array
    winner: Array

    @property
    def loser(self) -> Array:
        loser: Array = self.first + self.second - self.winner
        return loser

    def match(self, index: int, stage: int, position: int) -> Match:
        first, second, wins, losses, bouts, winner = (int(part[index]) for part in self)
        return Match(stage, position, first, second, wins, losses, bouts, winner, wins == losses)


class Elimination:
    def __init__(self, entrants: int, bouts_each: int, double: bool, first_stage: int = 0) -> None:
        self._first_stage = first_stage
        self._layout = BracketLayout(entrants, double)
        self._bouts_each = bouts_each
        self._double = double
        stages = [each.stage for each in self._layout.rounds]
        self.milestones: Sequence[str] = [stage.name for stage in stages]
        reset = [Stage("Grand final reset", Bracket.GRAND_FINAL)] * double
        self.stages: Sequence[Stage] = stages + reset
        ties = sum(len(each.ties) for each in self._layout.rounds)
        self.most_bouts = (ties + len(reset)) * (bouts_each + MOST_REMATCHES)

    def play(
        self, block: Block, entering: Array | None = None, earlier: Array | int = 0
    ) -> Playing:
        """Without `entering`, all enter by seed. `earlier`, at most 0, ranks the others."""
        entering = np.arange(block.entrants) if entering is None else entering
        slots = np.zeros((block.size, self._layout.slots), np.int64)
        slots[:, : entering.shape[-1]] = entering
        # The stage of an entrant's latest lost match, which in the end is where they went out.
        lasted, reached = np.zeros_like(block.by_seed) + earlier, []
        for stage, each in enumerate(self._layout.rounds, self._first_stage):
            _, first, second, winner, loser = map(list, zip(*each.ties, strict=True))
            wave = block.wave(stage, slots[:, first], slots[:, second], self._bouts_each)
            settled = yield from _settle(block, wave)
            slots[:, winner] = settled.winner.reshape(block.size, -1)
            slots[:, loser] = settled.loser.reshape(block.size, -1)
            lasted[wave.repeat, settled.loser] = stage
            reached.append(slots[:, first + second + [slot for _, slot in each.byes]])
            yield from sorted(_matches(stage, each, settled, slots[0]))
        champion = settled.winner
        if self._double:
            again = np.flatnonzero(champion == settled.second)
            stages = np.full(len(again), len(self.stages) - 1)
            wave = Wave(
                again, stages, settled.first[again], settled.second[again], self._bouts_each
            )
            reset = yield from _settle(block, wave)
            champion[again], lasted[again, reset.loser] = reset.winner, stages
            if 0 in again[:1]:
                yield reset.match(0, len(self.stages) - 1, 0)
        lasted[np.arange(block.size), champion] = self._first_stage + len(self.stages)
        return Finish(block.ranking(lasted), reached)


def _matches(stage: int, each: Round, settled: _Settled, slots: Array) -> Iterator[Match]:
    for index, tie in enumerate(each.ties):
        yield settled.match(index, stage, tie.position)
    for position, slot in each.byes:
        yield Match(stage, position, int(slots[slot]), winner=int(slots[slot]))


def _settle(block: Block, ties: Wave) -> Generator[TournamentBouts, None, _Settled]:
    """The higher seed opens in red. A level match gets rematches, and then goes to that seed."""
    repeat, stage, first, second, bouts_each, *_ = ties
    higher, lower = np.minimum(first, second), np.maximum(first, second)
    ahead, behind = yield from block.settle(ties._replace(opener=higher, other=lower))
    bouts = np.full(len(first), bouts_each)
    for fought in range(bouts_each, bouts_each + MOST_REMATCHES):
        level = np.flatnonzero(ahead == behind)
        if not len(level):
            break
        corners = slice(None, None, -1 if fought % 2 else 1)
        red, blue = (higher[level], lower[level])[corners]
        wins = yield from block.settle(Wave(repeat[level], stage[level], red, blue, 1))
        ahead[level] += wins[corners][0]
        behind[level] += wins[corners][1]
        bouts[level] += 1
    on_top = first == higher
    return _Settled(
        first,
        second,
        np.where(on_top, ahead, behind),
        np.where(on_top, behind, ahead),
        bouts,
        np.where(ahead >= behind, higher, lower),
    )
