"""Adds up the blocks of a tournament, by entrant."""

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.bout.matchup import share
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.tournament.block import Block
from titlebout_engine.tournament.formats import Finish
from titlebout_engine.tournament.plan import Seeding, TournamentPlan
from titlebout_engine.tournament.ranking import EntrantRecords, ranking
from titlebout_engine.tournament.results import Standing, TournamentResult


class TournamentTotals:
    def __init__(self, plan: TournamentPlan, milestones: int, by_seed: Array) -> None:
        """`by_seed` has all the entrants, as the first repeat seeds them."""
        self._plan = plan
        size = len(plan.entrants)
        self._record = EntrantRecords._make(
            np.zeros(size, np.int64) for _ in EntrantRecords._fields
        )
        self._methods = np.zeros(len(Method) + 1, np.int64)
        # Titles, and then each milestone.
        self._reached = np.zeros((1 + milestones, size), np.int64)
        self._by_seed = self._order = by_seed
        self._groups = np.zeros((size, 3), np.int64)

    def add(self, block: Block, finish: Finish) -> None:
        def entrants(seeds: Array) -> Array:
            return np.take_along_axis(block.by_seed, seeds, axis=1)

        for total, counts in zip(self._record, block.record, strict=True):
            np.add.at(total, block.by_seed.ravel(), counts.ravel())
        for total, seeds in zip(self._reached, [finish.order[:, :1], *finish.reached], strict=True):
            np.add.at(total, entrants(seeds).ravel(), 1)
        self._methods += block.methods
        self._order = entrants(finish.order)[0]
        if finish.groups is not None and self._plan.repeat == 1:
            self._groups[self._by_seed] = finish.groups

    def result(self) -> TournamentResult:
        plan, order, by_seed = self._plan, self._order, self._by_seed
        seeded = np.argsort(by_seed) + 1
        if plan.repeat > 1:
            if plan.seeding is Seeding.LOT:
                by_seed, seeded = np.sort(by_seed), seeded * 0
            record = EntrantRecords._make(counts[by_seed] for counts in self._record)
            order = by_seed[ranking(plan, record, [self._reached[0, by_seed]], ())]
        points = self._record.points(plan.bouts_per_pairing)
        rows = np.column_stack([seeded, points, *self._record, self._groups]).tolist()
        standings = tuple(
            self._standing(place, entrant, *rows[entrant])
            for place, entrant in enumerate(order.tolist(), 1)
        )
        methods = {method: int(self._methods[method]) for method in Method}
        return TournamentResult(standings, sum(methods.values()), methods)

    def _standing(
        self, place: int, entrant: int, seeded: int, points: int, *counts: int
    ) -> Standing:
        fighter, repeat = self._plan.entrants[entrant], self._plan.repeat
        odds = [share(n, repeat) for n in self._reached[:, entrant].tolist()] if repeat > 1 else []
        *bouts, opponents_points, group, group_place, group_points = counts
        known = (place, entrant, fighter.name, fighter.nickname, seeded, *bouts)
        titles = odds[0] if odds else None
        scores = (points / 2, opponents_points / 2, titles, tuple(odds[1:]))
        return Standing._make((*known, *scores, group, group_place, group_points / 2))
