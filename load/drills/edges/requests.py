"""Plain requests, for a case to grow."""

from typing import Any

from titlebout.v1.adjudication_pb2 import ResolveRequest
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest, SimulateMatchupRequest
from titlebout.v1.tournament_service_pb2 import RunTournamentRequest, Tournament, TournamentFormat

CUT: Any = {"cut": {}, "cards": [{"rn": 37}]}
RESOLVE = ResolveRequest(check=CUT)

_PAIR: dict[str, Any] = {"red_name": "row:2", "blue_name": "row:3", "seed": 1}


def bout(**fields: Any) -> SimulateBoutRequest:
    return SimulateBoutRequest(**_PAIR | fields)


def matchup(bouts: int, **fields: Any) -> SimulateMatchupRequest:
    return SimulateMatchupRequest(bouts=bouts, **_PAIR, **fields)


def tournament(format: str, **fields: Any) -> RunTournamentRequest:
    number = TournamentFormat.Value(f"TOURNAMENT_FORMAT_{format}")
    return RunTournamentRequest(tournament=Tournament(format=number, seed=1, **fields))
