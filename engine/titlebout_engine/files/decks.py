"""Decks from files."""

from collections.abc import Callable, Sequence

from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.files.cells import tidied
from titlebout_engine.files.deck_columns import (
    CARD,
    DECK,
    DECK_OR_CARDS_SHEET,
    LATER_HEADINGS,
    action_fault,
    card_of,
    number_of,
)
from titlebout_engine.files.limits import FilePath, read_file
from titlebout_engine.files.problems import WHOLE_FILE, Problems, invalid_file
from titlebout_engine.files.reading import rows_of
from titlebout_engine.files.rows import FileRow, TableReader
from titlebout_engine.ring.deck import DECK_SIZE, Deck, validated_deck
from titlebout_engine.ring.wording import counted


def parse_deck(
    content: bytes, warn: Callable[[str], object] | None = None, encoding: str = ""
) -> Deck:
    """Refuses a file with any fault, and lists them all. `warn` hears of each warning."""
    reader, records = _cards(content, encoding)
    warn = warn or (lambda _: None)
    warnings, found = (each.by_row() for each in reader.findings)
    later = [each for each in (*found, *warnings) if each.column in LATER_HEADINGS]
    faults = Problems()
    # A misspelt column that is not read would change every bout.
    for problem in (*found, *(each for each in warnings if each.column)):
        if problem.column not in LATER_HEADINGS:
            faults.add(*problem)
    for warning in (each for each in warnings if not each.column):
        warn(str(warning))
    for record in records:
        if message := action_fault(card_of(record)):
            faults.add(record.row, "action", message)
    _check_numbers(records, faults)
    # A row that could not be split into cells is still a card.
    rows = {record.row for record in records} | {f.row for f in faults.by_row() if not f.column}
    size = len(rows - {WHOLE_FILE})
    if size != DECK_SIZE and (records or not faults.count):
        faults.add(WHOLE_FILE, "", f"the deck has {counted(size, 'card')}; must have {DECK_SIZE}")
    if faults.count:
        raise invalid_file(faults.by_row())
    if reader.header and (unread := list(filter(None, map(tidied, reader.header.unread())))):
        names = ", ".join(map(quoted, unread[:FAULTS_SHOWN]))
        warn(f"these columns of the deck have no rule, and are not read: {names}")
    records.sort(key=lambda record: number_of(record) or 0)
    first, *others = map(card_of, records)
    fault = "; ".join(map(str, later)).replace(", so it counts as blank", "")
    return validated_deck([first._replace(fault=fault or None), *others])


def _cards(content: bytes, encoding: str) -> tuple[TableReader, list[FileRow]]:
    """A workbook may keep the Cards sheet beside the deck that was made from it."""
    reader, other = TableReader(DECK), TableReader(DECK_OR_CARDS_SHEET)
    records = list(rows_of(content, reader, encoding=encoding))
    if reader.findings.faults.count:
        cards = list(rows_of(content, other, encoding=encoding))
        if cards or not records:
            return other, cards
    return reader, records


def _check_numbers(records: Sequence[FileRow], faults: Problems) -> None:
    if all(number_of(record) is None for record in records):
        return
    first_rows: dict[int, int] = {}
    for record in records:
        number = number_of(record)
        if number is None:
            faults.add(record.row, CARD.heading, f"is missing; give {CARD.rule.allowed}")
        elif isinstance(number, int) and first_rows.setdefault(number, record.row) != record.row:
            message = f"is {number}, as in row {first_rows[number]}; give each number once"
            faults.add(record.row, CARD.heading, message)


def read_deck(
    path: FilePath, warn: Callable[[str], object] | None = None, encoding: str = ""
) -> Deck:
    return parse_deck(read_file(path), warn, encoding)
