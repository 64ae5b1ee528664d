"""The supervisor. The workers drill kills under load, and the supervisor too."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from load.harness.launch import LOOPBACK, TITLEBOUT, running_server
from load.harness.watching import soon
from tests.server.calling import PATIENCE_SECONDS
from tests.waiting import eventually
from titlebout import Client
from titlebout_server.process.workers.process import _EXIT_SECONDS, Pulse
from titlebout_server.process.workers.supervisor import Backoff
from titlebout_server.settings import Settings, StartError
from titlebout_server.transports.ports import reserved

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="workers need Linux"),
]


def failed_start(*flags):
    command = [*TITLEBOUT, "serve", "--checks-only", "--workers=2", *flags]
    env = os.environ | LOOPBACK
    ended = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1
    return line


def deaths_once_there_are(count, server):
    def deaths():
        return [line for line in server.logs() if line["event"] == "worker died"]

    eventually(lambda: len(deaths()) >= count)
    return deaths()


def test_workers_add_up_hold_their_port_back_off_and_stop(tmp_path):
    shutil.copytree(Path(__file__).parents[3] / "examples/rules", tmp_path, dirs_exist_ok=True)
    with running_server("--workers=2", f"--rules={tmp_path}") as server:
        for _ in range(30):
            with Client(server.address) as client:
                client.knockdown(kd1=3, d20=19)
        port = server.address.rpartition(":")[2]
        assert f"{port}: Address already in use" in failed_start(f"--port={port}")
        assert server.metric("titlebout_workers_ready") == 2

        # With its folder gone, no replacement can start.
        shutil.rmtree(tmp_path)
        killed, survivor = server.worker_pids()
        os.kill(killed, signal.SIGKILL)
        first, second, *_ = deaths_once_there_are(2, server)
        assert (first["pid"], first["exit_code"]) == (killed, -signal.SIGKILL)
        assert tmp_path.name in second["error"]
        assert 0 == first["restart_in_seconds"] < second["restart_in_seconds"]
        assert server.metric("titlebout_workers_ready") == 1
        assert server.metric("titlebout_worker_restarts_total") >= 2
        for name in ("calls_total", "checks_total", "call_seconds_count"):
            assert server.metric(f"titlebout_{name}") == 30

        server.process.terminate()
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert not psutil.pid_exists(survivor)
        assert len(server.logs()) == len(server.log_path.read_text().splitlines())


def test_workers_that_cannot_start_end_the_start_with_one_line(tmp_path):
    assert "nowhere" in failed_start(f"--rules={tmp_path / 'nowhere'}")


def test_the_pause_doubles_up_to_a_limit_and_is_forgotten_after_a_long_life():
    backoff = Backoff()
    pauses = [backoff.pause_after(lived) for lived in [1] * 10 + [3600, 1]]
    assert pauses == [0, 0.25, 0.5, 1, 2, 4, 8, 16, 30, 30, 0, 0.25]


def test_by_default_even_a_hung_worker_is_gone_before_docker_would_kill():
    assert Settings.drain_seconds + Settings.grace_seconds + _EXIT_SECONDS < 10


def test_a_port_that_is_only_reserved_keeps_another_supervisor_out():
    with (
        reserved("127.0.0.1", 0, "--port") as port,
        pytest.raises(StartError, match="already in use"),
        reserved("127.0.0.1", port, "--port"),
    ):
        pass


def test_a_stop_during_the_first_compile_leaves_nothing_compiling(tmp_path):
    env = {"NUMBA_CACHE_DIR": str(tmp_path), "TITLEBOUT_CHECKS_ONLY": "0"}
    with running_server("--workers=2", "--grace-seconds=600", env=env) as server:
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.terminate()
        assert server.process.wait(PATIENCE_SECONDS) == 0
    assert not any(process.is_running() for process in family)
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_worker_that_pauses_is_not_ready_until_it_goes_on_and_is_not_replaced():
    with running_server("--workers=2") as server:
        pids = server.worker_pids()
        os.kill(pids[0], signal.SIGSTOP)
        assert soon(lambda: server.metric("titlebout_workers_ready") == 1)
        os.kill(pids[0], signal.SIGCONT)
        assert soon(lambda: server.metric("titlebout_workers_ready") == 2)
        assert server.worker_pids() == pids
        assert server.metric("titlebout_build_info") == 1


def test_a_pause_of_the_supervisor_too_is_no_hang_but_a_long_silence_is(monkeypatch):
    monkeypatch.setattr("titlebout_server.process.workers.process.HEARTBEAT_SECONDS", 0.001)

    async def main():
        watched, hangs = Pulse(), []
        watched.beat()
        watching = asyncio.create_task(watched.watch(lambda: hangs.append(True)))
        await asyncio.sleep(0)
        time.sleep(0.2)
        await asyncio.sleep(0.001)
        assert (hangs, watched.is_silent) == ([], False)
        await watching
        assert (hangs, watched.is_silent) == ([True], True)

    asyncio.run(main())
