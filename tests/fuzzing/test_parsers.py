"""Atheris gets only usable results and clear refusals from each parser that we wrote."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sizes import sized

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Atheris")]
FLAGS = ("-max_len=100000", "-len_control=0", "-rss_limit_mb=1024", "-timeout=100")


@pytest.mark.parametrize(("parser", "runs"), [("packs", 100), ("rosters", 700), ("decks", 150)])
def test_a_parser(parser, runs, tmp_path):
    length = sized(["-max_total_time=600"], ["-seed=1", "-reload=0", f"-runs={runs}"])
    arguments = [parser, tmp_path, sized("bouts", "no-bouts"), *FLAGS, *length]
    with (tmp_path / "log").open("wb") as output:
        code = subprocess.call(
            [sys.executable, "-m", "tests.fuzzing.harness", *arguments],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            stdout=output,
            stderr=output,
        )
    log = (tmp_path / "log").read_text(errors="replace")
    assert code == 0, f"{log[-4_000:]}\nThe failing input is in {tmp_path}."
    assert set((tmp_path / "verdicts").read_text()) == {"+", "-"}
    edges = re.findall(r"^#\d+\s+\w+\s+cov: (\d+) ", log, re.MULTILINE)
    assert int(edges[-1]) > int(edges[0]), "the fuzzer got no further than its seeds"
