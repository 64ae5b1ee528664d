"""Calls that are slow to send their request, and the shapes that a host's interceptors see."""

import asyncio
import threading
from contextlib import ExitStack

import grpc
import pytest

from load.harness.launch import running_server
from load.harness.wire import call, connect, path_of
from tests.waiting import eventually
from titlebout_server import Content, Services

EDITIONS = path_of("ListEditions")


@pytest.mark.slow
def test_calls_that_send_nothing_make_way_and_a_cancel_is_no_fault():
    def nothing():
        ended.wait(60)
        yield from ()

    def counted(code):
        return server.metric("titlebout_calls_total", code=code)

    ended = threading.Event()
    with running_server("--max-bytes-in-flight=16000000") as server, ExitStack() as held:
        held.callback(ended.set)
        *silent, other = (held.enter_context(connect(server.address)) for _ in range(4))
        calls = [each.stream_unary(EDITIONS).future(nothing()) for each in silent]
        eventually(lambda: server.metric("titlebout_calls_in_flight") == len(calls))
        assert b"revised" in call(other, EDITIONS, b"")
        assert counted("RESOURCE_EXHAUSTED") >= 1
        for each in calls:
            each.cancel()
        eventually(lambda: server.metric("titlebout_calls_in_flight") == 0)
        assert counted("INVALID_ARGUMENT") == 0
        empty = other.stream_unary(EDITIONS).future(iter(()), timeout=30)
        assert empty.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_a_host_s_interceptor_sees_a_unary_rpc_as_unary():
    seen = []

    class Looking(grpc.aio.ServerInterceptor):
        async def intercept_service(self, continuation, details):
            seen.append(handler := await continuation(details))
            return handler

    async def ask():
        server = grpc.aio.server(interceptors=[Looking()])
        Services(content=Content(checks_only=True)).add_to(server)
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
            await channel.unary_unary(path_of("ResolveBatch"))(b"")
        await server.stop(None)

    asyncio.run(ask())
    assert [bool(handler.unary_unary) for handler in seen] == [True]
