"""The compiler and its cache, tried with functions that compile in a moment."""

import os
import subprocess
import sys

import pytest

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.compiler import Compiler
from titlebout_engine.bout.kernel.records import BoutRecord

pytestmark = pytest.mark.slow

PROGRAM = """
import sys
from titlebout_engine.bout.kernel.compiler import Compiler

def double(number: int) -> int:
    return 2 * number

compiler = Compiler(double, version=sys.argv[1])
if not compiler.read_cache():
    print("compiling", compiler.compile())
print(compiler.function(21))
"""


def test_a_cache_that_is_damaged_or_of_another_version_is_replaced(tmp_path):
    program, cache = tmp_path / "program.py", tmp_path / "cache"
    program.write_text(PROGRAM)

    def run(version="1"):
        env = os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, program, version]
        return subprocess.check_output(command, env=env, text=True).split()

    assert run() == ["compiling", "42"]
    (index,) = cache.rglob("*.nbi")
    index.write_bytes(b"")
    assert [run(), run()] == [["compiling", "42"], ["42"]]
    assert run(version="2") == ["compiling", "42"]


def test_a_wrong_name_for_an_input_is_refused_when_compiled_and_interpreted():
    def misspelt(bout: BoutRecord) -> int:
        return ask(bout, 0, checks.Clinch(umpire=1)).cards_removed

    with pytest.raises(TypeError, match="umpire"):
        misspelt(None)
    with pytest.raises(Exception, match=r"In .*Clinch.*argument"):
        Compiler(misspelt, version="1").compile()
