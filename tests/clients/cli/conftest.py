import csv
from pathlib import Path
from typing import NamedTuple

import pytest

import titlebout_engine
from titlebout_cli.main import run


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        return " ".join(self.out.split())

    @property
    def rows(self):
        return [line.split() for line in self.out.splitlines()]


@pytest.fixture
def titlebout(capsys, monkeypatch):
    """Runs a command line in this process, on a plain terminal of 80 columns."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")

    def invoke(line, *more):
        status = run([*line.split(), *more])
        return Result(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def sample_file(tmp_path):
    """Copies the shipped roster or deck, with new values for some cells by (row, heading)."""

    def copy(name, changes=None):
        (source,) = Path(titlebout_engine.__file__).parent.rglob(f"*{name}.csv")
        rows = list(csv.reader(source.read_text(encoding="utf-8-sig").splitlines()))
        headings = [heading.lower() for heading in rows[0]]
        for (row, heading), value in (changes or {}).items():
            rows[row - 1][headings.index(heading.lower())] = value
        with (tmp_path / source.name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return file.name

    return copy
