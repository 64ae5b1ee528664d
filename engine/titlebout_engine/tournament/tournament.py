"""The engine's front door for tournaments."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, cast

from titlebout_engine.bout.options import UNSET, BoutOptions, Positive, notes_on
from titlebout_engine.bout.results import Bout
from titlebout_engine.charts.pack import digest, expect_fingerprint
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import EventDetail
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.generator import SEEDS, new_seed
from titlebout_engine.simulator import WHAT_DECIDES_A_BOUT, Simulator, load_kernel
from titlebout_engine.tournament.plan import (
    MOST_BOUTS,
    Pairings,
    Seeding,
    TieBreak,
    TournamentFormat,
    TournamentPlan,
    scheduled_bouts,
    valid_plan,
)
from titlebout_engine.tournament.results import Stage, TournamentBouts, TournamentResult, Update
from titlebout_engine.validation.hints import validated_value


class Tournament:
    """A valid tournament with its seed. Making one fights nothing. Raises `Refusal`."""

    seed: int
    fingerprint: str
    scheduled_bouts: int
    stages: tuple[Stage, ...]
    milestones: tuple[str, ...]
    notes: tuple[str, ...]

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
        pairings: Pairings | None = None,
        groups: int | None = None,
        advancing: int | None = None,
        final_rounds: Sequence[int] = (),
        tie_breaks: Sequence[TieBreak] = (),
        expected_fingerprint: str = "",
    ) -> None:
        self.simulator = simulator = simulator or Simulator()
        options = UNSET if options is None else options
        given: Any = entrants, format, bouts_per_pairing, seeding, swiss_rounds, repeat, options
        more: Any = seed, groups, advancing, final_rounds, tie_breaks
        plan = valid_plan(TournamentPlan(*given, *more))
        if pairings is not None and plan.format is not TournamentFormat.PAIRINGS:
            raise Refusal.of(
                Reason.CONFLICTING_FIELDS, "pairings", "are only for the pairings format"
            )
        self.seed = new_seed() if plan.seed is None else plan.seed
        options = plan.options.resolved(simulator.pack, plan.entrants)
        self.plan = plan._replace(seed=self.seed, options=options)
        self.notes = notes_on(options, simulator.pack, plan.entrants)
        self.fingerprint = _fingerprint(plan, simulator, expected_fingerprint)
        from titlebout_engine.tournament.director import Director, format_of  # It imports NumPy.

        corrected = self.fingerprint != simulator.fingerprint_for(options)
        self.format = format_of(plan, pairings, simulator.pack, corrected)
        listed = len(pairings.red) if pairings else 0
        self.scheduled_bouts = scheduled_bouts(len(plan.entrants), listed, plan, MOST_BOUTS)
        self._director = Director(simulator.pack, simulator.deck, self.plan, self.format)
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
        language: str = "",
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
        return listed, self.simulator.bout(
            red,
            blue,
            self._director.options_of(listed),
            seed=int(listed.seed),
            events=True,
            event_detail=event_detail,
            language=language,
        )


def _fingerprint(plan: TournamentPlan, simulator: Simulator, expected: str) -> str:
    """A format that was corrected has its own. That of its bouts gets it as it was released."""
    from titlebout_engine.tournament.groups import halves_suffice  # It imports NumPy.

    fingerprint = simulator.fingerprint_for(plan.options)
    if expected != fingerprint:
        if plan.format is TournamentFormat.SWISS and len(plan.entrants) % 2:
            fingerprint = digest([fingerprint, "fair byes"])
        elif plan.groups and plan.advancing and not halves_suffice(plan.groups, plan.advancing):
            fingerprint = digest([fingerprint, "spread draw"])
    expect_fingerprint(expected, fingerprint, WHAT_DECIDES_A_BOUT)
    return fingerprint
