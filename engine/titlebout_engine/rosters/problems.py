"""What can be wrong with a file, and where."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from titlebout_engine.faults import Fault, Reason, Refusal

# A file of nonsense has millions of faults, which would fill the memory.
MAX_PROBLEMS = 200_000
WHOLE_FILE = 0


class FileProblem(NamedTuple):
    """Row 0 is the whole file, and an empty column the whole row."""

    row: int
    column: str
    message: str

    @property
    def place(self) -> str:
        parts = (self.row and f"row {self.row}", self.column and f"column {self.column}")
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Unreadable(Exception):
    """Nothing can be taken from the file; the argument says why."""


class Problems:
    def __init__(self) -> None:
        self._listed: list[FileProblem] = []
        self.count = 0

    def add(self, row: int, column: str, message: str) -> None:
        self.count += 1
        if self.count <= MAX_PROBLEMS:
            self._listed.append(FileProblem(row, column, message))

    def by_row(self) -> tuple[FileProblem, ...]:
        listed = sorted(self._listed, key=attrgetter("row"))
        if self.count > MAX_PROBLEMS:
            message = f"only the first {MAX_PROBLEMS:,} of {self.count:,} problems are listed"
            listed.insert(0, FileProblem(WHOLE_FILE, "", message))
        return tuple(listed)


class Findings(NamedTuple):
    warnings: Problems
    faults: Problems


def invalid_file(faults: Iterable[FileProblem]) -> Refusal:
    return Refusal(Fault(Reason.INVALID_FILE, fault.place, fault.message) for fault in faults)
