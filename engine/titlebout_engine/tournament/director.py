"""Runs a valid plan: seeds the field, plays the repeats in blocks, and adds them up."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import lru_cache

import numpy as np

from titlebout_engine.bout.arena import Arena, Array, fighter_cards, seeds
from titlebout_engine.bout.options import BoutOptions
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.deck import Deck
from titlebout_engine.ring.wording import counted
from titlebout_engine.tournament.block import Block
from titlebout_engine.tournament.cluster import Cluster
from titlebout_engine.tournament.elimination import Elimination
from titlebout_engine.tournament.executors import ARENAS_KEPT, BoutExecutor, ThreadExecutor
from titlebout_engine.tournament.fight_card import FightCard, under_rules
from titlebout_engine.tournament.formats import Finish, Format, RoundRobin, Schedule
from titlebout_engine.tournament.groups import Groups
from titlebout_engine.tournament.plan import (
    MAX_HEAD_TO_HEAD_BOUTS,
    Pairings,
    Seeding,
    TieBreak,
    TournamentFormat,
    TournamentPlan,
)
from titlebout_engine.tournament.results import Match, TournamentBouts, Update
from titlebout_engine.tournament.standings import TournamentTotals
from titlebout_engine.tournament.swiss import Swiss

# Bounds the memory of a block. It must not depend on the executor, as it sets the order of play.
_PLACES_IN_A_BLOCK = 2**17
# Lots take outputs of the seed that no bout's number reaches.
_FIRST_LOT = np.uint64(2**63)


def format_of(
    plan: TournamentPlan, pairings: Pairings | None, pack: Pack, corrected: bool
) -> Format:
    size, each = len(plan.entrants), plan.bouts_per_pairing
    if plan.format is TournamentFormat.ROUND_ROBIN:
        return RoundRobin(size, each)
    if plan.format is TournamentFormat.SWISS:
        return Swiss(size, plan.swiss_rounds or 0, each, corrected)
    if plan.format is TournamentFormat.PAIRINGS:
        return FightCard(size, pairings, each, pack)
    if plan.format is TournamentFormat.GROUPS:
        return Groups(size, plan.groups or 0, plan.advancing or 0, each, corrected)
    return Elimination(size, each, plan.format is TournamentFormat.DOUBLE_ELIMINATION)


def _rounds_by_stage(plan: TournamentPlan, stages: int) -> Array:
    """0 stands for those of the options."""
    resets = int(plan.format is TournamentFormat.DOUBLE_ELIMINATION)
    late = [*plan.final_rounds, *plan.final_rounds[-1:] * resets]
    if len(late) > stages:
        message = f"has {len(plan.final_rounds)} items, for {counted(stages - resets, 'stage')}"
        raise Refusal.of(Reason.WRONG_LENGTH, "final_rounds", message)
    return np.array([0] * (stages - len(late)) + late)


class Director:
    def __init__(self, pack: Pack, deck: Deck, plan: TournamentPlan, format: Format) -> None:
        self._pack = pack
        self._deck = deck
        self._plan = plan
        self.format = format
        self._rounds = _rounds_by_stage(plan, len(format.stages))

    def play(self, threads: int | None, scheduler: str | None, job: Job) -> Iterator[Update]:
        plan, (by_seed,) = self._plan, np.argsort(self._seeding_keys(range(1)))
        totals = TournamentTotals(plan, len(self.format.milestones), by_seed)
        size = max(1, _PLACES_IN_A_BLOCK // (len(plan.entrants) * (plan.swiss_rounds or 1)))
        if isinstance(self.format, FightCard):
            size = max(size, self.format.repeats_in_one_wave(_PLACES_IN_A_BLOCK))
        if TieBreak.HEAD_TO_HEAD in plan.tie_breaks:
            size = max(1, min(size, MAX_HEAD_TO_HEAD_BOUTS // self.format.most_bouts))
        with closing(self._executor(threads, scheduler, job)) as executor:
            for first in range(0, plan.repeat, size):
                block = self._block(range(first, min(first + size, plan.repeat)), executor, job)
                totals.add(block, (yield from self._reported(block)))
        yield totals.result()

    def find(self, number: int, threads: int | None, job: Job) -> TournamentBouts | None:
        """One bout, as arrays of no dimension. Only its own repeat is played, as far as needed."""
        repeat, index = divmod(number - 1, self.format.most_bouts)
        if not 0 <= repeat < self._plan.repeat:
            return None
        block = self._block(range(repeat, repeat + 1), self._executor(threads, None, job), job)
        if isinstance(self.format, Schedule):
            updates: Iterator[TournamentBouts | Match] = self.format.play_only(block, index)
        else:
            updates = self.format.play(block)
        for fought in updates:
            if isinstance(fought, TournamentBouts) and fought.number[-1] >= number:
                return TournamentBouts._make(part[number - fought.number[0]] for part in fought)
        return None

    def options_of(self, bout: TournamentBouts) -> BoutOptions:
        """`bout` is what `find` gave."""
        options = self._plan.options
        if isinstance(self.format, FightCard):
            options = self.format.options_of(int(bout.number), options)
        return options._replace(rounds=int(bout.scheduled_rounds) or options.rounds)

    def _executor(self, threads: int | None, scheduler: str | None, job: Job) -> BoutExecutor:
        cards = fighter_cards(self._plan.entrants, self._pack)
        return Cluster(cards, scheduler, job) if scheduler else ThreadExecutor(cards, threads, job)

    def _block(self, repeats: range, executor: BoutExecutor, job: Job) -> Block:
        @lru_cache(ARENAS_KEPT)
        def arena_for(rules: int) -> Arena:
            return Arena(self._pack, self._deck, under_rules(self._plan.options, rules))

        by_seed, numbers = self._by_seed(repeats, job), self.format.most_bouts
        return Block(self._plan, repeats, by_seed, numbers, self._rounds, arena_for, executor, job)

    def _by_seed(self, repeats: range, job: Job) -> Array:
        if self._plan.seeding is not Seeding.LOT:
            return np.tile(self._seeded(repeats[:1]), (len(repeats), 1))
        parts, step = [], max(1, _PLACES_IN_A_BLOCK // len(self._plan.entrants))
        for first in range(0, len(repeats), step):
            job.advance()
            parts.append(self._seeded(repeats[first : first + step]))
        return np.vstack(parts)

    def _seeded(self, repeats: range) -> Array:
        keys = self._seeding_keys(repeats)
        # Of a repeated tournament, only the top places are reported.
        if self._plan.repeat == 1 or not isinstance(self.format, FightCard):
            return np.argsort(keys)
        kept = self.format.contenders(keys)
        return np.take_along_axis(kept, np.argsort(np.take_along_axis(keys, kept, 1)), 1)

    def _seeding_keys(self, repeats: range) -> Array:
        """By repeat and entrant. The lowest is seeded first, and no two in a row are equal."""
        plan, size = self._plan, len(self._plan.entrants)
        if plan.seeding is Seeding.LOT:
            places = np.arange(repeats.start * size, repeats.stop * size, dtype=np.uint64)
            return seeds(plan.seed or 0, _FIRST_LOT + places).reshape(-1, size)
        by_rating = plan.seeding is Seeding.RATING
        ratings = np.array([(fighter.overall or 0) * by_rating for fighter in plan.entrants])
        return np.tile(np.arange(size) - ratings * size, (len(repeats), 1))

    def _reported(self, block: Block) -> Generator[Update, None, Finish]:
        """The format's updates, with entrants in place of seeds."""
        playing, by_seed = self.format.play(block), block.by_seed[0].tolist()
        with closing(playing):
            while True:
                try:
                    update = next(playing)
                except StopIteration as done:
                    finish: Finish = done.value
                    return finish
                if isinstance(update, TournamentBouts):
                    yield update
                elif self._plan.repeat == 1:
                    first, second, winner = (
                        None if seed is None else by_seed[seed]
                        for seed in (update.first, update.second, update.winner)
                    )
                    yield update._replace(first=first or 0, second=second, winner=winner)
