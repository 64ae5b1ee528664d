"""Rosters from files, and the sample roster."""

from functools import cache
from typing import NamedTuple

from titlebout_engine.execution.jobs import Job
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.rosters.formats.detection import records_of
from titlebout_engine.rosters.limits import FilePath, read_file
from titlebout_engine.rosters.problems import WHOLE_FILE, FileProblem, invalid_file
from titlebout_engine.rosters.records import RecordReader
from titlebout_engine.rosters.roster_columns import ROSTER, empty_bands, fighter_of
from titlebout_engine.rosters.samples import SAMPLES


class RosterEntry(NamedTuple):
    """`row` is as a spreadsheet numbers it; in JSON, the position from 1."""

    row: int
    fighter: Fighter


class Roster(NamedTuple):
    entries: tuple[RosterEntry, ...]
    warnings: tuple[FileProblem, ...]
    faults: tuple[FileProblem, ...]


def parse_roster(
    content: bytes, sheet: str = "", max_text: int | None = None, *, job: Job | None = None
) -> Roster:
    """The fighters whose rows have no fault. Refuses only a file that is past the limits."""
    reader = RecordReader(ROSTER, max_text)
    warnings, faults = reader.findings
    entries = []
    for record in records_of(content, reader, sheet):
        if job:
            job.advance()
        if record.is_sound:
            entries.append(RosterEntry(record.row, fighter_of(record.values)))
            for heading, message in empty_bands(record):
                warnings.add(record.row, heading, message)
    if not entries and not faults.count:
        faults.add(WHOLE_FILE, "", "the file has no fighters")
    return Roster(tuple(entries), warnings.by_row(), faults.by_row())


def read_roster(path: FilePath, sheet: str = "", max_text: int | None = None) -> Roster:
    """Refuses a file with any fault, and lists them all."""
    return _sound(parse_roster(read_file(path), sheet, max_text))


def _sound(roster: Roster) -> Roster:
    if roster.faults:
        raise invalid_file(roster.faults)
    return roster


@cache
def sample_roster() -> Roster:
    # Failing to read our own file is no fault of the caller's, so it stays an `OSError`.
    return _sound(parse_roster((SAMPLES / "roster.csv").read_bytes()))
