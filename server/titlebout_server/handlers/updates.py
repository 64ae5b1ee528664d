"""A running tournament as a stream of encoded messages of bounded size."""

from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import Any

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout_engine import Tournament
from titlebout_engine.rosters import RosterEntry
from titlebout_engine.tournament.results import Match, TournamentBouts, TournamentResult, Update
from titlebout_server.codec.cards import entry_message, options_message
from titlebout_server.codec.fields import fields_of
from titlebout_server.speedups.listing import encode_bouts
from titlebout_server.speedups.wire import embed

_BOUTS_IN_A_MESSAGE = 4_096
_MATCHES_IN_A_MESSAGE = 4_096
_STANDINGS_BYTES = 256 * 1024
_ROSTER_BYTES = 512 * 1024
_PROGRESS_EVERY_SECONDS = 0.1


def _encoded(**update: Any) -> bytes:
    return pb.RunTournamentResponse(**update).SerializeToString()


def start(tournament: Tournament, own_roster: Sequence[RosterEntry]) -> bytes:
    """The server's own roster is sent along if it fits, since the caller has not seen it."""
    cards = [entry_message(entry) for entry in own_roster]
    fits = sum(card.ByteSize() for card in cards) <= _ROSTER_BYTES
    plan = tournament.plan
    resolved: dict[str, Any] = plan._asdict() | {
        "entrants": cards if fits else (),
        "options": options_message(tournament.simulator.pack.id, plan.options),
        "expected_fingerprint": tournament.fingerprint,
    }
    return _encoded(
        start=pb.TournamentStart(
            tournament=pb.Tournament(**resolved),
            entrant_count=len(plan.entrants),
            stages=fields_of(tournament.stages),
            scheduled_bouts=tournament.scheduled_bouts,
            milestones=tournament.milestones,
            notes=tournament.notes,
        )
    )


def stream(updates: Iterable[Update], rows: Sequence[int], list_bouts: bool) -> Iterator[bytes]:
    matches: list[Match] = []
    bouts, reported = 0, 0.0
    for update in updates:
        if isinstance(update, Match):
            matches.append(update)
        if matches and (len(matches) == _MATCHES_IN_A_MESSAGE or not isinstance(update, Match)):
            yield _encoded(matches={"matches": fields_of(matches)})
            matches.clear()
        if isinstance(update, TournamentBouts):
            bouts += len(update.number)
            if list_bouts:
                yield from _bouts(update)
            if monotonic() - reported >= _PROGRESS_EVERY_SECONDS:
                reported = monotonic()
                yield _encoded(progress={"bouts": bouts})
        elif isinstance(update, TournamentResult):
            yield _encoded(progress={"bouts": bouts})
            yield from _ending(update, rows)


def _bouts(fought: TournamentBouts) -> Iterator[bytes]:
    for first in range(0, len(fought.number), _BOUTS_IN_A_MESSAGE):
        part = TournamentBouts._make(each[first : first + _BOUTS_IN_A_MESSAGE] for each in fought)
        yield embed(pb.RunTournamentResponse.BOUTS_FIELD_NUMBER, encode_bouts(part))


def _ending(result: TournamentResult, rows: Sequence[int]) -> Iterator[bytes]:
    page, size = [], 0
    for standing in result.standings:
        page.append(pb.Standing(**fields_of(standing), row=rows[standing.entrant]))
        size += page[-1].ByteSize()
        if size >= _STANDINGS_BYTES or standing is result.standings[-1]:
            yield _encoded(standings={"standings": page})
            page, size = [], 0
    methods = [{"method": method, "count": count} for method, count in result.methods.items()]
    yield _encoded(summary={"bouts": result.bouts, "methods": methods})
