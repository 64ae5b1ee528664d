"""Rosters from files, the sample roster and the house deck."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from titlebout_engine.execution.jobs import Job
from titlebout_engine.files import (
    ROSTER,
    WHOLE_FILE,
    FilePath,
    FileProblem,
    MeantTraits,
    SheetWanted,
    TableReader,
    fighter_of,
    invalid_file,
    parse_deck,
    read_file,
    rows_of,
    warn_about_fighter,
)
from titlebout_engine.ring.deck import Deck
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.rosters.samples import SAMPLES


class RosterEntry(NamedTuple):
    """`row` is as a spreadsheet numbers it; in JSON, the position from 1."""

    row: int
    fighter: Fighter


class Roster(NamedTuple):
    entries: tuple[RosterEntry, ...]
    warnings: tuple[FileProblem, ...]
    faults: tuple[FileProblem, ...]
    # The sheets to choose from, if the fault is that none of them was named.
    sheets: tuple[str, ...] = ()


def parse_roster(
    content: bytes,
    sheet: str | Sequence[str] = "",
    max_text: int | None = None,
    *,
    job: Job | None = None,
    encoding: str = "",
) -> Roster:
    """The fighters whose rows have no fault. Refuses only a file that is past the limits."""
    reader = TableReader(ROSTER, max_text)
    warnings, faults = reader.findings
    entries = []
    meant = MeantTraits()
    for record in rows_of(content, reader, sheet, encoding):
        if job:
            job.advance()
        if record.is_sound:
            entries.append(RosterEntry(record.row, fighter_of(list(record.values))))
            warn_about_fighter(record, meant, warnings)
    if not entries and not faults.count:
        faults.start_sheet("")
        faults.add(WHOLE_FILE, "", "the file has no fighters")
    sheets = reader.stopped_by.sheets if isinstance(reader.stopped_by, SheetWanted) else ()
    return Roster(tuple(entries), warnings.by_row(), faults.by_row(), sheets)


def read_roster(
    path: FilePath,
    sheet: str | Sequence[str] = "",
    max_text: int | None = None,
    *,
    encoding: str = "",
) -> Roster:
    """Refuses a file with any fault, and lists them all."""
    return _sound(parse_roster(read_file(path), sheet, max_text, encoding=encoding))


def _sound(roster: Roster) -> Roster:
    if roster.faults:
        raise invalid_file(roster.faults)
    return roster


@cache
def sample_roster() -> Roster:
    # Failing to read our own file is no fault of the caller's, so it stays an `OSError`.
    return _sound(parse_roster((SAMPLES / "roster.csv").read_bytes()))


@cache
def house_deck() -> Deck:
    return parse_deck((SAMPLES / "deck.csv").read_bytes())
