import json
import os
import signal
import subprocess
import sys
import time
from select import select

import pytest

from load.harness.launch import PATIENCE_SECONDS, START_SECONDS
from load.harness.watching import soon

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")]

ENDLESS = "tournament --format round-robin --repeat 1000000 --bouts-out b.csv"


@pytest.mark.parametrize(("inherited", "status"), [("SIG_DFL", 129), ("SIG_IGN", 143)])
def test_a_hangup_leaves_no_draft_and_is_ignored_under_nohup(tmp_path, inherited, status):
    program = f"import signal; signal.signal(signal.SIGHUP, signal.{inherited}); "
    program += "from titlebout_cli.main import main; main()"
    with subprocess.Popen([sys.executable, "-c", program, *ENDLESS.split()], cwd=tmp_path) as run:
        try:
            assert soon(lambda: any(tmp_path.iterdir()), START_SECONDS)
            run.send_signal(signal.SIGHUP)
            if inherited == "SIG_IGN":
                with pytest.raises(subprocess.TimeoutExpired):
                    run.wait(1)
                run.terminate()
            assert run.wait(PATIENCE_SECONDS) == status
        finally:
            run.kill()
    assert not list(tmp_path.iterdir())


# The terminal on standard input becomes the program's own, so that closing it sends a hangup.
AT_A_TERMINAL = """
import fcntl, signal, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
from titlebout_cli.main import main
main()
"""
GAMES = {
    "play stilts granberry --seed 424242 --no-odds": (b"inside\n", b"Round 2 [inside]> "),
    "table stilts granberry": (b"none\nnone\n15 11\nhelp\nundo!\n", b"quit.\r\n"),
}


@pytest.mark.parametrize("line", GAMES)
@pytest.mark.parametrize("gap", [None, 0.001, 0.003], ids=["closed", "1 ms", "3 ms"])
def test_a_game_survives_a_closed_terminal_and_ctrl_c_twice(tmp_path, line, gap):
    typed, awaited = GAMES[line]
    ours, theirs = os.openpty()
    with (
        os.fdopen(ours, "r+b", buffering=0) as terminal,
        subprocess.Popen(
            [sys.executable, "-c", AT_A_TERMINAL, *line.split()],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            cwd=tmp_path,
            start_new_session=True,
        ) as run,
    ):
        try:
            os.close(theirs)
            terminal.write(typed)
            screen = b""
            while awaited not in screen:
                assert select([terminal], [], [], START_SECONDS)[0], screen
                screen += terminal.read(4096)
            if gap is None:
                terminal.close()
            else:
                terminal.write(b"\x03")
                time.sleep(gap)
                terminal.write(b"\x03")
            run.wait(PATIENCE_SECONDS)
        finally:
            run.kill()
    (saved,) = tmp_path.iterdir()
    assert len(json.loads(saved.read_text())["setup"]["orders"]) == 1


SIGNAL_IN_EVERY_SAVE = """
import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
os.fsync = lambda _: signal.raise_signal(signal.{})
from titlebout_cli.main import main
main()
"""


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_waits_until_the_game_is_saved(tmp_path, name, status):
    line = "play stilts granberry --seed 424242 --no-odds"
    program = [sys.executable, "-c", SIGNAL_IN_EVERY_SAVE.format(name), *line.split()]
    ended = subprocess.run(
        program, input=b"inside\n", cwd=tmp_path, capture_output=True, check=False
    )
    (saved,) = tmp_path.iterdir()
    assert (ended.returncode, len(json.loads(saved.read_text())["points"])) == (status, 1)
