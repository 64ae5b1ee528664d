"""The Swiss system: each round pairs entrants with similar scores who have not yet met."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.block import Block
from titlebout_engine.tournament.formats import League, Playing, numbered
from titlebout_engine.tournament.matching import Pair, pair_up
from titlebout_engine.tournament.results import Match

Pairer = Callable[[list[int], list[list[int]]], list[Pair]]


class Swiss(League):
    """Without `fair_byes` it gives the results of the first release, for their fingerprint."""

    def __init__(self, entrants: int, rounds: int, bouts_each: int, fair_byes: bool) -> None:
        super().__init__(entrants, numbered("Round", rounds), rounds * (entrants // 2), bouts_each)
        self._fair_byes = fair_byes
        self.pair_up: Pairer = pair_up

    def play(self, block: Block) -> Playing:
        # An odd field gains a last entrant who stands for the bye.
        bye, size = block.entrants, block.entrants + block.entrants % 2
        opponents = np.zeros((block.size, size, len(self.stages)), np.int64)
        reds, rows = np.zeros((block.size, size), np.int64), np.arange(block.size)[:, None]
        for stage in range(len(self.stages)):
            points = block.record.points(self.bouts_each)
            pairs = np.array(list(self._pair(block, points, opponents[:, :, :stage])))
            first, second = pairs[:, :, 0], pairs[:, :, 1]
            opponents[rows, first, stage], opponents[rows, second, stage] = second, first
            resting = first[second == bye]
            if size > bye:
                block.record.byes[rows[:, 0], resting] += 1
                first, second = first[:, :-1], second[:, :-1]
            # Whoever has opened in red less often does so now.
            flip = reds[rows, second] < reds[rows, first]
            first, second = np.where(flip, second, first), np.where(flip, first, second)
            reds[rows, first] += 1
            wins = yield from block.settle(block.wave(stage, first, second, self.bouts_each))
            yield from self._matches(stage, first[0].tolist(), second[0].tolist(), *wins)
            for seed in resting[:1].tolist():
                yield Match(stage, first.shape[1], seed, winner=seed)
        points = np.pad(block.record.points(self.bouts_each), [(0, 0), (0, 1)])
        block.record.opponents_points[:] = points[rows[:, :, None], opponents[:, :bye]].sum(axis=2)
        if self._fair_byes:
            block.record.opponents_points[:] += block.record.byes * points[:, :bye]
        return self.finish(block)

    def _pair(self, block: Block, points: Array, opponents: Array) -> Iterator[list[Pair]]:
        """For each repeat: the pairs of seeds, with the bye last."""
        for scores, met in zip(points.tolist(), opponents, strict=True):
            block.job.advance()
            if len(met) > len(scores) and self._fair_byes:
                yield self._with_fair_bye(block, scores, met)
                continue
            order, levels = _pairing_order(scores)
            if len(met) > len(order):
                order, levels = [*order, len(order)], [*levels, levels[-1]]
            yield sorted(self._matched(order, levels, met), key=lambda pair: pair[1] == len(scores))

    def _with_fair_bye(self, block: Block, scores: list[int], met: Array) -> list[Pair]:
        """It goes to the lowest who has had none, of those who leave the fewest rematches."""
        bye, tried = len(scores), dict[int, list[Pair]]()
        for seed in sorted(range(bye), key=lambda seed: (scores[seed], -seed)):
            if seed not in met[bye]:
                block.job.advance()
                pairs = self._matched(*_pairing_order(scores, resting=seed), met)
                firsts, seconds = np.array(pairs).T
                rematches = int((met[firsts] == seconds[:, None]).sum())
                tried.setdefault(rematches, [*pairs, (seed, bye)])
                if not rematches:
                    break
        return tried[min(tried)]

    def _matched(self, order: list[int], levels: list[int], met: Array) -> list[Pair]:
        position = np.full(len(met), -1)
        position[order] = np.arange(len(order))
        pairs = self.pair_up(levels, position[met[order]].tolist())
        return [(order[first], order[second]) for first, second in pairs]

    def _matches(
        self, stage: int, firsts: list[int], seconds: list[int], wins: Array, losses: Array
    ) -> Iterator[Match]:
        for position, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
            won, lost = int(wins[position]), int(losses[position])
            winner = None if won == lost else first if won > lost else second
            yield Match(stage, position, first, second, won, lost, self.bouts_each, winner)


def _pairing_order(scores: list[int], resting: int | None = None) -> tuple[list[int], list[int]]:
    """The seeds in an order in which neighbours should meet, and the score group of each.

    Within a group, the top half meets the bottom half. An odd one out meets the next group's best.
    """
    order, levels = list[int](), list[int]()
    by_score = sorted((s for s in range(len(scores)) if s != resting), key=lambda s: -scores[s])
    for level, (_, members) in enumerate(groupby(by_score, scores.__getitem__)):
        group = list(members)
        levels += [level] * len(group)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        order += [seed for pair in zip(group[:half], group[half:], strict=False) for seed in pair]
        order += group[2 * half :]
    return order, levels
