"""How a program of its own gets the kernel. Only one of these compiles it."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.waiting import eventually

pytestmark = pytest.mark.slow

START = """
import os, sys, time
import psutil
from titlebout_engine import Job, Simulator
from titlebout_engine.bout.loader import BOUTS_BEFORE_LOADING, KERNEL
from titlebout_engine.rosters import sample_roster

red, blue = (entry.fighter for entry in sample_roster().entries[:2])
job = Job(on_compile=lambda: print("compiling"))

def fight():
    return Simulator().bout(red, blue, seed=2**63, through_round=2, events=True, job=job)

first = fight()
for _ in range(BOUTS_BEFORE_LOADING - 1):
    fight()
assert "numba" not in sys.modules and not psutil.Process().children()
"""
UNTIL_COMPILED = """
while not KERNEL.compiled:
    assert fight() == first
    time.sleep(0.2)
assert fight() == first
"""


def run(program, **env):
    command = [sys.executable, "-c", START + program]
    ended = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert (ended.stderr, ended.returncode) == ("", 0)
    return ended.stdout.split()


def test_many_bouts_get_the_kernel_from_the_cache():
    assert run(UNTIL_COMPILED) == []


@pytest.mark.timeout(300)
def test_many_bouts_go_on_while_a_child_compiles_into_an_empty_cache(tmp_path):
    in_the_child_alone = "assert not KERNEL.compiled.stats.cache_misses"
    assert run(UNTIL_COMPILED + in_the_child_alone, NUMBA_CACHE_DIR=str(tmp_path)) == ["compiling"]
    assert list(tmp_path.rglob("*.nbc"))


def test_an_exit_ends_the_compile(tmp_path):
    program = """
while not (children := psutil.Process().children()):
    fight()
print(children[0].pid)
"""
    said, child = run(program, NUMBA_CACHE_DIR=str(tmp_path))
    assert said == "compiling"
    assert not psutil.pid_exists(int(child))
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_compile_ends_even_if_its_parent_cleans_nothing_up(tmp_path):
    program = """
while not (children := psutil.Process().children()):
    fight()
print(children[0].pid, flush=True)
os._exit(0)
"""
    child = int(run(program, NUMBA_CACHE_DIR=str(tmp_path))[-1])
    with suppress(psutil.NoSuchProcess):
        eventually(lambda: psutil.Process(child).status() == psutil.STATUS_ZOMBIE)
    assert not list(tmp_path.rglob("*.nbc"))


def test_an_exit_in_the_middle_of_loading_is_quiet():
    assert run("fight()") == []


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_process_that_is_forked_in_the_middle_of_loading_can_load():
    program = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
while "numba" not in sys.modules:
    fight()
if not os.fork():
    print(Simulator().matchup(red, blue, 10).bouts, flush=True)
    os._exit(0)
os.wait()
"""
    assert run(program) == ["10"]


def test_a_matchup_says_that_it_compiles(tmp_path):
    program = """
def leave():
    sys.exit(print("compiling"))

Simulator().matchup(red, blue, 10, job=Job(on_compile=leave))
"""
    assert run(program, NUMBA_CACHE_DIR=str(tmp_path)) == ["compiling"]
