"""Reads a fight card from a spreadsheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from titlebout.v1.tournament_service_pb2 import Pairings
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.inputs.entrants import Finder, finder, first_of
from titlebout_cli.inputs.files import content_of, warn
from titlebout_engine import Refusal
from titlebout_engine.bout.options import RoundNumber
from titlebout_engine.rosters import RosterEntry
from titlebout_engine.rosters.cells import key_of
from titlebout_engine.rosters.columns import column_for
from titlebout_engine.rosters.formats.detection import records_of
from titlebout_engine.rosters.headers import Header
from titlebout_engine.rosters.problems import WHOLE_FILE, Problems
from titlebout_engine.rosters.records import FileKind, Record, RecordReader
from titlebout_server.settings import Limits


class _Row(NamedTuple):
    red: str
    blue: str
    rounds: RoundNumber | None
    title: str | None


_LAYOUT = (
    column_for(_Row, "red", "Red", "Red corner"),
    column_for(_Row, "blue", "Blue", "Blue corner"),
    column_for(_Row, "rounds", "Rounds"),
    column_for(_Row, "title", "Title"),
)
_KIND = FileKind(
    "fight card", "pairings", "pairing", (_LAYOUT,), _LAYOUT, takes_sheet=False, names_unread=True
)
_YES = re.compile(r"yes|y|x|true|1|[\u2713\u2714\u2611\u2705]\ufe0f?")
# For a text without its spaces and punctuation, unless it has nothing else.
_NO = re.compile(
    r"[-\u2013\u2014\u2610\u2717\u2718\u274c]*|(n|no|false|0|na|none|nil|null|exhibition|friendly|"
    r"(no|non|not|nota|notfor|notfora|notforthe|without)(title|belt|championship)s?)"
    r"(bout|fight|match|contest|atstake)?"
)


class FightCard(NamedTuple):
    entrants: list[RosterEntry]
    pairings: Pairings
    # For each pairing, the title at stake or "".
    titles: list[str]


class _Reader(RecordReader):
    def __init__(self, find: Finder) -> None:
        super().__init__(_KIND, Limits.max_text)
        self._find = find

    def _holds_a_record(self, row: int, cells: list[str], header: Header) -> bool:
        """A fighter alone in a row is half a bout, which must not pass for a note."""
        filled = list(filter(None, map(str.strip, cells)))
        if len(filled) == 1 and isinstance(self._find(filled[0][: Limits.max_text]), int):
            return True
        return super()._holds_a_record(row, cells, header)


def card_in(path: str, cards: Sequence[RosterEntry], encoding: str) -> FightCard:
    """Refuses a file with any fault, and lists them all."""
    find = finder(cards)
    reader = _Reader(find)
    warnings, faults = reader.findings
    try:
        records = list(records_of(content_of(path), reader, encoding=encoding))
    except Refusal as refusal:
        raise FaultyFileError(*(f"{path}: {fault}" for fault in refusal.faults)) from refusal
    if not records and not faults.count:
        faults.add(WHOLE_FILE, "", "the file has no bouts")
    corners = _corners(records, find, faults)
    for warning in warnings.by_row():
        warn(path, warning)
    if faults.count:
        lines = first_of(list(map(str, faults.by_row())))
        raise FaultyFileError(*(f"{path}: {line}" for line in lines))
    entrant_of = {card: entrant for entrant, card in enumerate(sorted(set(corners)))}
    entrants = [entrant_of[card] for card in corners]
    _, _, rounds, titles = zip(*(record.values for record in records), strict=True)
    lengths = [each or 0 for each in rounds] if any(rounds) else []
    return FightCard(
        [cards[card] for card in entrant_of],
        Pairings(red=entrants[::2], blue=entrants[1::2], rounds=lengths),
        [_title(title or "") for title in titles],
    )


def _title(cell: str) -> str:
    """The title at stake, or "" if the cell says that there is none."""
    if _YES.fullmatch(cell.casefold()):
        return "Title"
    return "" if _NO.fullmatch(key_of(cell) or cell) else cell


def _corners(records: Sequence[Record], find: Finder, faults: Problems) -> list[int]:
    """The indexes of red's card and then blue's, for each bout."""
    corners = []
    for record in records:
        pair = []
        for column, name in zip(_LAYOUT[:2], record.values, strict=False):
            if not isinstance(name, str):
                continue
            if isinstance(found := find(name), str):
                faults.add(record.row, column.heading, found)
            else:
                pair.append(found)
        if len(pair) == 2 and pair[0] == pair[1]:
            faults.add(record.row, "Blue", "is the same card as Red; nobody fights himself")
        corners += pair
    return corners
