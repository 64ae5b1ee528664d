"""A standard error that nobody reads."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from load.harness.launch import TITLEBOUT, Server, server_environment
from load.harness.watching import soon
from tests.server.calling import PATIENCE_SECONDS, SERVICE
from tests.server.transports.http.calls import send

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="has workers")]

# Each is refused with a long line.
FAULTY = json.dumps({f"{number:040}": 1 for number in range(5)})
DROPPED = "titlebout_log_lines_dropped_total"


@contextmanager
def piped_server(workers):
    command = [*TITLEBOUT, "serve", f"--workers={workers}"]
    with subprocess.Popen(command, env=server_environment(), stderr=subprocess.PIPE) as process:
        try:
            serving = next(e for e in map(json.loads, process.stderr) if e["event"] == "serving")
            addresses = [serving[f"{kind}address"] for kind in ("", "http_", "metrics_")]
            yield Server(process, Path(), *addresses)
        finally:
            process.kill()


def refusals_until_lines_are_dropped(server):
    for hundreds in range(1, 200):
        for _ in range(100):
            assert send(server, f"/{SERVICE}/Resolve", FAULTY).status == 400
        if server.metric(DROPPED):
            return 100 * hundreds
    pytest.fail("no line was dropped")


@pytest.mark.parametrize("workers", [1, 2])
def test_an_unread_pipe_blocks_neither_calls_nor_a_replacement_nor_the_stop(workers):
    with piped_server(workers) as server:
        refusals_until_lines_are_dropped(server)
        assert send(server, "/healthz", method="GET").status == 200
        if workers > 1:
            psutil.Process(server.process.pid).children()[0].kill()
            assert soon(lambda: server.metric("titlebout_worker_restarts_total") == 1)
            assert soon(lambda: server.metric("titlebout_workers_ready") == workers)
        server.process.terminate()
        assert server.process.wait(PATIENCE_SECONDS) == 0


def test_a_late_reader_gets_whole_lines_and_the_rest_are_counted():
    with piped_server(1) as server:
        refusals, dropped = refusals_until_lines_are_dropped(server), server.metric(DROPPED)
        kept = [
            json.loads(server.process.stderr.readline()) for _ in range(refusals - int(dropped))
        ]
        assert {line["event"] for line in kept} == {"call"}
        server.process.terminate()
        assert [json.loads(line)["event"] for line in server.process.stderr] == [
            "stopping",
            "stopped",
        ]
