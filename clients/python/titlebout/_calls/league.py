"""The plan of `LeagueService`."""

from collections.abc import Iterable, Mapping
from typing import Any

from titlebout._calls.plans import Call, CallPlan
from titlebout._requests.defaults import PARSE_SECONDS
from titlebout._requests.fields import filled, listed, put
from titlebout.v1 import league_service_pb2 as wire

# It leaves most of a request for the standings.
_ENTRY_BYTES_A_CALL = 500_000


def rank(
    entries: Iterable[wire.LeagueEntry | Mapping[str, Any]],
    standings: wire.LeagueStandings | None = None,
    *,
    elo: wire.Elo | Mapping[str, float] | None = None,
    active_only: bool = False,
    timeout: float | None = None,
) -> CallPlan[wire.RankResponse]:
    """Adds any number of results, in order of time, to the standings of an earlier call."""
    whole = filled(wire.RankRequest(), entries=listed(entries))
    batches: list[list[wire.LeagueEntry]] = [[]]
    size = 0
    for row, entry in enumerate(whole.entries, 1):
        # An index would start again in each call.
        entry.row = entry.row or row
        if (size := size + entry.ByteSize()) > _ENTRY_BYTES_A_CALL:
            batches.append([])
            size = entry.ByteSize()
        batches[-1].append(entry)
    warnings: list[str] = []
    for batch in batches:
        request = filled(wire.RankRequest(entries=batch), standings=standings, elo=elo)
        # Until the last call, one who has retired may yet come back.
        put(request, "active_only", active_only if batch is batches[-1] else None, "")
        reply: wire.RankResponse = yield Call("Rank", request, timeout, PARSE_SECONDS)
        standings = reply.standings
        warnings += reply.warnings
    return wire.RankResponse(standings=standings, warnings=warnings)
