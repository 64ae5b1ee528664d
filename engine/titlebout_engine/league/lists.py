"""Turns the rows of one list of bouts into a league's entries, in order of time."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from titlebout_engine.files import ResultList, date_of, day_comes_first, key_of, titles_of
from titlebout_engine.league.entries import (
    Announcement,
    AnnouncementKind,
    BoutResult,
    FighterName,
    LeagueEntry,
)
from titlebout_engine.league.typed import BadRow, method_of, winner_of
from titlebout_engine.rosters.search import folded

_OUTCOMES_REMEMBERED = 2**14
_LONGEST_NUMBER = 18
_NO_NUMBER = -1


class ReadList(NamedTuple):
    entries: list[LeagueEntry]
    # The date by which each is ordered: its own, or that of the row above.
    dates: list[str]


class ListReader:
    """Reads the lists of one season, and notices a bout that comes twice."""

    def __init__(self) -> None:
        # Only a hash of each bout's fighters and seed is kept, to spare the memory.
        self._first_with: dict[int, BoutResult] = {}
        self._fighter, self._titles, self._method = (
            cache(_fighter),
            cache(titles_of),
            cache(method_of),
        )
        self._winner = lru_cache(_OUTCOMES_REMEMBERED)(winner_of)

    def read(self, rows: ResultList, file: str) -> ReadList:
        """What is wrong goes to the list's findings."""
        entries: list[LeagueEntry] = []
        numbers, repeats = array("q"), set()
        for row, _, values, _ in rows:
            try:
                entries.append(self._entry(values, file, row))
            except BadRow as fault:
                rows.findings.faults.add(row, *fault.args)
                continue
            number = (values[-2] or "").strip()
            is_number = number.isdecimal() and len(number) <= _LONGEST_NUMBER
            numbers.append(int(number) if is_number else _NO_NUMBER)
            repeats.add(values[-3])
        _read_dates(entries, rows)
        first = next((entry.date for entry in entries if entry.date), "")
        dates = list(accumulate((e.date for e in entries), lambda a, b: b or a, initial=first))[1:]
        # The runs of a repeated tournament are written side by side, and not by their numbers.
        if len(repeats - {None}) > 1 or all(a < b for a, b in pairwise(numbers)):
            return ReadList(entries, dates)
        order = list(_by_number(dates, numbers))
        return ReadList([entries[at] for at in order], [dates[at] for at in order])

    def _entry(self, values: list[Any], file: str, row: int) -> LeagueEntry:
        (red, red_nickname, blue, blue_nickname, winner, winner_name, method, date) = values[:8]
        title, division, card_row, _, _, seed = values[8:]
        method = self._method(method, blue is not None)
        red, red_key = self._fighter(red, red_nickname)
        blue, blue_key = self._fighter(blue, blue_nickname)
        titles = self._titles(title) if title else ()
        if type(method) is AnnouncementKind:
            if any(blue) != (method is AnnouncementKind.RENAMED):
                wanted = "must be blank" if any(blue) else "is missing; give the new name"
                raise BadRow("blue_name", f"{wanted} in a row that says {method.phrase!r}")
            return Announcement(method, red, date or "", titles, blue, file, row)
        winner = self._winner(winner or "", winner_name or "", method, red, blue)
        seed = seed and seed.replace("_", "").strip("' ")
        has_seed = seed and seed.isdigit()
        is_typed = not (has_seed and card_row)
        fields = red, blue, winner, method, date or "", titles, division or "", is_typed, file, row
        # A third of the time of calling the class.
        bout = tuple.__new__(BoutResult, fields)
        if has_seed:
            first = self._first_with.setdefault(hash((red_key, blue_key, seed)), bout)
            if first is not bout:
                message = f"has the same fighters and seed as row {first.row} of {first.file}"
                raise BadRow("", f"{message}; delete one, or blank the seed of a real rematch")
        return bout


def _fighter(name: str | None, nickname: str | None) -> tuple[FighterName, str]:
    who = FighterName(name or "", nickname or "")
    return who, folded(str(who)) or str(who)


def _read_dates(entries: list[LeagueEntry], rows: ResultList) -> None:
    """Puts them in ISO 8601. One such as 21/6/1980 settles how the list's others are meant."""
    warnings, faults = rows.findings
    cells = {entry.date: entry.row for entry in reversed(entries) if entry.date}
    day_first, dates = day_comes_first(cells), {"": ""}
    for cell, row in reversed(cells.items()):
        try:
            dates[cell] = date_of(cell, day_first) if key_of(cell) not in ("", "na") else ""
        except ValueError as error:
            dates[cell] = ""
            faults.add(row, "date", str(error))
        if dates[cell] and date_of(cell, True) != date_of(cell, False):
            message = f"is {cell!r}, and was read as {dates[cell]}, like the list's other dates"
            warnings.gather(row, "date", message, "swappable")
    for at, entry in enumerate(entries):
        if dates[entry.date] != entry.date:
            entries[at] = entry._replace(date=dates[entry.date])


def _by_number(dates: list[str], numbers: "array[int]") -> Iterator[int]:
    """The places of the rows. One without a number follows all those above it on its date."""
    by_date = sorted(range(len(dates)), key=dates.__getitem__)
    for _, group in groupby(by_date, dates.__getitem__):
        places = list(group)
        given = [numbers[at] for at in places if numbers[at] != _NO_NUMBER]
        # Numbers that come twice are those of lists pasted together, which stay as they stand.
        if len(set(given)) == len(given):
            highest = _NO_NUMBER
            for at in places:
                highest = max(highest, numbers[at])
                numbers[at] = highest if numbers[at] == _NO_NUMBER else numbers[at]
            places.sort(key=numbers.__getitem__)
        yield from places
