from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from tests.server.transports.http.calls import over_connect, over_grpc, over_grpc_web
from tests.server.transports.http.samples import BAD, GOOD, name_of, without_progress
from titlebout_server import Services
from titlebout_server.handlers.registry import Handlers


@pytest.fixture(scope="module")
def threaded_host():
    host = grpc.server(ThreadPoolExecutor(2))
    Services().add_to(host)
    port = host.add_insecure_port("127.0.0.1:0")
    host.start()
    with grpc.insecure_channel(f"127.0.0.1:{port}") as opened:
        yield opened
    host.stop(None)


@pytest.fixture
def other_answers(server, threaded_host):
    return lambda request: [
        over_connect(server, request, "json"),
        over_connect(server, request, "proto"),
        over_grpc_web(server, request),
        over_grpc(threaded_host, request),
    ]


def test_the_samples_cover_every_rpc():
    assert {name_of(request) for request in GOOD} == {f"{n}Request" for n in Handlers().methods}


@pytest.mark.parametrize("message", GOOD, ids=name_of)
def test_every_transport_gives_the_same_reply(message, channel, other_answers):
    expected = over_grpc(channel, message)
    assert isinstance(expected, list)
    assert list(map(without_progress, other_answers(message))) == [without_progress(expected)] * 4


@pytest.mark.parametrize("message", BAD, ids=name_of)
def test_every_transport_gives_the_same_refusal(message, channel, other_answers):
    expected = over_grpc(channel, message)
    assert expected[0] in ("INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION")
    assert other_answers(message) == [expected] * 4
