"""What a command may replace, and that its files are replaced together."""

import errno
import os
from pathlib import Path

import pytest

from titlebout_cli import reports
from titlebout_server.handlers.registry import Handlers

CUP = "tournament --format single-elimination --entrants 4 --rounds 2"
RANKINGS = "rankings b.csv --out r.csv --out r.json --out r.md"
THREE = f"{CUP} --out s.csv --out s.json --bouts-out b.json --overwrite"


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture(autouse=True)
def last_month(titlebout, tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    titlebout(f"{THREE} --bouts-out b.csv --out s.html --seed 1")
    titlebout(RANKINGS)
    assert len(folder()) == 8


@pytest.mark.parametrize(
    "line",
    [
        f"{CUP} --bouts-out b.csv",
        f"{CUP} --bouts-out new.csv --bouts-out b.json",
        f"{CUP} --out s.json",
        f"{CUP} --out b.csv",
        "rankings b.csv --out new.md --out s.json",
        "rankings b.json --out b.csv",
    ],
)
def test_a_record_is_replaced_only_on_request(titlebout, monkeypatch, line):
    before, name = folder(), line.split()[-1]
    with monkeypatch.context() as patch:
        patch.delattr(Handlers, "stream")
        refused = titlebout(line)
    assert (refused.status, refused.out, folder()) == (2, "", before)
    assert f"{name!r} exists already; choose another name, or give --overwrite" in refused.err
    assert titlebout(line, "--overwrite").status == 0
    assert folder()[name] != before[name]


def test_standings_rankings_pages_and_empty_files_are_renewed(titlebout):
    Path("empty.csv").touch()
    before = folder()
    assert titlebout(f"{CUP} --seed 2 --out s.csv --out s.html --bouts-out empty.csv").status == 0
    assert titlebout(RANKINGS, "empty.csv").status == 0
    kept = {name for name, content in folder().items() if before.get(name) == content}
    assert (kept, folder().keys()) == ({"b.csv", "b.json", "s.json"}, before.keys())


def test_a_list_that_appears_during_the_run_is_kept(titlebout, monkeypatch):
    monkeypatch.setattr(reports, "write_report", lambda *_: Path("new.csv").write_text("theirs"))
    assert titlebout(f"{CUP} --out s.csv --bouts-out new.csv").status == 2
    assert Path("new.csv").read_text() == "theirs"


@pytest.mark.parametrize(
    "line", [f"{THREE} --bouts-out new.csv", RANKINGS.replace("b.csv", "b.json")]
)
@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_whichever_step_fails_no_file_changes(titlebout, monkeypatch, line, step):
    before, real = folder(), getattr(os, step)

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == failure:
            raise OSError(errno.EIO, "Broken")
        real(*arguments)

    monkeypatch.setattr(os, step, failing)
    failure, calls = 1, []
    while (ended := titlebout(line)).status:
        assert (ended.status, "cannot write" in ended.err, folder()) == (1, True, before)
        assert len(calls) >= failure
        failure, calls = failure + 1, []
    assert failure > len(calls) >= 3
    assert not list(Path().glob(".*"))


def test_a_limit_on_the_size_of_files_changes_none(titlebout):
    resource = pytest.importorskip("resource")
    before, limits = folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        ended = titlebout(THREE)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (ended.status, "'s.json'" in ended.err, folder()) == (1, True, before)
