import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from prometheus_client import CollectorRegistry, generate_latest

from titlebout_server import Services

ROOT = Path(__file__).parents[2]

HOST = """
import gc, logging, multiprocessing, os, random, signal, sys, threading
import numpy, prometheus_client, structlog

def state():
    return (
        logging.root.level, list(logging.root.handlers), structlog.is_configured(),
        sorted(metric.name for metric in prometheus_client.REGISTRY.collect()),
        random.getstate(), numpy.random.get_state()[1].tolist(),
        signal.getsignal(signal.SIGTERM), sys.getswitchinterval(), gc.get_threshold(),
        dict(os.environ), threading.active_count(), os.getpriority(os.PRIO_PROCESS, 0),
    )

before = state()
import titlebout, titlebout_engine as engine, titlebout_server
titlebout_server.Services().asgi_app()
assert state() == before and "numba" not in sys.modules
from titlebout_engine import rosters
red, blue = (entry.fighter for entry in rosters.sample_roster().entries[:2])
engine.Adjudicator().resolve(engine.checks.Cut())
engine.Simulator().matchup(red, blue, 10)
engine.Tournament([red, blue], "swiss", seeding="lot").run()
assert state() == before
"""


@pytest.mark.slow
def test_importing_and_using_us_leaves_the_host_alone():
    done = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_host_can_add_our_metrics_to_its_registry():
    registry = CollectorRegistry()
    registry.register(Services().metrics)
    assert b'titlebout_calls_total{code="OK",method="Resolve"} 0' in generate_latest(registry)


def test_the_client_wheel_has_the_version_and_floors_of_the_whole():
    whole, client = (
        tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        for folder in (ROOT, ROOT / "clients/python")
    )
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) < set(whole["dependencies"])
