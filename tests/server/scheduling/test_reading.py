"""A parser that never makes way holds up no simulation, and only one runs at a time."""

import asyncio
import threading

import pytest
from google.protobuf.json_format import MessageToJson

from tests.server.bout_calls import SAMPLE_ROSTER, bout_request, matchup_request
from tests.server.calling import PATIENCE_SECONDS
from tests.server.transports.http.calls import framed, frames, rpc_of
from titlebout.v1.bout_service_pb2 import ParseRosterRequest
from titlebout.v1.tournament_service_pb2 import ReplayTournamentBoutRequest, RunTournamentRequest
from titlebout_server import Services
from titlebout_server.handlers import bouts
from titlebout_server.transports.http import json_requests

CARD = {"format": "TOURNAMENT_FORMAT_PAIRINGS", "seed": 1, "pairings": {"red": [0], "blue": [1]}}


async def post(app, request, json_bytes=0):
    """The reply's body. With `json_bytes`, the request goes as JSON that is padded to that size."""
    rpc, path, _ = rpc_of(request)
    codec, body = "proto", request.SerializeToString()
    if json_bytes:
        codec, body = "json", MessageToJson(request).encode().ljust(json_bytes)
    if rpc.server_streaming:
        codec, body = f"connect+{codec}", framed(body)
    received, sent = asyncio.Queue(), []
    received.put_nowait({"type": "http.request", "body": body})

    async def send(event):
        sent.append(event)

    headers = {"content-type": f"application/{codec}", "content-length": str(len(body))}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": "POST", "path": path, "headers": encoded}
    await app(scope | {"root_path": "", "query_string": b""}, received.get, send)
    reply = b"".join(event.get("body", b"") for event in sent)
    assert sent[0]["status"] == 200, reply
    return list(frames(reply)) if rpc.server_streaming else reply


@pytest.mark.parametrize(
    ("large", "json_bytes"),
    [
        (ParseRosterRequest(content=SAMPLE_ROSTER), 0),
        (ParseRosterRequest(content=SAMPLE_ROSTER), 600_000),
        (bout_request(seed=1), 600_000),
        (RunTournamentRequest(tournament=CARD), 100_000),
        (ReplayTournamentBoutRequest(tournament=CARD, number=1), 100_000),
    ],
    ids=["roster", "JSON roster", "JSON bout", "JSON stream", "JSON call"],
)
def test_a_matchup_is_answered_while_eight_large_requests_are_read(large, json_bytes, monkeypatch):
    begun, may_end = threading.Semaphore(0), threading.Event()
    module, name = (json_requests, "to_binary") if json_bytes else (bouts, "parse_roster")
    parse = getattr(module, name)

    def held(*arguments, **keywords):
        begun.release()
        may_end.wait()
        return parse(*arguments, **keywords)

    async def call():
        app = Services().asgi_app()
        await post(app, matchup_request(10))
        usual = await post(app, large, min(1, json_bytes))
        monkeypatch.setattr(module, name, held)
        calls = asyncio.gather(*(post(app, large, json_bytes) for _ in range(8)))
        try:
            assert await asyncio.to_thread(begun.acquire, timeout=PATIENCE_SECONDS)
            await asyncio.wait_for(post(app, matchup_request(10)), PATIENCE_SECONDS)
            assert not begun.acquire(blocking=False)
        finally:
            may_end.set()
        assert await calls == [usual] * 8

    asyncio.run(call())
