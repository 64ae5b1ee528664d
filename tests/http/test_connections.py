"""What a connection may send before it is a call."""

import asyncio
from contextlib import suppress

import pytest

from titlebout_server.http import listener
from titlebout_server.http.asgi import respond
from titlebout_server.logs import silent_log
from titlebout_server.settings import Limits, Settings

HEAD = b"POST / HTTP/1.1\r\nconnection: close\r\n"
CHUNKED = HEAD + b"transfer-encoding: chunked\r\n\r\n"


def answer_to(sent, seconds):
    """All that the server sends before it closes the connection."""

    async def app(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        await asyncio.sleep(float(scope["query_string"] or 0))
        await respond(send, 200, "whole")

    async def main():
        settings = Settings(limits=Limits(max_body_seconds=seconds - listener._HEADER_SECONDS))
        server = listener.Listener(app, settings, 0, None, silent_log())
        server.start()
        reader, writer = await asyncio.open_connection(settings.host, server.port)
        writer.write(sent)
        answer = b""
        with suppress(ConnectionError):
            answer = await asyncio.wait_for(reader.read(), 20)
        writer.close()
        await server.stop()
        return answer

    return asyncio.run(main())


@pytest.mark.parametrize("sent", [b"", HEAD, CHUNKED + b"1\r\nx\r\n"])
def test_a_request_that_never_ends_is_cut_off(sent):
    assert answer_to(sent, seconds=0.05) == b""


def test_the_time_of_an_answer_is_not_limited():
    assert b"whole" in answer_to(HEAD.replace(b"/ ", b"/?0.6 ") + b"\r\n", seconds=0.5)


def test_large_headers_are_refused_by_name_and_a_large_body_is_not():
    assert b"max_header_bytes" in answer_to(HEAD + b"x: " + b"x" * 70_000 + b"\r\n\r\n", 60)
    body = b"content-length: 3000000\r\n\r\n" + b"x" * 3_000_000
    assert b"whole" in answer_to(HEAD + body, 60)


@pytest.mark.parametrize("start", [HEAD, CHUNKED + b"0\r\n"], ids=["header", "trailer"])
def test_an_endless_header_is_not_kept(start):
    assert b"whole" not in answer_to(start + b"x: " + b"x" * 3_000_000, 60)
