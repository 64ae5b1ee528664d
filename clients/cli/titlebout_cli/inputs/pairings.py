"""Reads a fight card from a spreadsheet."""

from collections.abc import Sequence
from typing import NamedTuple

from titlebout.v1.tournament_service_pb2 import Pairings
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.inputs.entrants import Finder, finder, first_of
from titlebout_cli.inputs.files import content_of, warn
from titlebout_engine import Refusal
from titlebout_engine.files import FightCardRow, Problems, parse_fight_card
from titlebout_engine.rosters import RosterEntry
from titlebout_server.settings import Limits


class FightCard(NamedTuple):
    entrants: list[RosterEntry]
    pairings: Pairings
    # For each pairing, the title at stake or "".
    titles: list[str]


def card_in(path: str, cards: Sequence[RosterEntry], encoding: str) -> FightCard:
    """Refuses a file with any fault, and lists them all."""
    find = finder(cards)
    try:
        bouts, (warnings, faults) = parse_fight_card(
            content_of(path), lambda name: isinstance(find(name), int), Limits.max_text, encoding
        )
    except Refusal as refusal:
        raise FaultyFileError(*(f"{path}: {fault}" for fault in refusal.faults)) from refusal
    corners = _corners(bouts, find, faults)
    for warning in warnings.by_row():
        warn(path, warning)
    if faults.count:
        lines = first_of(list(map(str, faults.by_row())))
        raise FaultyFileError(*(f"{path}: {line}" for line in lines))
    entrant_of = {card: entrant for entrant, card in enumerate(sorted(set(corners)))}
    entrants = [entrant_of[card] for card in corners]
    lengths = [bout.rounds or 0 for bout in bouts]
    return FightCard(
        [cards[card] for card in entrant_of],
        Pairings(red=entrants[::2], blue=entrants[1::2], rounds=lengths if any(lengths) else []),
        [bout.title or "" for bout in bouts],
    )


def _corners(bouts: Sequence[FightCardRow], find: Finder, faults: Problems) -> list[int]:
    """The indexes of red's card and then blue's, for each bout."""
    corners = []
    for bout in bouts:
        pair = []
        for heading, name in (("Red", bout.red), ("Blue", bout.blue)):
            if not name:
                continue
            if isinstance(found := find(name), str):
                faults.add(bout.row, heading, found)
            else:
                pair.append(found)
        if len(pair) == 2 and pair[0] == pair[1]:
            faults.add(bout.row, "Blue", "is the same card as Red; nobody fights himself")
        corners += pair
    return corners
