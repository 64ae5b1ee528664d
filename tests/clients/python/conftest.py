import asyncio

import pytest

from titlebout import AsyncClient, Client


class Awaited:
    """An AsyncClient behind blocking methods, so that one test covers both clients."""

    def __init__(self, *args, **kwargs):
        self.runner = asyncio.Runner()
        self.client = AsyncClient(*args, **kwargs)

    def __getattr__(self, name):
        return lambda *args, **kwargs: self.runner.run(getattr(self.client, name)(*args, **kwargs))


@pytest.fixture(params=[Client, Awaited], ids=["blocking", "asyncio"])
def connect(request):
    opened = []

    def open_client(*args, **kwargs):
        opened.append(request.param(*args, **kwargs))
        return opened[-1]

    yield open_client
    for client in opened:
        client.close()
        if isinstance(client, Awaited):
            client.runner.close()


@pytest.fixture
def client(connect, server):
    return connect(server.address)
