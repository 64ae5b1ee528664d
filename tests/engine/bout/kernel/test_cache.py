"""The kernel's cache, tried with a function that compiles in a moment."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

PROGRAM = """
import numba
from titlebout_engine.bout.kernel.jit import Entry

def double(number):
    return 2 * number

print(Entry(double, numba.int64).load(lambda: print("compiling"))(21))
"""


def test_a_damaged_cache_is_replaced(tmp_path):
    program, cache = tmp_path / "program.py", tmp_path / "cache"
    program.write_text(PROGRAM)

    def run():
        env = os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": "0"}
        return subprocess.check_output([sys.executable, program], env=env, text=True).split()

    assert run() == ["compiling", "42"]
    (index,) = cache.rglob("*.nbi")
    index.write_bytes(b"")
    assert [run(), run()] == [["compiling", "42"], ["42"]]
