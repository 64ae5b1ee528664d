"""What can be wrong with a file, and where."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from titlebout_engine.faults import Fault, Reason, Refusal, quoted
from titlebout_engine.ring.wording import counted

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


class OtherKind(Unreadable):
    """The file holds something else than its layout is for."""


class SheetWanted(Unreadable):
    """A workbook can be read once one of these sheets is named."""

    def __init__(self, message: str, sheets: Iterable[str]) -> None:
        super().__init__(message)
        self.sheets = tuple(sheets)


class Problems:
    def __init__(self) -> None:
        self._listed: list[FileProblem] = []
        self.count = 0
        # Each sheet's name, and where its problems begin in the list.
        self._sheets = [("", 0)]
        self._first: dict[tuple[str, str], int] = {}
        self._repeats: Counter[int] = Counter()

    def start_sheet(self, name: str) -> None:
        """The problems that follow name this sheet."""
        self._sheets.append((name, len(self._listed)))
        self._first.clear()

    def add(self, row: int, column: str, message: str) -> None:
        self.count += 1
        if self.count <= MAX_PROBLEMS:
            self._listed.append(FileProblem(row, column, message))

    def gather(self, row: int, column: str, message: str, kind: str = "") -> None:
        """Lists only the first of a kind in a column, with the number of the others."""
        if (column, kind) in self._first:
            self._repeats[self._first[column, kind]] += 1
        else:
            self._first[column, kind] = self.count
            self.add(row, column, message)

    def by_row(self) -> tuple[FileProblem, ...]:
        listed = []
        for (sheet, start), (_, end) in pairwise([*self._sheets, ("", len(self._listed))]):
            for at in sorted(range(start, end), key=lambda at: self._listed[at].row):
                row, column, message = self._listed[at]
                if more := self._repeats[at]:
                    message += f"; likewise in {counted(more, 'more row')}"
                if sheet:
                    message += f" (sheet {quoted(sheet)})"
                listed.append(FileProblem(row, column, message))
        if self.count > MAX_PROBLEMS:
            message = f"only the first {MAX_PROBLEMS:,} of {self.count:,} problems are listed"
            listed.insert(0, FileProblem(WHOLE_FILE, "", message))
        return tuple(listed)


class Findings(NamedTuple):
    warnings: Problems
    faults: Problems


def invalid_file(faults: Iterable[FileProblem]) -> Refusal:
    return Refusal(Fault(Reason.INVALID_FILE, fault.place, fault.message) for fault in faults)
