import gzip
import http.client
import time

import pytest

from tests.server.transports.http.calls import JSON, send

RESOLVE = "/titlebout.v1.AdjudicationService/Resolve"
GOOD, BAD = b'{"check": {"cut": {}, "seed": "5"}}', b'{"check": {"doctor": {}}}'


def seen(reply):
    headers = {name.lower(): value for name, value in reply.headers.items()}
    for framing in ("date", "content-length", "transfer-encoding"):
        headers.pop(framing, None)
    is_gzip = headers.get("content-encoding") == "gzip"
    return reply.status, headers, gzip.decompress(reply.body) if is_gzip else reply.body


@pytest.mark.parametrize("body", [GOOD, b"{", b""])
@pytest.mark.parametrize(
    "headers",
    [
        *({"accept-encoding": each} for each in ("", "br, gzip", "identity, gzip", "gzip;q=0")),
        *({"connect-timeout-ms": each} for each in ("10000", "soon", "1" * 11)),
        *({"connect-protocol-version": each} for each in ("1", "2")),
        {"content-type": "Application/JSON; charset=utf-8"},
    ],
    ids=str,
)
def test_the_shortcut_answers_as_connectrpc_does(server, headers, body):
    headers = JSON | {"x-request-id": "same"} | headers
    # A body of unknown length never takes the shortcut.
    assert seen(send(server, RESOLVE, body, headers)) == seen(
        send(server, RESOLVE, iter([body]), headers)
    )


def test_a_refusal_is_counted_once(server):
    before = server.metric("titlebout_calls_total", method="Resolve")
    assert send(server, RESOLVE, BAD).status == 400
    assert server.metric("titlebout_calls_total", method="Resolve") == before + 1


@pytest.mark.parametrize("first", [0, 10])
def test_a_body_that_comes_late_is_read_whole(server, first):
    connection = http.client.HTTPConnection(server.http_address, timeout=30)
    connection.request("POST", RESOLVE, GOOD[:first], JSON | {"content-length": len(GOOD)})
    time.sleep(0.1)
    connection.send(GOOD[first:])
    assert connection.getresponse().read() == send(server, RESOLVE, GOOD).body
    connection.close()
