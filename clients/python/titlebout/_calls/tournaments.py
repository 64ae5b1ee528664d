"""The plans of `TournamentService`."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Unpack

from titlebout._calls.plans import Call, CallPlan
from titlebout._requests.fields import filled
from titlebout._requests.tournaments import (
    Entrants,
    TournamentSetup,
    allowance,
    completed,
    tournament_request,
)
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.bouts_pb2 import EventDetail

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


def tournament_updates(
    entrants: Entrants = None, *, timeout: float | None = None, **setup: Unpack[TournamentSetup]
) -> Call:
    """Runs a tournament, and yields its updates as they come. Closing it cancels the call."""
    return _running(tournament_request(entrants, setup), timeout)


def tournament(
    entrants: Entrants = None, *, timeout: float | None = None, **setup: Unpack[TournamentSetup]
) -> CallPlan[TournamentResult]:
    """Runs a tournament to its end. `bouts=True` keeps the result of every bout too."""
    request = tournament_request(entrants, setup)
    result = TournamentResult(request.tournament)
    yield _running(request, timeout)._replace(receive=result._add)
    return result


def replay(
    tournament: wire.Tournament,
    number: int,
    *,
    event_detail: str | EventDetail.ValueType | None = None,
    language: str | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.ReplayTournamentBoutResponse]:
    """Retells one bout of a tournament, with its events."""
    request = filled(
        wire.ReplayTournamentBoutRequest(),
        tournament=tournament,
        number=number,
        event_detail=event_detail,
        language=language,
    )
    reply: wire.ReplayTournamentBoutResponse = yield Call(
        "ReplayTournamentBout", request, timeout, allowance(request.tournament, repeats=1)
    )
    return reply


def _running(request: wire.RunTournamentRequest, timeout: float | None) -> Call:
    seconds = allowance(request.tournament, request.tournament.repeat)
    return Call("RunTournament", request, timeout, seconds)
