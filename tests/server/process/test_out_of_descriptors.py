"""A server that can open nothing more."""

import errno
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import grpc
import psutil
import pytest
from google.protobuf.json_format import MessageToJson
from google.rpc import code_pb2

from load.harness.examples import Examples
from load.harness.launch import running_server
from tests.server.transports.http.calls import JSON, over_grpc, refusal, rpc_of
from titlebout_engine import rosters
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.logs import silent_log
from titlebout_server.telemetry.metrics import Metrics
from titlebout_server.telemetry.observer import Failed, Observer

STORED = Path(__file__).parents[2] / "stored"


@contextmanager
def starved(server):
    """Gives a gRPC channel and an HTTP connection, which are the last that the server opens."""
    http = HTTPConnection(server.http_address, timeout=30)
    with grpc.insecure_channel(server.address) as channel:
        grpc.channel_ready_future(channel).result(30)
        http.request("GET", "/healthz")
        http.getresponse().read()
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_NOFILE)
        process.rlimit(psutil.RLIMIT_NOFILE, (3, limits[1]))
        try:
            yield channel, http
        finally:
            process.rlimit(psutil.RLIMIT_NOFILE, limits)
            http.close()


def requests_of_every_kind(bouts):
    examples = Examples()
    asked = [*examples.checks(1)]
    if bouts:
        asked += examples.single_bouts(1)
        for seed in range(4):
            asked += examples.simulations(seed, 1_000)
        text = (STORED / "roster.csv").read_text(encoding="utf-8") + "é"
        contents = [text.encode(name, "replace") for name in ("cp1252", "utf-16", "utf-16-be")]
        contents += [path.read_bytes() for path in STORED.glob("roster.*")]
        asked += [examples.unanswered("ParseRoster", content=content) for content in contents]
    return [example.request for example in asked]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
@pytest.mark.parametrize("bouts", [False, True])
def test_a_ready_server_needs_no_descriptor_to_answer(bouts):
    requests, failures = requests_of_every_kind(bouts), []
    with running_server(bouts=bouts) as server:
        with starved(server) as (channel, http):
            for request in requests:
                rpc, path, _ = rpc_of(request)
                if not isinstance(answer := over_grpc(channel, request), list):
                    failures.append(answer)
                if not rpc.server_streaming:
                    headers = JSON | {"accept-encoding": "gzip"}
                    http.request("POST", path, MessageToJson(request), headers)
                    body = (reply := http.getresponse()).read()
                    failures += [body] * (reply.status != 200)
        assert not failures, {line.get("error") for line in server.logs()}


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.EMFILE, "Too many open files", "/srv/secret"),
        ImportError("/srv/secret.so: cannot open shared object file"),
        MemoryError(),
        RuntimeError("can't start new thread"),
    ],
)
def test_the_servers_own_trouble_is_unavailable_and_shows_no_path(error):
    observer = Observer("Resolve", None, Metrics(Counters()), silent_log(), 0)
    with pytest.raises(Failed) as caught, observer.watching(lambda: (), lambda: None):
        raise error
    status = caught.value.status
    assert status.code == code_pb2.UNAVAILABLE
    assert refusal(status)[1] == "SERVER_TROUBLE"
    assert b"secret" not in status.SerializeToString()


@pytest.mark.parametrize("read", [rosters.house_deck, rosters.sample_roster])
def test_a_sample_that_cannot_be_read_is_not_blamed_on_the_caller(read, monkeypatch):
    def no_descriptor(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(Path, "open", no_descriptor)
    with pytest.raises(OSError, match="Too many"):
        read.__wrapped__()
