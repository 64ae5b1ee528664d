"""Starts a server on loopback, runs each Locust scenario against it and checks every answer."""

import argparse
import os
import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from load.harness.launch import Server, running_server
from load.harness.players import hosting
from load.harness.proof import WrongAnswer, counters, growth, require, require_counted
from load.harness.wire import DEADLINE_SECONDS
from load.locust.scenario import Scenario, Tally
from load.locust.scenarios import HOSTED, scenarios

HERE = Path(__file__).parent
MOST_SECONDS = 600
LINE = "{:<13}{:>6}{:>9}{:>15}{:>8}{:>8}{:>9}{:>9}{:>6} |{:>9}{:>9}{:>15}{:>6}"
HEADINGS = (
    *("", "users", "calls/s", "units/s", "p50 ms", "p99 ms", "calls", "failed", "CPU"),
    *("calls", "OK", "units", "CPU"),
)


def run_locust(address: str, scenario: Scenario, seconds: int) -> Tally:
    with TemporaryDirectory() as folder:
        scenario_file, tally_file = Path(folder, "scenario"), Path(folder, "tally")
        scenario_file.write_bytes(pickle.dumps(scenario))
        options = {
            "locustfile": HERE / scenario.locustfile,
            "host": address,
            "users": scenario.users,
            "spawn-rate": scenario.users,
            "run-time": seconds,
            # Calls in flight finish, so that both sides count the same ones.
            "stop-timeout": DEADLINE_SECONDS,
            "scenario-file": scenario_file,
            "tally-file": tally_file,
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        done = subprocess.run(
            [sys.executable, "-m", "locust", "--headless", "--only-summary", *flags],
            cwd=HERE.parents[1],
            env={k: v for k, v in os.environ.items() if not k.startswith("LOCUST_")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=seconds + 2 * DEADLINE_SECONDS,
        )
        tally = pickle.loads(tally_file.read_bytes()) if tally_file.exists() else Tally()
    # Locust also exits with 1 for failed calls, which the report shows better.
    if not tally.milliseconds or (done.returncode and not tally.failures):
        sys.exit(f"Locust failed:\n{done.stderr}")
    return tally


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def play(server: Server, scenario: Scenario, seconds: int) -> None:
    name, unit_counter = scenario.name, scenario.unit_counter
    methods = {exchange.method for visit in scenario.visits for exchange in visit}
    methods.update(scenario.methods)
    before, cpu_before = counters(server, methods, unit_counter), cpu_seconds(server)
    tally = run_locust(server.address, scenario, seconds)
    server_cpu = cpu_seconds(server) - cpu_before
    counted = growth(before, counters(server, methods, unit_counter))
    calls, units = len(tally.milliseconds), tally.units
    figures = (
        *(f"{total / tally.seconds:,.0f}" for total in (calls, units)),
        *(f"{latency:.2f}" for latency in np.percentile(tally.milliseconds, [50, 99])),
        f"{calls:,}",
        f"{sum(tally.failures.values()):,}",
        f"{tally.cpu_seconds / tally.seconds:.0%}",
        *(f"{count:,}" for count in counted.values()),
        f"{server_cpu / tally.seconds:.0%}",
    )
    print(LINE.format(name, scenario.users, *figures), flush=True)
    require(not tally.failures, f"{name}: calls failed: {dict(tally.failures)}")
    require_counted(counted, name, calls, units)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m load.locust", description=__doc__)
    parser.add_argument("--seconds", type=int, default=10, help="for each scenario (%(default)s)")
    seconds = parser.parse_args().seconds
    if not 1 <= seconds <= MOST_SECONDS:
        parser.error(f"--seconds must be from 1 to {MOST_SECONDS}")
    print("Locust's figures | the server's. Units are checks, rolls or bouts; CPU is of a core.")
    print(LINE.format(*HEADINGS), flush=True)
    with running_server(bouts=True) as server:
        for scenario in scenarios():
            play(server, scenario, seconds)
    with TemporaryDirectory() as folder, hosting(f"{folder}/games.db") as (server, _):
        play(server, HOSTED, seconds)


if __name__ == "__main__":
    try:
        main()
    except WrongAnswer as error:
        sys.exit(str(error))
