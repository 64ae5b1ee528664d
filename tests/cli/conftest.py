from typing import NamedTuple

import pytest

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
