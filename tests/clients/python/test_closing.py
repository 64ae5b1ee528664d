"""Closing a client while its calls wait for a server that never answers."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from titlebout import AsyncClient, Client, TitleBoutError

calls = pytest.mark.parametrize(
    "call",
    [lambda client: client.editions(), lambda client: client.tournament(format="swiss")],
    ids=["a call", "a stream"],
)


class Silent(grpc.GenericRpcHandler):
    def __init__(self):
        self.asked, self.ended = threading.Event(), threading.Event()

    def service(self, details):
        return grpc.unary_stream_rpc_method_handler(self.wait)

    def wait(self, request, context):
        self.asked.set()
        self.ended.wait(60)
        return iter(())


@pytest.fixture
def silent():
    handler = Silent()
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    handler.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield handler
    handler.ended.set()
    server.stop(None).wait()


@calls
@pytest.mark.parametrize("retry", [True, False])
def test_another_threads_call_is_told_of_the_closing(silent, call, retry):
    with ThreadPoolExecutor(1) as pool, Client(silent.address, retry=retry) as client:
        waiting = pool.submit(call, client)
        assert silent.asked.wait(10)
    assert waiting.exception().reason == "CLIENT_CLOSED"


def test_a_call_that_is_about_to_be_sent_is_told_of_the_closing(silent):
    def headers():
        client.close()
        return {}

    client = Client(silent.address, headers=headers)
    with pytest.raises(TitleBoutError) as caught:
        client.editions()
    assert caught.value.reason == "CLIENT_CLOSED"


async def interrupted(silent, call, *, cancel, close):
    async with AsyncClient(silent.address) as client:
        task = asyncio.create_task(call(client))
        assert await asyncio.to_thread(silent.asked.wait, 10)
        if cancel:
            task.cancel()
        if close:
            await client.close()
        await asyncio.wait([task])
    return task


@calls
def test_another_tasks_call_is_told_of_the_closing(silent, call):
    task = asyncio.run(interrupted(silent, call, cancel=False, close=True))
    assert not task.cancelled()
    assert task.exception().reason == "CLIENT_CLOSED"


@calls
@pytest.mark.parametrize("close", [True, False])
def test_a_cancelled_task_stays_cancelled(silent, call, close):
    assert asyncio.run(interrupted(silent, call, cancel=True, close=close)).cancelled()
