"""The engine's front door for tournaments."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, cast

from titlebout_engine.bout.options import BoutOptions, Positive
from titlebout_engine.bout.results import Bout
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import EventDetail
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.generator import SEEDS, new_seed
from titlebout_engine.simulator import Simulator, load_kernel
from titlebout_engine.tournament.plan import (
    MOST_BOUTS,
    Plan,
    Seeding,
    TournamentFormat,
    scheduled_bouts,
    valid_plan,
)
from titlebout_engine.tournament.results import Stage, TournamentBouts, TournamentResult, Update
from titlebout_engine.validation.hints import validated_value


class Tournament:
    """A valid tournament with its seed. Making one fights nothing. Raises `Refusal`."""

    seed: int
    scheduled_bouts: int
    stages: tuple[Stage, ...]
    milestones: tuple[str, ...]

    def __init__(
        self,
        entrants: Sequence[Fighter],
        format: TournamentFormat,
        options: BoutOptions | None = None,
        *,
        bouts_per_pairing: int = 1,
        seeding: Seeding = Seeding.RATING,
        swiss_rounds: int | None = None,
        repeat: int = 1,
        seed: int | None = None,
        simulator: Simulator | None = None,
    ) -> None:
        self.simulator = simulator = simulator or Simulator()
        options = simulator.options() if options is None else options
        field = cast(tuple[Fighter, ...], entrants)
        plan = valid_plan(
            Plan(field, format, bouts_per_pairing, seeding, swiss_rounds, repeat, options, seed)
        )
        self.scheduled_bouts = scheduled_bouts(
            len(field),
            plan.format,
            plan.bouts_per_pairing,
            plan.swiss_rounds,
            plan.repeat,
            MOST_BOUTS,
        )
        self.seed = new_seed() if plan.seed is None else plan.seed
        self.plan = plan._replace(seed=self.seed, options=plan.options.resolved(simulator.pack))
        from titlebout_engine.tournament.director import Director  # It imports NumPy.

        self._director = Director(simulator.pack, simulator.deck, self.plan)
        self.format = self._director.format
        self.stages = tuple(self.format.stages)
        self.milestones = tuple(self.format.milestones)

    def play(
        self, *, threads: int | None = None, scheduler: str | None = None, job: Job | None = None
    ) -> Iterator[Update]:
        """Bouts and matches as they come, and last the result. `scheduler` is a Dask address."""
        threads = validated_value(Positive | None, threads, "threads")
        if not scheduler:
            load_kernel(job)
        return self._director.play(threads, scheduler, job or Job())

    def run(
        self, *, threads: int | None = None, scheduler: str | None = None, job: Job | None = None
    ) -> TournamentResult:
        (result,) = deque(self.play(threads=threads, scheduler=scheduler, job=job), maxlen=1)
        return cast(TournamentResult, result)

    def replay(
        self,
        number: int,
        *,
        event_detail: EventDetail | None = None,
        threads: int | None = None,
        job: Job | None = None,
    ) -> tuple[TournamentBouts, Bout]:
        """One bout by its number: as the tournament lists it, and in full with its events."""
        number = validated_value(Annotated[int, SEEDS], number, "number")
        threads = validated_value(Positive | None, threads, "threads")
        load_kernel(job)
        listed = self._director.find(number, threads, job or Job())
        if listed is None:
            raise Refusal.of(Reason.OUT_OF_RANGE, "number", f"the tournament has no bout {number}")
        red, blue = self.plan.entrants[listed.red], self.plan.entrants[listed.blue]
        options = self.plan.options
        return listed, self.simulator.bout(
            red, blue, options, seed=int(listed.seed), events=True, event_detail=event_detail
        )
