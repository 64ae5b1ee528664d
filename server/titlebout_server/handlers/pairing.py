"""Pairs large Swiss fields in a child process, since the matching would stall every other call."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial

from titlebout_engine import Cancelled, Job, Tournament, TournamentFormat
from titlebout_server.scheduling.children import child_environment

# Some milliseconds of matching.
_LARGEST_FIELD_IN_PROCESS = 128
_POLL_SECONDS = 0.05


Child = subprocess.Popen[bytes]


class Pairers:
    """A child is borrowed for one round, so a tournament that waits for its reader holds none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Child] = []
        self._tournaments = 0

    @contextmanager
    def serving(self, tournament: Tournament, job: Job) -> Iterator[None]:
        plan = tournament.plan
        is_small = len(plan.entrants) <= _LARGEST_FIELD_IN_PROCESS
        if plan.format is not TournamentFormat.SWISS or is_small:
            yield
            return
        # This imports rustworkx, which a server loads only once it runs a tournament.
        from titlebout_engine.tournament.swiss import Swiss

        assert isinstance(tournament.format, Swiss)
        tournament.format.pair_up = partial(self._pair_up, job)
        with self._lock:
            self._tournaments += 1
        try:
            yield
        finally:
            with self._lock:
                self._tournaments -= 1
                spare, self._idle = self._idle[self._tournaments :], self._idle[: self._tournaments]
            for child in spare:
                _end(child)

    def _pair_up(self, job: Job, levels: list[int], met: list[list[int]]) -> list[tuple[int, int]]:
        from titlebout_engine.tournament import matching

        with self._lock:
            child = self._idle.pop() if self._idle else None
        try:
            child = child or _start(matching.__file__)
        except OSError:  # Out of descriptors or processes.
            return matching.pair_up(levels, met)
        answer = b""
        try:
            answer = _ask(child, json.dumps([levels, met]), job)
        finally:
            if is_whole := answer.endswith(b"\n"):
                with self._lock:
                    self._idle.append(child)
            else:
                _end(child)
        # If the child has died, the same pairing is still to be had here.
        return json.loads(answer) if is_whole else matching.pair_up(levels, met)


def _start(script: str) -> Child:
    return subprocess.Popen(
        [sys.executable, "-P", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=child_environment(),
    )


def _ask(child: Child, question: str, job: Job) -> bytes:
    def exchange() -> bytes:
        assert child.stdin and child.stdout
        with suppress(OSError):
            child.stdin.write(f"{question}\n".encode())
            child.stdin.flush()
        return child.stdout.readline()

    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(exchange)
        try:
            while not wait([asking], _POLL_SECONDS).done:
                job.advance()
        except Cancelled:
            child.kill()
            raise
    return asking.result()


def _end(child: Child) -> None:
    child.kill()
    with suppress(OSError):
        child.communicate()
