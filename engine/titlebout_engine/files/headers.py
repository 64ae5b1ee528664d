"""Finds the row of headings, and which column stands where."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

from titlebout_engine.faults import quoted
from titlebout_engine.files.cells import LONGEST_WORD, key_of
from titlebout_engine.files.columns import Columns

SEARCHED_ROWS = 200
SEARCHED_COLUMNS = 1000
_MISSPELLING_SIMILARITY = 0.85

_known_key = cache(key_of)


class Header(NamedTuple):
    columns: Columns
    headings: Sequence[str]
    # For each column of the layout, the positions that bear its heading.
    places: tuple[Sequence[int], ...]

    @property
    def found(self) -> int:
        return sum(map(bool, self.places))

    @property
    def is_likely(self) -> bool:
        """Whether this is the intended kind of table, even if some columns are missing."""
        found = sum(
            bool(at) for c, at in zip(self.columns, self.places, strict=True) if not c.lenient
        )
        return 2 * found >= sum(not column.rule.optional for column in self.columns)

    def missing(self) -> list[str]:
        return [
            column.heading
            for column, places in zip(self.columns, self.places, strict=True)
            if not places and not column.rule.optional
        ]

    def repeated(self) -> Iterator[tuple[str, Sequence[int]]]:
        for column, places in zip(self.columns, self.places, strict=True):
            if len(places) > 1 and not column.lenient:
                yield column.heading, places

    @property
    def fault_count(self) -> int:
        return len(self.missing()) + len(list(self.repeated()))

    def misspellings(self) -> Iterator[tuple[str, str]]:
        """Absent optional columns with a near miss, which would else be dropped unnoticed."""
        for heading, near in self._extra():
            if near:
                yield near, f"is absent; {quoted(heading)} is like it, but is not read"

    def unread(self) -> list[str]:
        """The headings that are neither read nor among the misspellings."""
        return [heading for heading, near in self._extra() if not near]

    def _extra(self) -> Iterator[tuple[str, str]]:
        """Each heading that is not read, and any absent optional one that is like it."""
        taken = {
            place
            for column, places in zip(self.columns, self.places, strict=True)
            for place in (places[:1] if column.lenient else places)
        }
        extra = {
            key_of(heading) or heading: heading
            for place, heading in enumerate(self.headings[:SEARCHED_COLUMNS])
            if place not in taken and heading.strip()
        }
        absent = {
            _known_key(column.heading): column.heading
            for column, places in zip(self.columns, self.places, strict=True)
            if column.rule.optional and not places
        }
        # In JSON, the key of an inner object is the start of its fields' headings.
        for outer in {c.heading.partition(".")[0] for c in self.columns if "." in c.heading}:
            extra.pop(_known_key(outer), None)
        for key, heading in extra.items():
            near = get_close_matches(key[:LONGEST_WORD], absent, 1, _MISSPELLING_SIMILARITY)
            yield heading, absent[near[0]] if near else ""


def header_of(headings: Sequence[str], choices: Sequence[Columns]) -> Header:
    """The headings under the columns that fit them best; the first of those that fit as well."""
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
        Header(columns, headings, tuple(places_of(c.heading, *c.aliases) for c in columns))
        for columns in choices
    )
    return max(headers, key=lambda header: (header.found, -len(header.missing())))


def find_header(
    rows: Iterable[Sequence[str]], choices: Sequence[Columns]
) -> tuple[int, Header] | None:
    """The first row that looks like headings, and its number; of two such rows, the lower's."""
    filled = ((number, cells) for number, cells in enumerate(rows, 1) if any(cells))
    above: Sequence[str] = ()
    for number, cells in islice(filled, SEARCHED_ROWS):
        header = header_of(cells, choices)
        if not header.is_likely:
            above = cells
            continue
        if not header.fault_count:
            return number, header
        found = [(number, header)]
        found += [(number, _joined(above, cells, columns)) for columns in choices]
        # Only a sound header is followed by records, so nothing is lost by looking ahead.
        if all(each.fault_count for _, each in found):
            lower, below = next(filled, (number, ()))
            found += [(lower, _joined(cells, below, columns)) for columns in choices]
        return min(found, key=lambda each: each[1].fault_count)
    return None


def _joined(upper: Sequence[str], lower: Sequence[str], columns: Columns) -> Header:
    """A label such as "Fatigued" goes with the headings from it on, for as long as they fit it."""
    unused = {_known_key(name) for column in columns for name in (column.heading, *column.aliases)}
    headings = [below or above for above, below in zip_longest(upper, lower, fillvalue="")]
    label = ""
    for place, below in enumerate(lower[:SEARCHED_COLUMNS]):
        label = "".join(upper[place : place + 1]).strip() or label
        if (key := key_of(label) + key_of(below)) in unused and label and below:
            unused.remove(key)
            headings[place] = f"{label} {below}"
        else:
            label = ""
    return header_of(headings, [columns])


def column_letters(place: int) -> str:
    """A spreadsheet's name for the column at a position from 0."""
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
