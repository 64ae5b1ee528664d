"""A stream that is not read gives up its place, and its reader is told."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from load.launch import running_server
from tests.http.calls import framed
from titlebout import Client
from titlebout.v1.tournament_service_pb2 import RunTournamentRequest
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_server import Limits, Services

ENDLESS = {"format": "TOURNAMENT_FORMAT_ROUND_ROBIN", "repeat": 400_000}
SMALL_WINDOW = [("grpc.http2.bdp_probe", 0)]


@pytest.fixture(scope="module")
def impatient():
    flags = ("--max-simulations", "1", "--max-stall-seconds", "0.2")
    with running_server(*flags, bouts=True) as started:
        yield started


def assert_another_simulation_runs(address):
    with Client(address, timeout=60) as client:
        assert client.matchup("Otis", "Crane", 10).bouts == 10


def stall_and_read_on(address):
    with grpc.insecure_channel(address, SMALL_WINDOW) as channel:
        request = RunTournamentRequest(tournament=ENDLESS)
        stream = TournamentServiceStub(channel).RunTournament(request, timeout=60)
        next(stream)
        assert_another_simulation_runs(address)
        with pytest.raises(grpc.RpcError) as ended:
            list(stream)
    return ended.value


def test_over_grpc(impatient):
    error = stall_and_read_on(impatient.address)
    assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert "max_stall_seconds" in error.details()


def test_over_http(impatient):
    before = impatient.metric("titlebout_calls_total", code="CANCELLED")
    connection = http.client.HTTPConnection(impatient.http_address, timeout=60)
    body = framed(json.dumps({"tournament": ENDLESS}).encode())
    path = "/titlebout.v1.TournamentService/RunTournament"
    connection.request("POST", path, body, {"content-type": "application/connect+json"})
    with connection.getresponse():
        assert_another_simulation_runs(impatient.address)
        assert impatient.metric("titlebout_calls_total", code="CANCELLED") == before + 1
    connection.close()


def test_in_a_threaded_host():
    host = grpc.server(ThreadPoolExecutor(4))
    Services(Limits(max_simulations=1, max_stall_seconds=0.2)).add_to(host)
    port = host.add_insecure_port("127.0.0.1:0")
    host.start()
    try:
        assert stall_and_read_on(f"127.0.0.1:{port}").code() == grpc.StatusCode.CANCELLED
    finally:
        host.stop(None)
