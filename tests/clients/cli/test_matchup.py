import io
import signal
import sys
import threading

import pytest
from google.protobuf.json_format import Parse

from titlebout.v1.bout_service_pb2 import Matchup
from titlebout_cli.backends.in_process import InProcess
from titlebout_server.handlers.registry import Handlers

MATCHUP = "matchup granberry stilts --bouts 500 --seed 7"
pytestmark = pytest.mark.usefixtures("server")


def test_the_odds_are_those_of_the_server(titlebout, server):
    odds = Parse(titlebout(f"{MATCHUP} --json --server", server.address).out, Matchup())
    shown, wins = titlebout(f"{MATCHUP} --threads 1"), odds.red_wins
    assert (shown.status, shown.err, odds.bouts) == (0, "", 500)
    assert f"Granberry {wins.fraction:.2%} {wins.low:.2%} to {wins.high:.2%}" in shown.words
    assert f"KO {odds.methods[0].all.fraction:.2%}" in shown.words
    assert [row[1] for row in shown.rows if row[:1] == ["round"]] == [*map(str, range(1, 13))]
    unanimous = next(row for row in shown.rows if row[:1] == ["unanimous"])
    assert len(unanimous[-1]) == 28
    assert 0 < unanimous[-1].count("R") < unanimous[-1].count("B")


def test_a_terminal_shows_progress(titlebout, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("TTY_COMPATIBLE")
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert Parse(titlebout(f"{MATCHUP} --json").out, Matchup()).bouts == 500
    assert "100%" in sys.stderr.getvalue()


def test_an_interrupt_stops_the_work(monkeypatch):
    call, stopped, first = Handlers.call, threading.Event(), threading.Lock()

    def watched(*arguments):
        try:
            return call(*arguments)
        finally:
            stopped.set()

    def interrupt(_bouts):
        if first.acquire(blocking=False):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    monkeypatch.setattr(Handlers, "call", watched)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            # More than a server would allow.
            InProcess(bouts=True, on_progress=interrupt).matchup("granberry", "stilts", 60_000_000)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert stopped.wait(30)
