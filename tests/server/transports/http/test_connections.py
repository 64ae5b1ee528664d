"""What a connection may send before it is a call."""

import asyncio
import socket
import sys
from contextlib import asynccontextmanager, closing, suppress

import pytest

from titlebout_server.settings import Limits, Settings
from titlebout_server.telemetry.logs import silent_log
from titlebout_server.transports.http import listener
from titlebout_server.transports.http.asgi import respond
from titlebout_server.transports.ports import listen

HEAD = b"POST / HTTP/1.1\r\nconnection: close\r\n"
CHUNKED = HEAD + b"transfer-encoding: chunked\r\n\r\n"
TWO_CHUNKS = b"1\r\n{\r\n1\r\n}\r\n0\r\n\r\n"
GET = b"GET / HTTP/1.1\r\n\r\n"


async def echo(scope, receive, send):
    body = b""
    while (event := await receive()).get("more_body"):
        body += event["body"]
    await asyncio.sleep(float(scope["query_string"] or 0))
    await respond(send, 200, f"whole, {len(body + event.get('body', b''))} bytes")


@asynccontextmanager
async def connection_to(app, keep_alive_seconds=Settings.keep_alive_seconds, **limits):
    settings = Settings(keep_alive_seconds=keep_alive_seconds, limits=Limits(**limits))
    server = listener.Listener(app, settings, 0, None, silent_log())
    server.start()
    reader, writer = await asyncio.open_connection(settings.host, server.port)
    try:
        async with asyncio.timeout(20):
            yield reader, writer
    finally:
        writer.transport.abort()
        await server.stop()


def answer_to(sent, seconds, later=b"", app=echo):
    """All that the server sends before it closes the connection."""

    async def main():
        body_seconds = seconds - listener._HEADER_SECONDS
        async with connection_to(app, max_body_seconds=body_seconds) as (reader, writer):
            writer.write(sent)
            if later:
                await asyncio.sleep(0.05)
                writer.write(later)
            with suppress(ConnectionError):
                return await reader.read()
            return b""

    return asyncio.run(main())


@pytest.mark.parametrize("sent", [b"", HEAD, CHUNKED + b"1\r\nx\r\n"])
def test_a_request_that_never_ends_is_cut_off(sent):
    assert answer_to(sent, seconds=0.05) == b""


def test_the_time_of_an_answer_is_not_limited_even_after_a_stray_line_end():
    assert b"whole" in answer_to(b"POST /?0.7 " + HEAD[7:] + b"\r\n", 0.5, later=b"\r\n")


def test_a_connection_is_not_kept_for_ever_after_a_refusal_that_came_before_the_body():
    async def refuse(scope, receive, send):
        await respond(send, 401, "no")

    head = b"POST / HTTP/1.1\r\ncontent-length: 1\r\n\r\n"
    assert b" 401 " in answer_to(head, 0.3, later=b"x", app=refuse)


@pytest.mark.parametrize(
    "body", [b"content-length: 2\r\n\r\n{}", CHUNKED[len(HEAD) :] + TWO_CHUNKS]
)
def test_an_offer_of_http_2_is_declined_and_the_body_is_read(body):
    sent = HEAD.replace(b"close", b"upgrade, close") + b"upgrade: h2c\r\n" + body
    assert b"whole, 2 bytes" in answer_to(sent, 60)
    assert b"whole, 2 bytes" in answer_to(sent[:-1], 60, later=sent[-1:])


def test_of_pipelined_requests_the_first_is_answered_and_the_connection_closed():
    answer = answer_to(GET * 1_000, 60)
    assert (answer.count(b"whole"), answer.count(b"connection: close")) == (1, 1)


def test_a_call_hears_that_its_caller_has_left_though_another_was_pipelined():
    async def main():
        events = asyncio.Queue()

        async def hear(scope, receive, send):
            for _ in range(2):
                events.put_nowait((await receive())["type"])

        async with connection_to(hear) as (_, writer):
            writer.write(GET * 2)
            assert await events.get() == "http.request"
            writer.close()
            assert await events.get() == "http.disconnect"

    asyncio.run(main())


@pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")
def test_a_connection_whose_reply_goes_unread_is_dropped(monkeypatch):
    monkeypatch.setattr(listener, "SECONDS_TO_READ_A_REFUSAL", 0)

    async def main():
        events = asyncio.Queue()

        async def flood(scope, receive, send):
            await receive()
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": bytes(2**25), "more_body": True})
            events.put_nowait((await receive())["type"])

        async with connection_to(flood, max_stall_seconds=0.1) as (_, writer):
            writer.write(GET)
            assert await events.get() == "http.disconnect"

    asyncio.run(main())


def test_large_headers_are_refused_by_name_and_a_large_body_is_not():
    assert b"max_header_bytes" in answer_to(HEAD + b"x: " + b"x" * 70_000 + b"\r\n\r\n", 60)
    body = b"content-length: 3000000\r\n\r\n" + b"x" * 3_000_000
    assert b"whole" in answer_to(HEAD + body, 60)


@pytest.mark.parametrize("start", [HEAD, CHUNKED + b"0\r\n"], ids=["header", "trailer"])
def test_an_endless_header_is_not_kept(start):
    assert b"whole" not in answer_to(start + b"x: " + b"x" * 3_000_000, 60)


def test_an_idle_connection_is_closed_after_the_keep_alive_time():
    async def main():
        async with connection_to(echo, keep_alive_seconds=0.05) as (reader, writer):
            writer.write(GET)
            return await reader.read()

    assert b"whole" in asyncio.run(main())


@pytest.mark.slow
def test_an_idle_connection_outlasts_the_time_of_a_request_and_uvicorns_own_default():
    async def main():
        body_seconds = 1 - listener._HEADER_SECONDS
        async with connection_to(echo, max_body_seconds=body_seconds) as (reader, writer):
            writer.write(GET)
            await asyncio.sleep(5.5)
            writer.write(HEAD + b"\r\n")
            return await reader.read()

    assert asyncio.run(main()).count(b"whole") == 2


def test_a_connection_past_the_limit_is_turned_away_until_another_has_closed():
    async def main():
        async with connection_to(echo, max_connections=1) as (reader, writer):
            where = writer.get_extra_info("peername")

            async def answer(sent):
                other_reader, other = await asyncio.open_connection(*where)
                other.write(sent)
                with closing(other):
                    return await other_reader.read()

            assert b" 503 " in await answer(b"")
            writer.write(HEAD + b"\r\n")
            assert b"whole" in await reader.read()
            assert b"whole" in await answer(HEAD + b"\r\n")

    asyncio.run(main())


def test_replies_are_not_held_back_for_an_acknowledgement():
    (listening,) = listen("127.0.0.1", 0, False, 60)
    with (
        listening,
        socket.create_connection(listening.getsockname()),
        listening.accept()[0] as ours,
    ):
        assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
