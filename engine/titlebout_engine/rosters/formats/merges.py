"""Gives a merged cell's value to the cells that it covers, which a workbook saves as blank."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from titlebout_engine.rosters.formats.archives import damaged
from titlebout_engine.rosters.records import is_note

# A row and a column, from 0.
Position = tuple[int, int]


def unmerged(
    rows: Iterable[list[str]], merges: Iterable[tuple[Position, Position]], end: Position
) -> Iterator[list[str]]:
    """Each row is empty or reaches the column of `end`, the sheet's last cell."""
    starting = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        if columns := range(left, min(right, end[1]) + 1):
            starting[top].append((bottom, columns))
    room = (end[0] + 1) * (end[1] + 1)
    covering: list[tuple[int, range, str]] = []
    for row, cells in enumerate(rows):
        for bottom, columns in starting.get(row, ()) if cells else ():
            value = cells[columns[0]]
            # Words are merged sideways to make room, and ratings because they are the same.
            is_rating = value.lstrip("-").isdigit()
            covering.append((bottom, columns if is_rating else columns[:1], value))
        covering = [merge for merge in covering if merge[0] >= row]
        # Only merges that overlap, which no spreadsheet writes, cover more than the sheet.
        if (room := room - sum(len(columns) for _, columns, _ in covering)) < 0:
            raise damaged()
        # Filling an empty row or a note would make a record of it.
        if (
            covering
            and (filled := list(filter(None, map(str.strip, cells))))
            and not is_note(filled)
        ):
            for _, columns, value in covering:
                for column in columns:
                    cells[column] = cells[column] or value
        yield cells
