"""The fighters and the deck that bouts are fought with, and finding a fighter by name."""

from titlebout_engine.files import FileProblem, Officials, parse_deck, read_deck, read_officials
from titlebout_engine.rosters.reading import (
    Roster,
    RosterEntry,
    house_deck,
    parse_roster,
    read_roster,
    sample_roster,
)
from titlebout_engine.rosters.search import FighterIndex, find_fighter, find_official

__all__ = [
    "FighterIndex",
    "FileProblem",
    "Officials",
    "Roster",
    "RosterEntry",
    "find_fighter",
    "find_official",
    "house_deck",
    "parse_deck",
    "parse_roster",
    "read_deck",
    "read_officials",
    "read_roster",
    "sample_roster",
]
