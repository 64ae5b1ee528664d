import csv
import io
import json
import signal
import sys
import threading
from importlib.resources import files
from pathlib import Path

import pytest

from titlebout_server.handlers.registry import Handlers

KNOCKOUT = "tournament --format single-elimination --seed 7"
pytestmark = pytest.mark.usefixtures("server")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "format", ["round-robin", "single-elimination", "double-elimination", "swiss"]
)
def test_the_result_is_that_of_the_server(titlebout, server, format):
    line = f"tournament --format {format} --seed 7 --bouts-per-pairing 2 --rounds 6"
    result = json.loads(titlebout(f"{line} --json --server", server.address).out)
    assert json.loads(titlebout(f"{line} --json --threads 1").out) == result
    assert result["seed"] == "7"
    assert result["bouts"] == sum(result["methods"].values()) >= 30
    shown = titlebout(line)
    assert (shown.status, shown.err) == (0, "")
    for place, each in enumerate(result["standings"], 1):
        assert "{} {name} {row} {wins} {losses} {draws}".format(place, **each) in shown.words
    assert ("Semi-finals" in shown.out) == (format == "single-elimination")


def test_repeats_show_title_odds(titlebout):
    odds = titlebout(f"{KNOCKOUT} --repeat 50").out.partition("Title odds")[2]
    assert "95% interval" in odds
    assert "Semi-finals" in odds
    shares = [line.split(" to ")[0].split()[-2] for line in odds.splitlines() if " to " in line]
    assert sum(float(share[:-1]) for share in shares if share != "-") == 100


def test_names_stay_text(titlebout, sample_file):
    roster = sample_file("roster", {(2, "name"): "[red]Otis"})
    assert titlebout(f"{KNOCKOUT} --roster", roster).out.count("[red]Otis") > 1


def test_a_terminal_shows_progress(titlebout, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("TTY_COMPATIBLE")
    monkeypatch.setattr(sys, "stderr", screen)
    assert titlebout(KNOCKOUT).status == 0
    assert "100%" in screen.getvalue()


def test_a_bout_is_replayed_from_the_file_alone(titlebout, server, sample_file):
    roster = sample_file("roster")
    titlebout(f"{KNOCKOUT} --rounds 3 --out t.json --bouts-out b.csv --roster", roster)
    Path(roster).unlink()
    *_, final = csv.DictReader(Path("b.csv").read_text(encoding="utf-8-sig").splitlines())
    line = f"replay t.json {final['number']}"
    retold = json.loads(titlebout(f"{line} --json").out)
    assert int(retold["bout"]["setup"]["seed"]) == int(final["seed"])
    assert retold["bout"]["setup"]["options"]["rounds"] == 3
    shown = titlebout(line)
    assert retold["bout"]["sentence"] in shown.words
    assert titlebout(f"{line} --server", server.address) == shown
    assert len(titlebout(f"{line} --verbose").out) > len(shown.out)
    assert titlebout("replay t.json 9999").err.startswith("titlebout: NUMBER: ")

    saved = Path("t.json")
    saved.write_text(saved.read_text().replace(retold["bout"]["setup"]["fingerprint"], "other"))
    refused = titlebout(line)
    assert (refused.status, refused.out) == (1, "")
    assert "t.json: tournament.expected_fingerprint: differs" in refused.err


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--format ladder", "--format"),
        ("--seeding age", "--seeding"),
        ("--swiss-rounds 3", "--swiss-rounds"),
        ("--bouts-per-pairing 0", "--bouts-per-pairing"),
        ("--repeat 0", "--repeat"),
        ("--threads 0", "--threads"),
        ("--rounds 0", "--rounds"),
        ("--red-style boxer", "--red-style"),
        ("--scheduler {address} --server {address}", "--scheduler"),
    ],
)
def test_a_mistake_names_its_flag(titlebout, server, flags, named):
    refused = titlebout(f"{KNOCKOUT} {flags.format(address=server.address)}")
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert named in refused.err


@pytest.mark.parametrize(
    "flags",
    [
        "--out result.doc",
        "--out missing/result.csv",
        "--out bracket.svg --repeat 2",
        "--bouts-out missing/bouts.csv",
        "--out same.csv --bouts-out ./same.csv",
    ],
)
def test_a_bad_path_is_refused_before_any_work(titlebout, monkeypatch, flags):
    monkeypatch.delattr(Handlers, "stream")
    refused = titlebout(f"{KNOCKOUT} {flags}")
    assert refused.status
    assert "out: " in refused.err


def test_a_cluster_without_dask_is_reported(titlebout, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    failed = titlebout(f"{KNOCKOUT} --scheduler", server.address)
    assert failed.status == 1
    assert failed.err.startswith("titlebout: --scheduler: needs Dask")


def test_an_interrupt_stops_the_work_and_keeps_the_files(titlebout, monkeypatch, tmp_path):
    stream, stopped = Handlers.stream, threading.Event()

    def interrupted(*arguments):
        try:
            for count, update in enumerate(stream(*arguments)):
                if count == 8:
                    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                yield update
        finally:
            stopped.set()

    monkeypatch.setattr(Handlers, "stream", interrupted)
    before = {"t.json": "an old result", "b.csv": "old bouts"}
    for name, text in before.items():
        Path(name).write_text(text)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        ended = titlebout(f"{KNOCKOUT} --repeat 1000000 --out t.json --bouts-out b.csv")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (ended.status, ended.out) == (130, "")
    assert stopped.wait(30)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("output", ["--out", "--bouts-out"])
@pytest.mark.parametrize("name", ["roster", "deck"])
def test_no_output_replaces_an_input(titlebout, name, output):
    content = next(files("titlebout_engine").rglob(f"{name}.csv")).read_bytes()
    Path("ours.csv").write_bytes(content)
    refused = titlebout(f"{KNOCKOUT} --{name} ours.csv {output} ./ours.csv")
    assert refused.err == f"titlebout: {output}: is the same file as --{name}\n"
    assert Path("ours.csv").read_bytes() == content


def test_one_tactic_is_everyones_and_replays(titlebout):
    shown = titlebout(f"{KNOCKOUT} --rounds 2 --tactic inside --out cup.json")
    assert "Red tactic inside, blue tactic inside" in shown.words
    assert "is told to fight inside" in titlebout("replay cup.json 1").words
    assert titlebout(f"{KNOCKOUT} --tactic wild").err.startswith("titlebout: --tactic: ")
