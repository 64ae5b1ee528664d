"""Reads the rosters, decks, officials and fight cards that a command names."""

from collections.abc import Sequence
from typing import NamedTuple


class RosterSource(NamedTuple):
    """Without a path, it is the samples or the server's roster."""

    path: str | None
    sheets: Sequence[str]
    encoding: str
