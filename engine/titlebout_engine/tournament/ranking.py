"""What entrants have won, and the order in which that puts them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.tournament.plan import USUAL_TIE_BREAKS, TieBreak, TournamentPlan


class EntrantRecords(NamedTuple):
    """By repeat and seed."""

    wins: Array
    losses: Array
    draws: Array
    no_contests: Array
    stoppages: Array
    byes: Array
    # In half points, as all points are here.
    opponents_points: Array

    def points(self, bouts_each: int) -> Array:
        points: Array = 2 * (self.wins + bouts_each * self.byes) + self.draws
        return points


def ranking(
    plan: TournamentPlan, record: EntrantRecords, first: Sequence[Array], decided: Sequence[Array]
) -> Array:
    """Best first: by `first`, points, the tie-breaks, and last by position.

    Each of `decided` has a row of winners and one of losers, as flat positions in the record.
    """
    keys = [*first, record.points(plan.bouts_per_pairing)]
    for tie_break in plan.tie_breaks or USUAL_TIE_BREAKS:
        is_mutual = tie_break is TieBreak.HEAD_TO_HEAD
        keys.append(_head_to_head(keys, decided) if is_mutual else getattr(record, tie_break.word))
    return np.lexsort([-key for key in reversed(keys)])


def _head_to_head(keys: list[Array], decided: Sequence[Array]) -> Array:
    net = np.zeros_like(keys[0])
    for winners, losers in decided:
        level = np.all([key.take(winners) == key.take(losers) for key in keys], axis=0)
        np.add.at(net.ravel(), winners[level], 1)
        np.add.at(net.ravel(), losers[level], -1)
    return net
