"""A tournament's updates, gathered."""

from dataclasses import KW_ONLY, dataclass, field

from titlebout._requests.tournaments import completed
from titlebout.v1 import tournament_service_pb2 as wire

# Each of these updates holds one list, which has the same name.
LISTS = ("bouts", "matches", "standings")


@dataclass
class TournamentResult:
    """A finished tournament. `tournament` is what `replay` takes."""

    tournament: wire.Tournament = field(repr=False)
    _: KW_ONLY
    start: wire.TournamentStart = field(default_factory=wire.TournamentStart)
    matches: list[wire.Match] = field(default_factory=list, repr=False)
    standings: list[wire.Standing] = field(default_factory=list, repr=False)
    summary: wire.TournamentSummary = field(default_factory=wire.TournamentSummary)
    bouts: list[wire.TournamentBout] = field(default_factory=list, repr=False)

    def _add(self, update: wire.RunTournamentResponse) -> None:
        if update.HasField("start"):
            self.start, self.tournament = update.start, completed(update.start, self.tournament)
        elif update.HasField("summary"):
            self.summary = update.summary
        elif (kind := update.WhichOneof("update") or "") in LISTS:
            getattr(self, kind).extend(getattr(getattr(update, kind), kind))
