"""Plain seeded requests, to which a caller adds fields."""

from typing import Any

from titlebout.v1.adjudication_pb2 import LookUpRequest, ResolveBatchRequest, ResolveRequest
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest, SimulateMatchupRequest
from titlebout.v1.tournament_service_pb2 import RunTournamentRequest, Tournament, TournamentFormat
from titlebout_server.speedups.wire import embed

CUT: Any = {"cut": {}, "cards": [{"rn": 37}]}
RESOLVE = ResolveRequest(check=CUT)
MILLION_ROLLS = LookUpRequest(chart="knockdown", columns=bytes(10**6), rolls=b"\1" * 10**6)

_PAIR: dict[str, Any] = {"red_name": "row:2", "blue_name": "row:3", "seed": 1}


def bout(**fields: Any) -> SimulateBoutRequest:
    return SimulateBoutRequest(**_PAIR | fields)


def matchup(bouts: int, **fields: Any) -> SimulateMatchupRequest:
    return SimulateMatchupRequest(bouts=bouts, **_PAIR, **fields)


def tournament(format: str, **fields: Any) -> RunTournamentRequest:
    number = TournamentFormat.Value(f"TOURNAMENT_FORMAT_{format}")
    return RunTournamentRequest(tournament=Tournament(format=number, seed=1, **fields))


def costly(many: int) -> list[tuple[str, str, bytes, str]]:
    """Legal bytes that take long to read: what they hold, the RPC, the bytes and the code due."""
    faulty: Any = {"recovery": {"counts": [99] * 100}}
    batch = ResolveBatchRequest(checks=[faulty] * 1_000).SerializeToString()
    return [
        ("1,000 faulty checks", "ResolveBatch", batch, "OK"),
        (f"{many:,} empty checks", "ResolveBatch", embed(1, b"") * many, "RESOURCE_EXHAUSTED"),
        (f"{many:,} empty cards", "Resolve", embed(1, embed(2, b"") * many), "INVALID_ARGUMENT"),
    ]
