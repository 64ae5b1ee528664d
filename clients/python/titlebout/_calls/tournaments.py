"""The plans of `TournamentService`."""

from typing import Unpack

from titlebout._calls.plans import Call, Plan
from titlebout._calls.tournament_results import TournamentResult
from titlebout._requests.fields import filled
from titlebout._requests.tournaments import Entrants, TournamentSetup, allowance, tournament_request
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.bouts_pb2 import EventDetail


def tournament_updates(
    entrants: Entrants = None, *, timeout: float | None = None, **setup: Unpack[TournamentSetup]
) -> Call:
    """Runs a tournament, and yields its updates as they come. Closing it cancels the call."""
    return _running(tournament_request(entrants, setup), timeout)


def tournament(
    entrants: Entrants = None, *, timeout: float | None = None, **setup: Unpack[TournamentSetup]
) -> Plan[TournamentResult]:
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
) -> Plan[wire.ReplayTournamentBoutResponse]:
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
