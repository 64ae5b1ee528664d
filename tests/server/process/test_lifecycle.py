"""Start, health, reflection and stop."""

import os
import signal
import socket
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import Queue

import grpc
import psutil
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse, HealthListRequest
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from load.harness.launch import LOOPBACK, TITLEBOUT, running_server, server_environment
from load.harness.watching import soon
from tests.clients.mock_proxy import mock_proxy
from tests.engine.checks.asking import check, rn
from tests.server.calling import PATIENCE_SECONDS, SERVICE
from tests.server.transports.http.calls import send
from titlebout import Client
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse
from titlebout_server.transports.ports import reserved

pytestmark = pytest.mark.slow

RPCS = ["Resolve", "ResolveBatch", "GetOdds", "LookUp", "ListEditions", "GetChart", "ResolveStream"]


def port_of(address):
    return address.rpartition(":")[2]


def serve(ports):
    command = [*TITLEBOUT, "serve", "--host", "127.0.0.1", "--port", ports[0]]
    command += ["--metrics-port", ports[1]]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def test_a_port_in_use_ends_the_start_with_one_line(server):
    # Another titlebout holds the ports, since two gRPC servers would share one by default.
    taken = [port_of(server.address), port_of(server.metrics_address)]
    with ThreadPoolExecutor() as pool:
        starts = pool.map(serve, [(taken[0], "0"), ("0", taken[1])])
    for port, ended in zip(taken, starts, strict=True):
        (line,) = (ended.stdout + ended.stderr).splitlines()
        assert port in line
        assert ended.returncode != 0


def test_the_server_listens_on_its_host_only(server):
    sockets = psutil.Process(server.process.pid).net_connections("tcp")
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    found = {f"{ip.removeprefix('::ffff:')}:{port}" for ip, port in listening}
    assert found == {server.address, server.http_address, server.metrics_address}
    assert all(address.startswith("127.0.0.1:") for address in found)


def test_health(channel):
    health = HealthStub(channel)
    for service in ("", SERVICE):
        reply = health.Check(HealthCheckRequest(service=service))
        assert reply.status == HealthCheckResponse.SERVING
    with pytest.raises(grpc.RpcError) as caught:
        health.Check(HealthCheckRequest(service="nothing"))
    assert caught.value.code() == grpc.StatusCode.NOT_FOUND


def test_reflection_describes_the_services(channel):
    database = ProtoReflectionDescriptorDatabase(channel)
    assert {SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
    pool = DescriptorPool(database)
    described = {name: pool.FindServiceByName(name) for name in database.get_services()}
    assert [method.name for method in described[SERVICE].methods] == RPCS


def test_health_lists_every_service(channel):
    statuses = HealthStub(channel).List(HealthListRequest()).statuses
    assert {"", SERVICE, "titlebout.v1.BoutService"} <= set(statuses)
    assert {each.status for each in statuses.values()} == {HealthCheckResponse.SERVING}


def test_reflection_finds_a_method_by_name(channel):
    def file_of(symbol):
        return ProtoReflectionDescriptorDatabase(channel).FindFileContainingSymbol(symbol).name

    assert file_of(f"{SERVICE}.Resolve") == "titlebout/v1/adjudication.proto"
    assert file_of("titlebout.v1.ResolveRequest.check") == "titlebout/v1/adjudication.proto"
    with pytest.raises(KeyError):
        file_of(f"{SERVICE}.Nothing")


def test_the_variables_of_kubernetes_services_are_ignored():
    env = {}
    for service in ("TITLEBOUT", "TITLEBOUT_HTTP", "TITLEBOUT_METRICS"):
        link = "tcp://127.0.0.1:80"
        env |= {f"{service}_PORT": link, f"{service}_PORT_80_TCP": link}
        env |= {f"{service}_SERVICE_HOST": "127.0.0.1", f"{service}_SERVICE_PORT": "80"}
    # The default ports may be anyone's, so each program is given others.
    moved = "from titlebout_server.settings import Settings as S; S.port = S.metrics_port = 0; "
    moved += "S.http_port = {}; from {} import main; main()"
    command = [sys.executable, "-c", moved.format(0, "titlebout_cli.main"), "serve"]
    with running_server(env=env, command=command) as server:
        probe = moved.format(port_of(server.http_address), "titlebout_server.probe")
        with mock_proxy("http_proxy") as was_called:
            env["http_proxy"] = os.environ["http_proxy"]
            ended = subprocess.run([sys.executable, "-c", probe], env=server_environment() | env)
            assert not was_called()
    assert ended.returncode == 0


@pytest.mark.parametrize("workers", [1, 2] if sys.platform == "linux" else [1])
def test_while_it_drains_the_server_is_not_ready_but_serves(start_server, workers):
    # Longer than a supervisor would wait for a worker that did not drain.
    with start_server("--drain-seconds=5", "--grace-seconds=0", f"--workers={workers}") as server:
        server.process.terminate()
        assert soon(lambda: server.metric("titlebout_workers_ready") == 0)
        paths = ("/readyz", "/healthz")
        assert [send(server, path, method="GET").status for path in paths] == [503, 200]
        assert send(server, f"/{SERVICE}/ListEditions", b"{}").status == 200
        assert server.stub.Resolve(ResolveRequest(check=check("revised", "cut", rn(80)))).ruling
        watch = HealthStub(server.channel).Watch(HealthCheckRequest(), timeout=PATIENCE_SECONDS)
        assert next(watch).status == HealthCheckResponse.NOT_SERVING
        assert server.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")
def test_a_hangup_stops_the_server_in_good_order():
    # The tests themselves may run under nohup.
    program = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); "
    program += "from titlebout_cli.main import main; main()"
    with running_server(command=[sys.executable, "-c", program, "serve"]) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert server.logs()[-1]["event"] == "stopped"


def test_sigterm_reports_not_serving_finishes_calls_and_exits_0(start_server):
    with start_server("--grace-seconds", str(PATIENCE_SECONDS)) as server:
        requests, in_flight = held_call(server)
        watch = HealthStub(server.channel).Watch(
            HealthCheckRequest(service=SERVICE), timeout=PATIENCE_SECONDS
        )
        assert next(watch).status == HealthCheckResponse.SERVING

        server.process.send_signal(signal.SIGTERM)
        assert next(watch).status == HealthCheckResponse.NOT_SERVING
        watch.cancel()
        requests.put(ResolveRequest(check=check("revised", "cut", rn(80))).SerializeToString())
        requests.put(None)

        assert ResolveResponse.FromString(in_flight.result()).ruling.cut.cut_points == 6
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert len(server.logs()) == len(server.log_path.read_text().splitlines())


def test_a_call_that_never_ends_cannot_outlast_the_grace_time(start_server):
    with start_server("--grace-seconds", "0.1") as server:
        requests, in_flight = held_call(server)
        with unread_watch(server):
            HealthStub(server.channel).Check(HealthCheckRequest())
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(PATIENCE_SECONDS) == 0
        assert in_flight.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
        requests.put(None)
        assert "Traceback" not in server.log_path.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="reserving a port needs Linux")
def test_a_server_whose_standard_streams_are_closed_serves_and_stops():
    with reserved("127.0.0.1", 0, "--port") as port:
        command = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *TITLEBOUT, "serve"]
        env = os.environ | LOOPBACK
        process = subprocess.Popen([*command, "--checks-only", f"--port={port}"], env=env)
        try:
            with Client(f"127.0.0.1:{port}", timeout=PATIENCE_SECONDS) as client:
                assert client.editions()
        finally:
            process.terminate()
    assert process.wait(PATIENCE_SECONDS) == 0


@contextmanager
def unread_watch(server):
    """A health watch whose HTTP/2 window is shut, so that no write to it can end."""

    def frame(kind, flags, stream, body=b""):
        return struct.pack(">IBI", len(body) << 8 | kind, flags, stream) + body

    headers = {
        b":method": b"POST",
        b":scheme": b"http",
        b":path": b"/grpc.health.v1.Health/Watch",
        b":authority": b"test",
        b"content-type": b"application/grpc",
        b"te": b"trailers",
    }
    block = b"".join(b"\0%c%s%c%s" % (len(k), k, len(v), v) for k, v in headers.items())
    no_window = frame(4, 0, 0, struct.pack(">HI", 4, 0)) + frame(4, 1, 0)
    call = frame(1, 4, 1, block) + frame(0, 1, 1, bytes(5))
    where = "127.0.0.1", int(port_of(server.address))
    with socket.create_connection(where, PATIENCE_SECONDS) as connection:
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + no_window + call)
        while b"content-type" not in (received := connection.recv(4096)):
            assert received
        yield


def held_call(server):
    """A Resolve that the server has begun, but whose request waits in the returned queue."""
    requests = Queue()
    grpc.channel_ready_future(server.channel).result(PATIENCE_SECONDS)
    method = server.channel.stream_unary(f"/{SERVICE}/Resolve")
    return requests, method.future(iter(requests.get, None), timeout=PATIENCE_SECONDS)
