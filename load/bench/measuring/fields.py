"""Tournaments for the benchmarks, and proof that they were fought in full."""

import time
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any, NamedTuple

from load.harness.proof import require
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.rosters_pb2 import RosterEntry
from titlebout_engine.rosters import sample_roster
from titlebout_server.codec.cards import entry_message
from titlebout_server.handlers.registry import Handlers

METHOD = "RunTournament"


class Run(NamedTuple):
    seconds: float
    bouts: int
    standings: list[pb.Standing]

    @property
    def rate(self) -> float:
        return self.bouts / self.seconds


def field(size: int) -> list[RosterEntry]:
    """The sample roster, over and over."""
    return list(islice(cycle(map(entry_message, sample_roster().entries)), size))


def request(
    size: int, format: int, standings_only: bool = True, **choices: Any
) -> pb.RunTournamentRequest:
    choices |= {"format": format, "seed": 0}
    tournament = pb.Tournament(entrants=field(size), **choices)
    return pb.RunTournamentRequest(tournament=tournament, standings_only=standings_only)


def in_process(handlers: Handlers, asked: pb.RunTournamentRequest) -> Run:
    return timed(handlers.stream(METHOD, asked), asked)


def timed(stream: Iterable[pb.RunTournamentResponse], asked: pb.RunTournamentRequest) -> Run:
    """Read a stream to its end, and require all its counts to agree."""
    started, scheduled, listed = time.perf_counter(), 0, 0
    standings = list[pb.Standing]()
    for message in stream:
        scheduled += message.start.scheduled_bouts
        listed += len(message.bouts.bouts)
        standings += message.standings.standings
    seconds, bouts = time.perf_counter() - started, message.summary.bouts
    require(0 < scheduled <= bouts, f"{bouts} of {scheduled} bouts were fought")
    require(listed == (0 if asked.standings_only else bouts), f"{listed} of {bouts} were listed")
    require(len(standings) == len(asked.tournament.entrants), "Entrants are missing")
    corners = sum(s.wins + s.losses + s.draws + s.no_contests for s in standings)
    require(corners == 2 * bouts, f"The standings hold {corners / 2} of {bouts} bouts")
    return Run(seconds, bouts, standings)
