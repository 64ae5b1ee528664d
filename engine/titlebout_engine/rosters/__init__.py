"""Fighters, decks and officials from files."""

from titlebout_engine.rosters.deck_files import house_deck, parse_deck, read_deck
from titlebout_engine.rosters.officials import Officials, read_officials
from titlebout_engine.rosters.problems import FileProblem
from titlebout_engine.rosters.roster_files import (
    Roster,
    RosterEntry,
    parse_roster,
    read_roster,
    sample_roster,
)
from titlebout_engine.rosters.search import FighterIndex, find_fighter

__all__ = [
    "FighterIndex",
    "FileProblem",
    "Officials",
    "Roster",
    "RosterEntry",
    "find_fighter",
    "house_deck",
    "parse_deck",
    "parse_roster",
    "read_deck",
    "read_officials",
    "read_roster",
    "sample_roster",
]
