"""The keywords that set up a tournament, its request, and the time that it may take."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from titlebout._errors import TitleBoutError
from titlebout._requests import defaults
from titlebout._requests.bouts import SetupKeywords, set_up
from titlebout._requests.builders import refuse_unknown
from titlebout._requests.fields import filled, listed, misfit
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.ring_pb2 import Fighter
from titlebout.v1.rosters_pb2 import RosterEntry

Entrants: TypeAlias = Iterable[Fighter | RosterEntry] | None


class TournamentSetup(SetupKeywords, total=False):
    """What a tournament takes, beside its entrants."""

    format: str | wire.TournamentFormat.ValueType
    bouts_per_pairing: int | None
    seeding: str | wire.Seeding.ValueType | None
    swiss_rounds: int | None
    repeat: int | None
    threads: int | None
    bouts: bool
    # Each is the indexes of red and blue among the entrants, and perhaps the rounds.
    pairings: wire.Pairings | Iterable[Sequence[int]] | None
    groups: int | None
    advancing: int | None
    final_rounds: int | Iterable[int] | None
    tie_breaks: str | Iterable[str | wire.TieBreak.ValueType] | None


def tournament_request(entrants: Entrants, setup: TournamentSetup) -> wire.RunTournamentRequest:
    refuse_unknown(setup, TournamentSetup.__annotations__, "a tournament")
    keywords = dict(setup)
    # In a matchup `bouts` is a count, which must not pass for True here.
    if not isinstance(listing := keywords.pop("bouts", None), bool | None):
        raise misfit("bouts", "True or False (the count is bouts_per_pairing)", listing)
    request = filled(
        wire.RunTournamentRequest(),
        threads=keywords.pop("threads", None),
        standings_only=not listing,
    )
    if not isinstance(pairings := setup.get("pairings"), wire.Pairings | None):
        keywords["pairings"] = _columns(pairings)
    tournament = set_up(request.tournament, keywords, "tournament")
    if entrants is not None:
        tournament.entrants.extend(_entries(entrants))
    if not tournament.HasField("seed"):
        tournament.seed = defaults.new_seed()
    return request


def completed(start: wire.TournamentStart, asked: wire.Tournament) -> wire.Tournament:
    """The tournament as the server resolved it, with the entrants, pairings and deck as sent."""
    whole = wire.Tournament(
        entrants=asked.entrants,
        deck=asked.deck if asked.HasField("deck") else None,
        pairings=asked.pairings if asked.HasField("pairings") else None,
    )
    whole.MergeFrom(start.tournament)
    return whole


def allowance(tournament: wire.Tournament, repeats: int) -> float:
    """The seconds that this many runs of a tournament add to the default deadline."""
    size = len(tournament.entrants) or defaults.UNKNOWN_FIELD_SIZE
    pairs, pairing = size * (size - 1) // 2, 0.0
    if tournament.format == wire.TOURNAMENT_FORMAT_ROUND_ROBIN:
        matches = pairs
    elif tournament.format == wire.TOURNAMENT_FORMAT_SWISS:
        rounds = max(tournament.swiss_rounds, size.bit_length())
        matches, pairing = rounds * size, rounds * pairs * defaults.SECONDS_PER_SWISS_PAIR
    elif tournament.format == wire.TOURNAMENT_FORMAT_PAIRINGS:
        matches = len(tournament.pairings.red)
    elif tournament.format == wire.TOURNAMENT_FORMAT_GROUPS:
        matches = 2 * size + (pairs // tournament.groups if tournament.groups > 0 else size)
    else:
        matches = 2 * size
    fighting = matches * max(tournament.bouts_per_pairing, 1) * defaults.SECONDS_PER_COUNTED_BOUT
    return defaults.COMPILE_SECONDS + max(repeats, 1) * (fighting + pairing)


def _columns(pairings: Any) -> wire.Pairings:
    with suppress(TypeError, ValueError, KeyError):
        rows = list(pairings)
        if set(map(len, rows)) <= {2, 3}:
            red, blue = [row[0] for row in rows], [row[1] for row in rows]
            rounds = [(row[2] or 0) if len(row) == 3 else 0 for row in rows]
            return wire.Pairings(red=red, blue=blue, rounds=rounds if any(rounds) else ())
    expected = "a list of (red, blue) or (red, blue, rounds), in whole numbers"
    raise misfit("tournament.pairings", expected, pairings)


def _entries(entrants: object) -> list[RosterEntry]:
    where, entries = "tournament.entrants", []
    for index, entrant in enumerate(listed(entrants)):
        if not isinstance(entrant, Fighter | RosterEntry):
            raise misfit(f"{where}[{index}]", "a Fighter or a RosterEntry", entrant)
        entries.append(RosterEntry(fighter=entrant) if isinstance(entrant, Fighter) else entrant)
    # On the wire, an empty list would ask for the server's roster.
    if not entries:
        raise TitleBoutError._at(where, "is empty; must have at least 2 items", "WRONG_LENGTH")
    return entries
