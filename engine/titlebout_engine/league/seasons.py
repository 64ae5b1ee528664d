"""Reads a season from its files and folders."""

import re
from collections.abc import Iterable, Iterator
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from titlebout_engine.faults import FAULTS_SHOWN, Fault, Reason, Refusal, quoted
from titlebout_engine.files import MONTH_NUMBERS, FilePath, ResultList
from titlebout_engine.league.entries import LeagueEntry
from titlebout_engine.league.lists import ListReader

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".json", ".xlsx", ".xlsm")
_MONTH = re.compile(rf"(?<![^\W\d_])({'|'.join(MONTH_NUMBERS)})(?![^\W\d_])")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class Season(NamedTuple):
    # In order of time.
    entries: list[LeagueEntry]
    files: list[str]
    warnings: list[str]


def read_season(paths: Iterable[FilePath], encoding: str = "") -> Season:
    """The entries in lists of bouts, and in folders of them. Raises `Refusal`."""
    reader = _SeasonReader(encoding)
    for path in map(Path, paths):
        if path.is_dir():
            reader.read_folder(path)
        else:
            reader.read_file(path, is_named=True)
    if reader.faults:
        raise Refusal(reader.faults)
    season, dates = reader.season, reader.dates
    del reader
    if dates != sorted(dates):
        # The sort asks for each entry's key once, in order.
        in_turn = iter(dates)
        season.entries.sort(key=lambda _: next(in_turn))
    return season


class _SeasonReader:
    def __init__(self, encoding: str) -> None:
        self.season = Season([], [], [])
        self.dates: list[str] = []
        self.faults: list[Fault] = []
        self._encoding = encoding
        self._lists = ListReader()
        self._seen: set[Path] = set()
        self._latest = ""

    def read_folder(self, folder: Path) -> None:
        files = sorted(self._within(folder), key=lambda path: _by_name(path.relative_to(folder)))
        others = [
            str(path.relative_to(folder))
            for path in files
            if path.suffix.lower() not in _TABLES or not self.read_file(path, is_named=False)
        ]
        if len(others) == len(files):
            self._fault(folder, "has no list of bouts in CSV, XLSX or JSON")
        elif others:
            self._warn(folder, f"passed over what is not a list of bouts: {', '.join(others)}")

    def read_file(self, path: Path, is_named: bool) -> bool:
        """False for a file of a folder that holds something else."""
        if self._is_new(path) and not self._read_list(path, is_named):
            return False
        self.season.files.append(str(path))
        return True

    def _read_list(self, path: Path, is_named: bool, sheet: str = "") -> bool:
        label = f"{path}, sheet {quoted(sheet)}" if sheet else str(path)
        try:
            with path.open("rb") as file:
                rows = ResultList(file, self._encoding, sheet)
                entries, dates = self._lists.read(rows, label)
        except (OSError, Refusal) as error:
            self._fault(label, f"cannot be read: {getattr(error, 'strerror', error)}")
            return True
        if rows.sheets and not sheet:
            others = [name for name in rows.sheets if not self._read_list(path, False, name)]
            if len(others) < len(rows.sheets):
                for name in others:
                    self._warn(path, f"passed over the sheet {quoted(name)}, which is not a list")
                return True
        if (rows.is_other_kind or rows.sheets) and not (is_named or entries):
            return False
        for warning in rows.findings.warnings.by_row():
            self._warn(label, str(warning))
        for fault in rows.findings.faults.by_row():
            self._fault(label, str(fault))
        if dates and not dates[0] and self._latest:
            self._warn(label, f"has no dates, so its bouts count as after those of {self._latest}")
            dates = [self._latest] * len(dates)
        self._latest = max(self._latest, max(dates, default=""))
        self.season.entries.extend(entries)
        self.dates += dates
        return True

    def _within(self, folder: Path) -> Iterator[Path]:
        try:
            paths = list(folder.iterdir()) if self._is_new(folder) else []
        except OSError as error:
            self._fault(folder, f"cannot be read: {error.strerror}")
            return
        # Systems and spreadsheets leave files of their own beside the user's.
        for path in (path for path in paths if not path.name.startswith((".", "~$"))):
            yield from self._within(path) if path.is_dir() else [path]

    def _is_new(self, path: Path) -> bool:
        if is_seen := (whole := Path(realpath(path))) in self._seen:
            self._fault(path, "is given twice")
        self._seen.add(whole)
        return not is_seen

    def _warn(self, place: FilePath, message: str) -> None:
        self.season.warnings.append(f"{place}: {message}")

    def _fault(self, place: FilePath, message: str) -> None:
        self.faults.append(Fault(Reason.INVALID_FILE, str(place), message))
        if len(self.faults) > FAULTS_SHOWN:
            raise Refusal(self.faults)


def _by_name(path: Path) -> tuple[list[str | int], str]:
    """Puts week-2 before week-10, and Dec-1980 before Jan-1981."""
    names = []
    for name in (*path.parent.parts, path.stem):
        month, year = _MONTH.search(text := name.casefold()), _YEAR.search(text)
        if month and year:
            rest = _MONTH.sub("", _YEAR.sub("", text, 1), 1)
            text = f"{year[0]}-{month[0]}-{rest}"
        names.append(_MONTH.sub(lambda found: f"{MONTH_NUMBERS[found[0]]}-", text))
    parts = re.split(r"(\d+)", "-".join(names))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], str(path)
