"""The RPCs of TournamentService."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Bout
from titlebout_engine import Fighter, Job, Pairings, Reason, Refusal, Seeding, TieBreak, Tournament
from titlebout_engine.tournament.plan import MAX_FINAL_STAGES, scheduled_bouts
from titlebout_server.codec.bouts import listed_message
from titlebout_server.codec.fields import bounded, optional
from titlebout_server.handlers import updates
from titlebout_server.handlers.bout_setup import BoutSetup, Defaults
from titlebout_server.handlers.pairing import Pairers
from titlebout_server.limits import enforce
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Limits
from titlebout_server.speedups.bouts import encoded_bout
from titlebout_server.telemetry.metrics import WorkCounts

_COLUMNS_OF = attrgetter(*Pairings._fields)


class TournamentService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["TournamentService"]

    def __init__(
        self, defaults: Defaults, limits: Limits, counts: WorkCounts, scheduler: str | None
    ) -> None:
        self._defaults = defaults
        self._limits = limits
        self._counts = counts
        self._scheduler = scheduler
        self._pairers = Pairers()

    @rpc(Lane.LONG, needs_kernel=True)
    def RunTournament(self, request: pb.RunTournamentRequest, job: Job) -> Iterator[bytes]:
        tournament, rows = self._tournament(request.tournament, job)
        threads = self._limits.threads_for(optional(request, "threads"))
        playing = tournament.play(threads=threads, scheduler=self._scheduler, job=job)
        yield updates.start(
            tournament, () if request.tournament.entrants else self._defaults.roster
        )
        with self._pairers.serving(tournament, job):
            yield from updates.stream(playing, rows, not request.standings_only)

    @rpc(Lane.LONG, needs_kernel=True)
    def ReplayTournamentBout(self, request: pb.ReplayTournamentBoutRequest, job: Job) -> bytes:
        tournament, _ = self._tournament(request.tournament, job)
        if not request.tournament.HasField("seed"):
            raise Refusal.of(
                Reason.MISSING_FIELD, "tournament.seed", "is missing; a replay needs it"
            )
        number = optional(request, "number")
        with self._pairers.serving(tournament, job):
            listed, bout = tournament.replay(
                number,
                event_detail=request.event_detail,  # type: ignore[arg-type]
                language=self._defaults.language(request.language),
                threads=self._limits.threads,
                job=job,
            )
        deck = optional(request.tournament, "deck")
        return pb.ReplayTournamentBoutResponse(
            listed=listed_message(listed),
            stage_name=tournament.stages[listed.stage].name,
            bout=Bout.FromString(encoded_bout(bout, deck)),
        ).SerializeToString()

    def _tournament(self, message: pb.Tournament, job: Job) -> tuple[Tournament, Sequence[int]]:
        with _within_the_tournament():
            count = len(message.entrants) or len(self._defaults.roster)
            enforce("max_entrants", self._limits.max_entrants, count, "entrants", "entrants")
            card = optional(message, "pairings")
            scheduled_bouts(count, len(message.pairings.red), message, self._limits.max_bouts)
            setup = BoutSetup(self._defaults, message)
            numbers = ("bouts_per_pairing", "swiss_rounds", "repeat", "seed", "groups", "advancing")
            make = partial(
                Tournament,
                self._fighters(message, setup, job),
                message.format,  # type: ignore[arg-type]
                setup.options(),
                seeding=message.seeding or Seeding.RATING,  # type: ignore[arg-type]
                simulator=setup.simulator,
                pairings=None if card is None else Pairings(*_COLUMNS_OF(card)),
                final_rounds=bounded(message.final_rounds, MAX_FINAL_STAGES),
                tie_breaks=bounded(message.tie_breaks, len(TieBreak)),
                # With a stand-in for a faulty pack or deck, it could not agree.
                expected_fingerprint=message.expected_fingerprint if setup.is_sound else "",
                **{n: value for n in numbers if (value := optional(message, n)) is not None},
            )
            tournament = setup.run(lambda job: make(), job)
        self._counts.count_bouts_of(job, tournament.simulator.pack.id)
        return tournament, [entry.row for entry in message.entrants or self._defaults.roster]

    def _fighters(self, message: pb.Tournament, setup: BoutSetup, job: Job) -> list[Fighter]:
        fighters = []
        for index, entry in enumerate(message.entrants):
            job.advance()
            fighters.append(setup.card(entry.fighter, f"entrants[{index}]"))
        return fighters or [entry.fighter for entry in self._defaults.roster]


@contextmanager
def _within_the_tournament() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults = (
            f._replace(field=f.field.replace("].", "].fighter.", 1))
            if f.field.startswith("entrants")
            else f
            for f in refusal.faults
        )
        raise Refusal(faults, refusal.metadata).under("tournament") from None
