"""Pairs large Swiss fields in a child process, since the matching would stall every other call."""

import json
import subprocess
import sys
from tempfile import TemporaryFile

from titlebout_engine import Job
from titlebout_engine.tournament import matching
from titlebout_engine.tournament.matching import Pair
from titlebout_server.children import child_environment

# Some milliseconds of matching.
_LARGEST_FIELD_IN_PROCESS = 128
_POLL_SECONDS = 0.05


def pair_up(levels: list[int], met: list[list[int]], job: Job) -> list[Pair]:
    if len(levels) <= _LARGEST_FIELD_IN_PROCESS:
        return matching.pair_up(levels, met)
    with TemporaryFile() as question:
        question.write(json.dumps([levels, met]).encode())
        question.seek(0)
        command = [sys.executable, "-P", matching.__file__]
        # In a session of its own, so that Ctrl-C reaches only us.
        with subprocess.Popen(
            command,
            stdin=question,
            stdout=subprocess.PIPE,
            env=child_environment(),
            start_new_session=True,
        ) as child:
            try:
                return [(first, second) for first, second in json.loads(_answer(child, job))]
            finally:
                child.kill()


def _answer(child: subprocess.Popen[bytes], job: Job) -> bytes:
    while True:
        try:
            return child.communicate(timeout=_POLL_SECONDS)[0]
        except subprocess.TimeoutExpired:
            job.advance()
