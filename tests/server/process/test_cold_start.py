"""A server whose kernel is still to compile."""

import sys
import urllib.error
from contextlib import contextmanager

import grpc
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from load.harness.launch import running_server
from titlebout.v1 import bout_service_pb2 as pb
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="workers need Linux"),
]
any_workers = pytest.mark.parametrize("workers", [1, 2])

PAIR = {"red_name": "Granberry", "blue_name": "Okonjo", "seed": 2**64 - 1}
BOUT = pb.SimulateBoutRequest(**PAIR, events=True)
MATCHUP = pb.SimulateMatchupRequest(**PAIR, bouts=100)


@contextmanager
def cold_server(workers, **env):
    with (
        running_server(f"--workers={workers}", env=env | {"TITLEBOUT_CHECKS_ONLY": "0"}) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        yield server, channel


def health(channel):
    return HealthStub(channel).Check(HealthCheckRequest(service="titlebout.v1.BoutService")).status


@any_workers
def test_single_bouts_are_answered_before_the_kernel_is_ready(workers, tmp_path, bout_stub):
    batch = pb.SimulateBoutsRequest(bouts=[BOUT] * 12)
    with cold_server(workers, NUMBA_CACHE_DIR=str(tmp_path)) as (server, channel):
        stub = BoutServiceStub(channel)
        matchup = stub.SimulateMatchup.future(MATCHUP)
        assert stub.SimulateBout(BOUT) == bout_stub.SimulateBout(BOUT)
        assert stub.SimulateBouts(batch) == bout_stub.SimulateBouts(batch)
        assert matchup.cancel(), "the matchup did not wait"
        assert health(channel) == HealthCheckResponse.NOT_SERVING
        with pytest.raises(urllib.error.HTTPError, match="503"):
            server.fetch(server.http_address, "/readyz")
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert sum("compile_for_parent" in " ".join(each.cmdline()) for each in family) == 1


@any_workers
@pytest.mark.timeout(300)
def test_with_nowhere_to_write_only_one_child_compiles_and_the_log_says_why(
    workers, tmp_path, bout_stub
):
    (tmp_path / "file").touch()
    env = {
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        # A process that compiles prints each function, and the child's output is not in the log.
        "NUMBA_DUMP_BYTECODE": "1",
        "PYTHONUNBUFFERED": "1",
    }
    with cold_server(workers, **env) as (server, channel):
        server.wait_for("bouts ready")
        assert health(channel) == HealthCheckResponse.SERVING
        stub = BoutServiceStub(channel)
        assert stub.SimulateMatchup(MATCHUP) == bout_stub.SimulateMatchup(MATCHUP)
        assert stub.SimulateBout(BOUT) == bout_stub.SimulateBout(BOUT)
        (warning,) = (line for line in server.logs() if line["event"] == "kernel not cached")
        assert "cannot cache" in warning["reason"]
        assert "LOAD_FAST" not in server.log_path.read_text()
