"""Atheris on each parser that we wrote. `python -m load.drills.fuzz PARSER` runs one alone."""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from load.drills.drill import Drill

_ROOT = Path(__file__).parents[2]
_KEPT = _ROOT / "fuzz-failures"
_FULL_SECONDS = 600
_SHORT_RUNS = {"packs": 100, "rosters": 700, "decks": 150}
_LIBFUZZER = ("-max_len=100000", "-len_control=0", "-rss_limit_mb=1024", "-timeout=100")
_PROGRESS = re.compile(r"^#(\d+)\s+\w+\s+cov: (\d+) .* rss: (\d+)Mb", re.MULTILINE)
_LOG_LINES_SHOWN = 40


def run(drill: Drill) -> None:
    for parser in _SHORT_RUNS:
        fuzz(drill, parser)


def fuzz(drill: Drill, parser: str, seconds: int = _FULL_SECONDS) -> None:
    length = drill.size(
        [f"-max_total_time={seconds}"], ["-seed=1", "-reload=0", f"-runs={_SHORT_RUNS[parser]}"]
    )
    began = _cpu_seconds_of_children()
    with TemporaryDirectory() as folder:
        # Its bouts need the kernel, which takes longer to compile than a short drill may.
        command = [parser, folder, drill.size("bouts", "no-bouts"), *_LIBFUZZER, *length]
        exit_code, log = _harness(command, Path(folder))
        # libFuzzer also saves inputs that were slow by the clock, as any is on a busy machine.
        saved = Path(folder).glob("failed-*")
        kept = [_keep(file, parser) for file in saved if "slow-unit" not in file.name]
        verdicts = Path(folder, "verdicts")
        marks = verdicts.read_text() if verdicts.exists() else ""
    progress = _PROGRESS.findall(log)
    if exit_code or not progress:
        print(*log.splitlines()[-_LOG_LINES_SHOWN:], sep="\n")
        drill.require(False, f"{parser}: only clear refusals; see {', '.join(kept) or 'the log'}")
        return
    first_edges, (runs, edges, megabytes) = int(progress[0][1]), map(int, progress[-1])
    accepted, refused = marks.count("+"), marks.count("-")
    drill.require(
        accepted > 0 and refused > 0,
        f"{parser}: {runs:,} runs gave {accepted:,} usable results, {refused:,} clear refusals "
        "and nothing else",
    )
    drill.require(
        edges > first_edges, f"{parser}: {edges:,} edges, from the seeds' {first_edges:,}"
    )
    drill.note(f"{parser}: {_cpu_seconds_of_children() - began:.0f} CPU s, {megabytes} MB at most")


def _harness(arguments: list[str], folder: Path) -> tuple[int, str]:
    log = folder / "log"
    with log.open("wb") as output:
        ended = subprocess.run(
            [sys.executable, "-m", "load.drills.fuzzing.harness", *arguments],
            cwd=_ROOT,
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            stdout=output,
            stderr=output,
        )
    return ended.returncode, log.read_text(errors="replace")


def _keep(file: Path, parser: str) -> str:
    _KEPT.mkdir(exist_ok=True)
    return str(shutil.copy(file, _KEPT / f"{parser}-{file.name}"))


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    arguments = argparse.ArgumentParser(prog="python -m load.drills.fuzz")
    arguments.add_argument("parser", choices=_SHORT_RUNS)
    arguments.add_argument("--seconds", type=int, default=_FULL_SECONDS)
    given = arguments.parse_args()
    if given.seconds < 1:
        arguments.error("--seconds must be at least 1")
    drill = Drill(short=False)
    fuzz(drill, given.parser, given.seconds)
    sys.exit(bool(drill.failures))


if __name__ == "__main__":
    main()
