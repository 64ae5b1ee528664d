"""Finds the row of headings, and which column stands where."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import NamedTuple

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.cells import key_of
from titlebout_engine.rosters.columns import Layout

SEARCHED_ROWS = 200
SEARCHED_COLUMNS = 1000
_MISSPELLING_SIMILARITY = 0.85

_known_key = cache(key_of)


class Header(NamedTuple):
    layout: Layout
    headings: Sequence[str]
    # For each column of the layout, the positions that bear its heading.
    places: tuple[Sequence[int], ...]

    @property
    def found(self) -> int:
        return sum(map(bool, self.places))

    @property
    def is_likely(self) -> bool:
        """Whether this is the intended kind of table, even if some columns are missing."""
        return 2 * self.found >= sum(not column.rule.optional for column in self.layout)

    def missing(self) -> list[str]:
        return [
            column.heading
            for column, places in zip(self.layout, self.places, strict=True)
            if not places and not column.rule.optional
        ]

    def repeated(self) -> Iterator[tuple[str, Sequence[int]]]:
        for column, places in zip(self.layout, self.places, strict=True):
            if len(places) > 1:
                yield column.heading, places

    def misspellings(self) -> Iterator[tuple[str, str]]:
        """Absent optional columns with a near miss, which would else be dropped unnoticed."""
        taken = {place for places in self.places for place in places}
        headings = enumerate(self.headings[:SEARCHED_COLUMNS])
        extra = {key_of(heading): heading for place, heading in headings if place not in taken}
        absent = {
            _known_key(column.heading): column.heading
            for column, places in zip(self.layout, self.places, strict=True)
            if column.rule.optional and not places
        }
        # In JSON, the key of an inner object is the start of its fields' headings.
        for outer in {column.heading.partition(".")[0] for column in self.layout}:
            extra.pop(_known_key(outer), None)
        for key, heading in extra.items():
            for near in get_close_matches(key, absent, 1, _MISSPELLING_SIMILARITY):
                yield absent[near], f"is absent; {quoted(heading)} is like it, but is not read"


def header_of(headings: Sequence[str], layouts: Sequence[Layout]) -> Header:
    """The headings under the layout that fits them best; the first of those that fit as well."""
    places: dict[str, list[int]] = {}
    for place, heading in enumerate(headings[:SEARCHED_COLUMNS]):
        if heading:
            places.setdefault(key_of(heading), []).append(place)

    def places_of(*names: str) -> Sequence[int]:
        for name in names:
            if found := places.get(_known_key(name)):
                return found
        return ()

    headers = (
        Header(layout, headings, tuple(places_of(c.heading, *c.aliases) for c in layout))
        for layout in layouts
    )
    return max(headers, key=lambda header: (header.found, -len(header.missing())))


def find_header(
    rows: Iterable[Sequence[str]], layouts: Sequence[Layout]
) -> tuple[int, Header] | None:
    """The first row that looks like headings, and its number."""
    filled = ((number, cells) for number, cells in enumerate(rows, 1) if any(cells))
    for number, cells in islice(filled, SEARCHED_ROWS):
        header = header_of(cells, layouts)
        if header.is_likely:
            return number, header
    return None


def column_letters(place: int) -> str:
    """A spreadsheet's name for the column at a position from 0."""
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
