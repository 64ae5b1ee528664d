import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from titlebout import AsyncClient, Client, TitleBoutError, checks
from titlebout.v1 import adjudication_pb2 as wire
from titlebout.v1 import adjudication_pb2_grpc as stubs
from titlebout_cli.backends.in_process import InProcess


@contextmanager
def resolving(client):
    """The `resolve` of either client's stream, as a blocking function."""
    if isinstance(client, Client):
        with client.resolve_stream() as stream:
            yield stream.resolve
        return
    stream = client.client.resolve_stream()
    yield lambda *args, **kwargs: client.runner.run(stream.resolve(*args, **kwargs))
    client.runner.run(stream.close())


def refusal(resolve, check, **options):
    with pytest.raises(TitleBoutError) as caught:
        resolve(check, **options)
    return caught.value.code, caught.value.reason, caught.value.faults, caught.value.metadata


def test_one_stream_answers_and_refuses_as_resolve_does(client, server):
    def streams():
        return server.metric("titlebout_calls_total", method="ResolveStream", code="OK")

    before = streams()
    with resolving(client) as resolve:
        for bad in (wire.Check(doctor={}), wire.Check(cut={}, expected_fingerprint="0")):
            assert refusal(resolve, bad) == refusal(client.resolve, bad)
            assert resolve(checks.cut(seed=3)) == client.resolve(checks.cut(seed=3))
    assert streams() == before + 1


class Moody(stubs.AdjudicationServiceServicer):
    """Is late with seed 0, and ends each stream after two replies, in two ways by turns."""

    streams = 0

    def ResolveStream(self, requests, context):
        self.streams += 1
        for _, request in zip(range(2), requests, strict=False):
            time.sleep(0 if request.check.seed else 0.5)
            yield wire.ResolveStreamResponse(ruling={"seed": request.check.seed})
        if self.streams % 2:
            context.abort(grpc.StatusCode.UNAVAILABLE, "stopping")


@pytest.fixture
def moody():
    server = grpc.server(ThreadPoolExecutor(4))
    stubs.add_AdjudicationServiceServicer_to_server(Moody(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"127.0.0.1:{port}"
    server.stop(None)


def test_an_ended_stream_is_opened_again_and_a_late_reply_is_dropped(connect, moody):
    with resolving(connect(moody)) as resolve:
        assert refusal(resolve, checks.cut(seed=0), timeout=0.1)[0] == "DEADLINE_EXCEEDED"
        assert [resolve(checks.cut(seed=n)).seed for n in range(1, 9)] == [*range(1, 9)]


def test_a_stream_of_a_closed_client_says_so(client):
    with resolving(client) as resolve:
        resolve(checks.cut())
        client.close()
        assert refusal(resolve, checks.cut())[1] == "CLIENT_CLOSED"


def test_tasks_that_share_a_stream_get_their_own_replies(server):
    async def ask():
        async with AsyncClient(server.address) as client, client.resolve_stream() as stream:
            return await asyncio.gather(*(stream.cut(seed=n) for n in range(20)))

    assert [ruling.seed for ruling in asyncio.run(ask())] == [*range(20)]


def test_in_process_has_it_too():
    with InProcess(bouts=False).resolve_stream() as stream:
        assert stream.cut(seed=3).seed == 3
