"""Pairs large Swiss fields in a child process, since the matching would stall every other call."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from titlebout_engine import Job, Tournament, TournamentFormat
from titlebout_server.children import child_environment

# Some milliseconds of matching.
_LARGEST_FIELD_IN_PROCESS = 128
_POLL_SECONDS = 0.05


@contextmanager
def pairing_apart(tournament: Tournament, job: Job) -> Iterator[None]:
    plan = tournament.plan
    if plan.format is not TournamentFormat.SWISS or len(plan.entrants) <= _LARGEST_FIELD_IN_PROCESS:
        yield
        return
    # These import Numba and rustworkx, which a server loads only once it fights bouts.
    from titlebout_engine.tournament import matching
    from titlebout_engine.tournament.swiss import Swiss

    def ask(question: str) -> bytes:
        assert child.stdin and child.stdout
        with suppress(OSError):
            child.stdin.write(f"{question}\n".encode())
            child.stdin.flush()
        return child.stdout.readline()

    def pair_up(levels: list[int], met: list[list[int]]) -> list[tuple[int, int]]:
        asking = thread.submit(ask, json.dumps([levels, met]))
        while not wait([asking], _POLL_SECONDS).done:
            job.advance()
        # If the child has died, the same pairing is still to be had here.
        answer = asking.result()
        return json.loads(answer) if answer.endswith(b"\n") else matching.pair_up(levels, met)

    assert isinstance(tournament.format, Swiss)
    tournament.format.pair_up = pair_up
    child = subprocess.Popen(
        [sys.executable, "-P", matching.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=child_environment(),
    )
    thread = ThreadPoolExecutor(1)
    try:
        yield
    finally:
        child.kill()
        thread.shutdown()
        with suppress(OSError):
            child.communicate()
