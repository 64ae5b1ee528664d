"""The whole `titlebout rankings` on long lists of bouts."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row
from load.harness.launch import TITLEBOUT
from load.harness.proof import require

TARGET_SECONDS = 6.5
REPEATS, SMOKE_REPEATS = 4_200, 2
BOUTS_A_REPEAT = 120


def rows(bench: Bench) -> Iterator[Row]:
    repeats = SMOKE_REPEATS if bench.smoke else REPEATS
    bouts = repeats * BOUTS_A_REPEAT
    with TemporaryDirectory() as folder:
        for kind in ("csv", "json"):
            path = str(Path(folder, f"bouts.{kind}"))
            _run("tournament", "--format=round-robin", f"--repeat={repeats}", "--bouts-out", path)
            started = time.perf_counter()
            ranked = json.loads(_run("rankings", path, "--json"))
            seconds = time.perf_counter() - started
            require(ranked["bouts"] == bouts, "Not every bout was ranked")
            yield Row(f"Ranking {bouts:,} bouts, {kind}", [seconds], " s", under=TARGET_SECONDS)


def _run(*arguments: str) -> bytes:
    return subprocess.run([*TITLEBOUT, *arguments], capture_output=True, check=True).stdout
