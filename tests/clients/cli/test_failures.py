import os
import socket
import subprocess
import sys

import pytest

from load.harness.launch import TITLEBOUT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chek", "Did you mean 'check'?"),
        ("check", "knockdown"),
        ("check knokdown", "Did you mean 'knockdown'"),
        ("check knockdown", "--kd1: "),
        ("check knockdown --kd 3", "--kd1"),
        ("check knockdown --kd1", "--kd1"),
        ("check knockdown --kd1 x", "--kd1: must be a whole number"),
        ("check knockdown --kd1 11", "--kd1: "),
        ("check knockdown --kd1 99999999999", "--kd1: "),
        ("check knockdown --kd1 3 --edition classic", "--kp: "),
        ("check knockdown --kd1 3 --d20 21", "--d20: "),
        ("check knockdown --kd1 3 --d20 17", "--d20: turn another card"),
        ("check cut --rn 35", "--d20: turn another card"),
        ("check cut --manual", "--rn: turn another card"),
        ("check cut --seed -1", "--seed: "),
        ("check cut --edition [bold]\x1b[2J", "--edition: "),
        ("check cut --edition \udcff", "--edition: "),
        ("check cut --server=", "--server: "),
        ("check foul --rating c", "--referee: "),
        ("check foul --rating z", "--rating: must be one of a, b, c, d, e"),
        ("check recovery --counts 3,10", "--counts: "),
        ("check decision --scorecards 115", "--scorecards: must be RED-BLUE"),
        ("odds corner --quality good", "--cut-points: "),
        ("odds cut --seed 7", "--seed"),
        ("bout crane", "BLUE"),
        ("bout crane tillery", "Comeback"),
        ("bout grandberry crane", "Otis Granberry"),
        ("bout row:99 crane", "RED: "),
        ("bout crane [bold]\x1b[2J", "BLUE: "),
        ("bout crane lamb --rounds 16", "--rounds: "),
        ("bout crane lamb --rounds x", "--rounds: must be a whole number"),
        ("bout crane lamb --referee harsh", "--referee: must be one of"),
        ("bout crane lamb --edition nothing", "--edition: "),
        ("bout crane lamb --index 3", "--seed"),
        ("bout crane lamb --sheet Heavy", "--sheet: "),
        ("bout crane lamb --roster missing.csv", "missing.csv"),
        ("bout crane lamb --deck missing.csv", "missing.csv"),
        ("matchup crane lamb --bouts 0", "--bouts: "),
        ("matchup crane lamb --bouts 2147483648", "--bouts: "),
        ("roster missing.csv", "missing.csv"),
        ("bout crane lamb --seed 1 --seed 2", "--seed: is given more than once"),
        ("bout crane lamb --red-corner good --red_corner=poor", "--red-corner: is given more"),
        ("bout crane lamb --traits --no-traits", "--traits/--no-traits: is given more"),
        ("check knockdown --kd1 3 --kd1 4", "--kd1: is given more than once"),
        ("rules diff classic --seed 1 --seed 2", "--seed: is given more than once"),
        ("serve --workers 0 --workers x", "--workers: is given more than once"),
        ("chart nothing", "knockdown"),
        ("chart --edition nothing", "--edition: "),
    ],
)
def test_a_mistake_gets_one_helpful_line(titlebout, line, words):
    status, out, err = titlebout(line)
    assert (status, out) == (2, "")
    assert words in err
    assert err.removesuffix("\n").isprintable()


def test_an_unreachable_server(titlebout):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        status, _, err = titlebout("check cut --server", address)
    assert (status, err.count("\n")) == (1, 1)
    assert f"--server: no answer from {address}" in err


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["", "--help", "--version", "chart", "roster --json", "tournament --format swiss"]
)
def test_a_closed_pipe_gets_no_message(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*TITLEBOUT, *line.split()], stdout=pipe, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert [text for text in done.stderr.splitlines() if b"compiling" not in text] == []


def test_a_flag_may_be_repeated_with_the_same_value(titlebout):
    assert titlebout("check cut --seed 7 --seed=7") == titlebout("check cut --seed 7")


def test_a_terminal_without_unicode():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*TITLEBOUT, "ch\u00e9ck"], env=env, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"ch\\xe9ck" in done.stderr


def test_help_and_version_load_nothing_slow():
    script = """
import sys
from titlebout_cli.main import run
for line in ("--help", "--version", "serve -h", "chart -h", "odds -h", "check foul --help"):
    assert run(line.split()) == 0
for command in ("bout", "matchup", "roster"):
    assert run([command, "--help"]) == 0
print("loaded:", {"grpc", "numpy", "pydantic", "rich", "titlebout_engine"} & set(sys.modules))
"""
    out = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "very_lenient" in out
    assert out.endswith("loaded: set()\n")
