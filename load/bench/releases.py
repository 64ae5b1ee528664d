"""The kernel's speed and its cold compile, against releases that come from the git history."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import require

ROOT = Path(__file__).parents[2]
SPEED_RELEASE, TARGET_SPEED = "460bfb7", 1.0
COMPILE_RELEASE, TARGET_COMPILE = "692c556", 0.75
BOUTS = 20_000

# For each seed that it reads, this prints a matchup's CPU time and results. The first compiles.
PROGRAM = f"""
import sys, time
from titlebout_engine import rosters
from titlebout_engine.simulator import Simulator

fighters = [entry.fighter for entry in rosters.sample_roster().entries]
red, blue = (next(f for f in fighters if name in f.name) for name in ("Granberry", "Echeverr"))
simulator = Simulator()
for seed in sys.stdin:
    started = time.process_time()
    odds = simulator.matchup(red, blue, {BOUTS}, seed=int(seed), threads=1)
    print(time.process_time() - started, odds.red_wins.count, odds.mean_rounds, flush=True)
"""


@contextmanager
def engine_of(release: str | None) -> Iterator[tuple[float, Callable[[int], list[str]]]]:
    """Runs `PROGRAM` with an empty cache. Gives the compile's CPU time, and a way to fight."""
    with TemporaryDirectory() as folder:
        if release:
            archive = subprocess.check_output(["git", "archive", release, "engine"], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        path = str(Path(folder if release else ROOT, "engine"))
        with subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM],
            env=os.environ | {"PYTHONPATH": path, "NUMBA_CACHE_DIR": f"{folder}/cache"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as child:

            def fight(seed: int) -> list[str]:
                assert child.stdout
                print(seed, file=child.stdin, flush=True)
                return child.stdout.readline().split()

            yield float(fight(0)[0]), fight


def rows(bench: Bench) -> Iterator[Row]:
    if bench.smoke:  # It would take three compiles.
        return
    for release in (SPEED_RELEASE, COMPILE_RELEASE):
        if subprocess.run(["git", "cat-file", "-e", release], cwd=ROOT).returncode:
            print(f"The git history lacks release {release}, so nothing is compared with it.")
            return
    endings: dict[int, list[str]] = {}

    def side(name: str, fight: Callable[[int], list[str]]) -> Side:
        def rate(seed: int) -> float:
            seconds, *ended = fight(seed)
            require(ended == endings.setdefault(seed, ended), "The release has other results")
            return BOUTS / float(seconds)

        return Side(name, "bouts", rate)

    with engine_of(None) as (seconds, ours), engine_of(SPEED_RELEASE) as (_, theirs):
        sides = side("ours", ours), side(SPEED_RELEASE, theirs)
        yield compare(f"Plain bouts, to {SPEED_RELEASE}", *sides, TARGET_SPEED, bench.pairs)
    with engine_of(COMPILE_RELEASE) as (released, _):
        detail = f"ours: {seconds:.1f} s; {COMPILE_RELEASE}: {released:.1f} s"
        name = f"Cold compile, to {COMPILE_RELEASE}"
        yield Row(name, [seconds / released], "x", under=TARGET_COMPILE, detail=detail)
