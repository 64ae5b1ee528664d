"""Turns the rows of one list of bouts into a league's entries, in order of time."""

import re
from array import array
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, lru_cache, partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from titlebout_engine.faults import quoted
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
# What a spreadsheet saves for a date whose cell has lost its format: the days since its day 0.
_SERIAL, _DAY_0 = re.compile(r"(\d{5})([.,]\d*)?"), date(1899, 12, 30)


class ReadList(NamedTuple):
    entries: list[LeagueEntry]
    # The date by which each is ordered: its own, or that of the row above.
    dates: list[str]


class ListReader:
    """Reads the lists of one season, and notices a bout that comes twice."""

    def __init__(self) -> None:
        # Only a hash of each bout's fighters and its seed or date is kept, to spare the memory.
        self._first_with: dict[int, BoutResult] = {}
        self._fighter, self._titles = cache(_fighter), cache(titles_of)
        self._outcome = lru_cache(_OUTCOMES_REMEMBERED)(
            partial(_outcome, self._fighter, cache(method_of))
        )

    def read(self, rows: ResultList, file: str) -> ReadList:
        """What is wrong goes to the list's findings."""
        entries: list[LeagueEntry] = []
        numbers, runs = array("q"), set[str]()
        outcome, first_with, new = self._outcome, self._first_with.setdefault, tuple.__new__
        # One loop, since a call for each row shows in the time of a long list.
        for row, _, cells, _ in rows:
            (red, r_nick, blue, b_nick, won, name, how,
             day, title, division, card, run, number, seed) = cells  # fmt: skip
            try:
                red, blue, winner, method, pair = outcome(red, r_nick, blue, b_nick, won, name, how)
            except BadRow as fault:
                rows.findings.faults.add(row, *fault.args)
                continue
            titles = self._titles(title) if title else ()
            if winner is None:
                entries.append(Announcement(method, red, day or "", titles, blue, file, row))
            else:
                has_seed = seed and (seed := seed.replace("_", "").strip("' ")).isdigit()
                typed = not (has_seed and card)
                fields = (red, blue, winner, method, day or "",
                          titles, division or "", typed, file, row)  # fmt: skip
                # A third of the time of calling the class.
                entries.append(bout := new(BoutResult, fields))
                if has_seed and (first := first_with(pair ^ hash(seed), bout)) is not bout:
                    message = f"has the same fighters and seed as row {first.row} of {first.file}"
                    advice = "delete one, or blank the seed of a real rematch"
                    rows.findings.faults.add(row, "", f"{message}; {advice}")
            # The runs of a repeated tournament are written side by side, and not by their numbers.
            if len(runs) < 2:
                if run:
                    runs.add(run)
                number = (number or "").strip()
                is_number = number.isdecimal() and len(number) <= _LONGEST_NUMBER
                numbers.append(int(number) if is_number else _NO_NUMBER)
        dates = _read_dates(entries, rows)
        if any(dates[:1]):
            self._name_copies(entries, rows)
        if len(runs) > 1 or all(a < b for a, b in pairwise(numbers)):
            return ReadList(entries, dates)
        order = list(_by_number(dates, numbers))
        return ReadList([entries[at] for at in order], [dates[at] for at in order])

    def _name_copies(self, entries: list[LeagueEntry], rows: ResultList) -> None:
        """A typed bout has no seed to tell its corrected copy by."""
        for bout in entries:
            if isinstance(bout, BoutResult) and bout.is_typed and bout.date:
                pair = frozenset(self._fighter(*who)[1] for who in (bout.red, bout.blue))
                first = self._first_with.setdefault(hash((pair, bout.date)), bout)
                if first is not bout:
                    message = f"has the same fighters and date as row {first.row} of {first.file}"
                    rows.findings.warnings.gather(
                        bout.row, "", f"{message}, and both count", "copy"
                    )


def _outcome(fighter: Callable[..., Any], method_for: Callable[..., Any], *cells: Any) -> Any:
    """The fighters, the winner and the method or else None and the news, and the pair's hash."""
    red, red_nickname, blue, blue_nickname, winner, winner_name, method = cells
    method = method_for(method, blue is not None)
    (red, red_key), (blue, blue_key) = fighter(red, red_nickname), fighter(blue, blue_nickname)
    if type(method) is not AnnouncementKind:
        winner = winner_of(winner or "", winner_name or "", method, red, blue)
        return red, blue, winner, method, hash((red_key, blue_key))
    if any(blue) != (method is AnnouncementKind.RENAMED):
        wanted = "must be blank" if any(blue) else "is missing; give the new name"
        raise BadRow("blue_name", f"{wanted} in a row that says {method.phrase!r}")
    return red, blue, None, method, 0


def _fighter(name: str | None, nickname: str | None) -> tuple[FighterName, str]:
    who = FighterName(name or "", nickname or "")
    return who, folded(str(who)) or str(who)


def _read_dates(entries: list[LeagueEntry], rows: ResultList) -> list[str]:
    """Puts them in ISO 8601, and gives each entry's own or else that of the row above.

    One such as 21/6/1980 settles how the list's others are meant.
    """
    warnings, faults = rows.findings
    cells = {entry.date: entry.row for entry in reversed(entries) if entry.date}
    if not cells:
        return [""] * len(entries)
    day_first, dates = day_comes_first(cells), {"": ""}
    for cell, row in reversed(cells.items()):
        if serial := _SERIAL.fullmatch(cell):
            dates[cell] = (_DAY_0 + timedelta(int(serial[1]))).isoformat()
            message = f"is {quoted(cell)}, and was read as a spreadsheet's number for {dates[cell]}"
            warnings.gather(row, "date", message, "serial")
            continue
        try:
            is_blank = key_of(cell) in ("", "na") and "##" not in cell
            dates[cell] = "" if is_blank else date_of(cell, day_first)
        except ValueError as error:
            dates[cell] = ""
            faults.add(row, "date", str(error))
        if dates[cell] and date_of(cell, True) != date_of(cell, False):
            message = f"is {cell!r}, and was read as {dates[cell]}, like the list's other dates"
            warnings.gather(row, "date", message, "swappable")
    for at, entry in enumerate(entries):
        if dates[entry.date] != entry.date:
            entries[at] = entry._replace(date=dates[entry.date])
    above = next((entry.date for entry in entries if entry.date), "")
    return [above := entry.date or above for entry in entries]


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
