"""Reads a season from its files and folders, and notices a list that comes twice."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from titlebout import TitleBoutError
from titlebout_cli.failures import FaultyFileError, note
from titlebout_cli.rankings.season import Season
from titlebout_cli.wording import counted
from titlebout_engine import Refusal
from titlebout_engine.faults import FAULTS_SHOWN
from titlebout_engine.files import ResultList


def read_season(paths: Sequence[str], encoding: str) -> Season:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise TitleBoutError(f"--encoding: {encoding!r} is not an encoding of text") from None
    reader = _Reader(encoding)
    for path in map(Path, paths):
        if path.is_dir():
            reader.read_folder(path)
        else:
            reader.read_file(path, is_named=True)
    if reader.faults:
        raise FaultyFileError(*reader.faults)
    return reader.season


class _Reader:
    def __init__(self, encoding: str) -> None:
        self.season = Season()
        self.faults: list[str] = []
        self._encoding = encoding
        self._first_with: dict[int, Path] = {}

    def read_folder(self, folder: Path) -> None:
        files = sorted(_candidates(folder), key=_by_name)
        others = [path.name for path in files if not self.read_file(path, is_named=False)]
        if len(others) == len(files):
            self._fault(folder, "has no list of bouts in a .csv or .json file")
        elif others:
            note(f"{folder}: passed over what is not a list of bouts: {', '.join(others)}")

    def read_file(self, path: Path, is_named: bool) -> bool:
        """False for a file of a folder that holds something else."""
        try:
            with path.open("rb") as file:
                bouts = ResultList(file, self._encoding)
                digest = self._add(bouts, path)
        except OSError as error:
            self._fault(path, f"cannot be read: {error.strerror}")
            return True
        except Refusal as refusal:
            self._fault(path, str(refusal))
            return True
        if bouts.is_other_kind and not is_named:
            return False
        warnings, faults = bouts.findings
        for warning in warnings.by_row():
            note(f"warning: {path}: {warning}")
        for fault in faults.by_row():
            self._fault(path, str(fault))
        if digest and digest in self._first_with:
            self._fault(path, f"has the same bouts as {self._first_with[digest]}; give them once")
        self._first_with.setdefault(digest, path)
        self.season.files.append(str(path))
        return True

    def _add(self, bouts: ResultList, path: Path) -> int:
        """Gives a digest of the bouts."""
        digest, left_out, first_left_out, file = 0, 0, 0, path.name
        for bout in bouts:
            # A sum, so that a copy is known even if a spreadsheet has sorted it.
            digest += hash((bout.red, bout.blue, bout.red_score, bout.method, bout.seed))
            if not self.season.add(bout, file):
                left_out, first_left_out = left_out + 1, first_left_out or bout.row
        if left_out:
            note(
                f"warning: {path}: row {first_left_out}: both fighters have the same name and "
                f"nickname; left out {counted(left_out, 'such bout')}"
            )
        return digest

    def _fault(self, path: Path, message: str) -> None:
        if len(self.faults) == FAULTS_SHOWN:
            raise FaultyFileError(*self.faults, f"{path}: stopped after {FAULTS_SHOWN} faults")
        self.faults.append(f"{path}: {message}")


def _candidates(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        # Systems and spreadsheets leave files of their own beside the user's.
        is_hidden = path.name.startswith((".", "~$"))
        if path.suffix.lower() in (".csv", ".json") and not is_hidden and not path.is_dir():
            yield path


def _by_name(path: Path) -> tuple[list[str | int], str]:
    """Puts week-2 before week-10."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
