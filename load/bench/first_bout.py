"""How long `titlebout bout` takes, with the kernel still to compile and with it cached."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row
from load.harness.launch import TITLEBOUT
from load.harness.proof import require
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest

TARGET_COLD_SECONDS = 25
TARGET_WARM_SECONDS = 2
WARM_RUNS = 5
DEADLINE_SECONDS = 300
REQUEST = SimulateBoutRequest(red_name="Granberry", blue_name="Okonjo", seed=1)


def seconds_to_tell(result: str, compiles: bool, **variables: str) -> float:
    command = [*TITLEBOUT, "bout", REQUEST.red_name, REQUEST.blue_name, f"--seed={REQUEST.seed}"]
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("TITLEBOUT_")}
    started = time.perf_counter()
    ended = subprocess.run(
        command, env=inherited | variables, capture_output=True, text=True, timeout=DEADLINE_SECONDS
    )
    seconds = time.perf_counter() - started
    require(result in " ".join(ended.stdout.split()), f"The bout was not told. {ended.stderr}")
    announced = "compiling" in ended.stderr.lower()
    require(announced == compiles, f"The kernel was {'not ' * compiles}compiled")
    return seconds


def rows(bench: Bench) -> Iterator[Row]:
    # This also fills the usual cache.
    result = bench.handlers.call("SimulateBout", REQUEST).bout.sentence
    if not bench.smoke:
        with TemporaryDirectory() as cache:
            cold = seconds_to_tell(result, compiles=True, NUMBA_CACHE_DIR=cache)
            require(any(Path(cache).rglob("*.nbc")), "Nothing was compiled into the empty cache")
        yield Row("titlebout bout, cold compile", [cold], " s", under=TARGET_COLD_SECONDS)
    warm = [seconds_to_tell(result, compiles=False) for _ in range(bench.scaled(WARM_RUNS))]
    yield Row("titlebout bout, warm", warm, " s", under=TARGET_WARM_SECONDS)
