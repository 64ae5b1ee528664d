"""How long the first bout takes with an empty cache, and how long the kernel takes to compile."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row
from load.harness.launch import TITLEBOUT, running_server
from load.harness.proof import require
from load.harness.wire import connect
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_engine.simulator import load_kernel

TARGET_TIMES_LATER = 2
TARGET_LATER_SECONDS = 2
TARGET_SERVER_SECONDS = 3
TARGET_COMPILE_SECONDS = 25
RUNS = 5
DEADLINE_SECONDS = 300
REQUEST = SimulateBoutRequest(red_name="Granberry", blue_name="Okonjo", seed=1)


def seconds_to_tell(words: str, command: str, *flags: str, **variables: str) -> float:
    line = [*TITLEBOUT, command, REQUEST.red_name, REQUEST.blue_name, f"--seed={REQUEST.seed}"]
    env = {k: v for k, v in os.environ.items() if not k.startswith("TITLEBOUT_")} | variables
    started = time.perf_counter()
    ended = subprocess.run(
        [*line, *flags], env=env, capture_output=True, text=True, timeout=DEADLINE_SECONDS
    )
    seconds, told = time.perf_counter() - started, " ".join((ended.stdout + ended.stderr).split())
    require(ended.returncode == 0 and words in told, f"It did not say {words!r}. {ended.stderr}")
    return seconds


def seconds_to_answer(result: str, workers: int) -> float:
    with TemporaryDirectory() as cache:
        env, started = {"NUMBA_CACHE_DIR": cache, "TITLEBOUT_CHECKS_ONLY": "0"}, time.perf_counter()
        with (
            running_server(f"--workers={workers}", env=env) as server,
            connect(server.address) as channel,
        ):
            reply = BoutServiceStub(channel).SimulateBout(REQUEST, timeout=DEADLINE_SECONDS)
            require(reply.bout.sentence == result, "The server told another bout")
            return time.perf_counter() - started


def rows(bench: Bench) -> Iterator[Row]:
    load_kernel()  # This fills the usual cache.
    result, runs = bench.handlers.call("SimulateBout", REQUEST).bout.sentence, bench.scaled(RUNS)
    ratios, later = [], []
    for _ in range(runs):
        with TemporaryDirectory() as cache:
            first = seconds_to_tell(result, "bout", NUMBA_CACHE_DIR=cache)
        later.append(seconds_to_tell(result, "bout"))
        ratios.append(first / later[-1])
    yield Row("titlebout bout, first to later", ratios, "x", under=TARGET_TIMES_LATER)
    yield Row("titlebout bout, warm", later, " s", under=TARGET_LATER_SECONDS)
    for workers in (1, 2):
        waits = [seconds_to_answer(result, workers) for _ in range(runs)]
        yield Row(
            f"First SimulateBout, --workers {workers}", waits, " s", under=TARGET_SERVER_SECONDS
        )
    if not bench.smoke:
        with TemporaryDirectory() as cache:
            cold = seconds_to_tell("compiling", "matchup", "--bouts=1", NUMBA_CACHE_DIR=cache)
            require(any(Path(cache).rglob("*.nbc")), "Nothing was compiled into the empty cache")
        yield Row("titlebout matchup, cold compile", [cold], " s", under=TARGET_COMPILE_SECONDS)
