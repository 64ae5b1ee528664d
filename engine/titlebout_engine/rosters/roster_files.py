"""Rosters from files, and the sample roster."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import quoted
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.wording import listed
from titlebout_engine.rosters.cells import ERRORS
from titlebout_engine.rosters.columns import failed_formula
from titlebout_engine.rosters.formats.detection import records_of
from titlebout_engine.rosters.limits import FilePath, read_file
from titlebout_engine.rosters.problems import WHOLE_FILE, FileProblem, Problems, invalid_file
from titlebout_engine.rosters.records import Record, RecordReader
from titlebout_engine.rosters.roster_columns import (
    ROSTER,
    TRAITS_PLACE,
    empty_bands,
    fighter_of,
    outlandish_ratings,
)
from titlebout_engine.rosters.samples import SAMPLES
from titlebout_engine.rosters.trait_names import MeantTraits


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
    reader = RecordReader(ROSTER, max_text)
    warnings, faults = reader.findings
    entries = []
    meant = MeantTraits()
    for record in records_of(content, reader, sheet, encoding):
        if job:
            job.advance()
        if record.is_sound:
            entries.append(RosterEntry(record.row, fighter_of(record.values)))
            _warn_about(record, meant, warnings)
    if not entries and not faults.count:
        faults.start_sheet("")
        faults.add(WHOLE_FILE, "", "the file has no fighters")
    return Roster(tuple(entries), warnings.by_row(), faults.by_row(), reader.offered_sheets)


def _warn_about(record: Record, meant: MeantTraits, warnings: Problems) -> None:
    for heading, message in empty_bands(record):
        warnings.add(record.row, heading, message)
    if ratings := outlandish_ratings(record):
        warnings.add(record.row, "", f"has outlandish ratings: {listed(ratings)}")
    for column, cell in zip(record.layout, record.values[: TRAITS_PLACE + 1], strict=False):
        for text in cell if type(cell) is tuple else (cell,):
            if text in ERRORS:
                warnings.gather(record.row, column.heading, failed_formula(text), text)
    for trait in dict.fromkeys(record.values[TRAITS_PLACE] or ()):
        if meant[trait]:
            message = f"has {quoted(trait)}, which is no known trait; perhaps {meant[trait]}"
            warnings.gather(record.row, record.layout[TRAITS_PLACE].heading, message, trait)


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
