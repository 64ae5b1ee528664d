"""Bodies, CORS, probes, metrics and stopping, on the HTTP port."""

import gzip
import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from load.harness.launch import running_server
from load.harness.watching import RUNNING
from tests.server.transports.http.calls import (
    GRPC_WEB,
    JSON,
    framed,
    grpc_web_answer,
    json_refusal,
    send,
)
from tests.waiting import eventually
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse

RESOLVE = "/titlebout.v1.AdjudicationService/Resolve"
MATCHUP = "/titlebout.v1.BoutService/SimulateMatchup"
CUT = b'{"check": {"cut": {}, "seed": "1"}}'
GZIP = JSON | {"content-encoding": "gzip"}
GAME = "https://game.example"
BODY_LIMIT = 2 * 1000 + 1024


@pytest.fixture(scope="module")
def strict():
    limits = ("--max-message-bytes", "1000", "--max-body-seconds", "0.3")
    with running_server(*limits, "--cors-origins", f"https://other.example, {GAME}/") as started:
        yield started


@pytest.mark.parametrize(("encode", "headers"), [(bytes, JSON), (gzip.compress, GZIP)])
def test_a_body_is_limited_also_when_compressed(strict, encode, headers):
    assert send(strict, RESOLVE, encode(CUT.ljust(BODY_LIMIT)), headers).status == 200
    refused = json_refusal(send(strict, RESOLVE, encode(CUT.ljust(BODY_LIMIT + 1)), headers))
    assert refused[0] == "RESOURCE_EXHAUSTED"
    assert refused[3] == {"limit": "max_body_bytes", "allowed": str(BODY_LIMIT)}


def test_a_chunked_body_is_limited(strict):
    assert json_refusal(send(strict, RESOLVE, [CUT, b" " * BODY_LIMIT]))[1] == "LIMIT_EXCEEDED"


def test_the_message_limit_holds_for_json_too(strict):
    body = json.dumps({"check": {"cut": {}, "cards": [{"rn": 1}] * 260}}, separators=(",", ":"))
    assert json_refusal(send(strict, RESOLVE, body))[3]["limit"] == "max_message_bytes"


def test_a_body_that_never_ends_is_refused(strict):
    refused = json_refusal(send(strict, RESOLVE, b"{", JSON | {"content-length": "50"}))
    assert refused[3] == {"limit": "max_body_seconds", "allowed": "0.3"}


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (CUT, GZIP),
        (gzip.compress(CUT, mtime=0)[:-4], GZIP),
        (gzip.compress(CUT, mtime=0) + gzip.compress(b"", mtime=0), GZIP),
    ],
)
def test_bad_compression_is_refused(strict, body, headers):
    assert json_refusal(send(strict, RESOLVE, body, headers))[1] == "MALFORMED_REQUEST"


@pytest.mark.parametrize("body", [b"", b"\0\0", framed(b"") * 2, b"\1\0\0\0\0", framed(b"\xff")])
def test_bad_grpc_web_frames_are_refused(strict, body):
    answer = grpc_web_answer(send(strict, RESOLVE, body, GRPC_WEB), ResolveResponse)
    assert answer[:2] == ("INVALID_ARGUMENT", "MALFORMED_REQUEST")


def test_a_stream_with_a_bad_frame_is_refused(server):
    path = "/titlebout.v1.TournamentService/RunTournament"
    answer = grpc_web_answer(send(server, path, b"\0\0", GRPC_WEB), ResolveResponse)
    assert answer[:2] == ("INVALID_ARGUMENT", "MALFORMED_REQUEST")


def test_a_compressed_grpc_web_message_is_read(strict):
    compressed = gzip.compress(ResolveRequest(check={"cut": {}, "seed": 5}).SerializeToString())
    reply = send(
        strict, RESOLVE, b"\1" + framed(compressed)[1:], GRPC_WEB | {"grpc-encoding": "gzip"}
    )
    assert grpc_web_answer(reply, ResolveResponse)[0].ruling.seed == 5


def test_an_unknown_encoding_matters_only_to_a_compressed_message(strict):
    body = framed(ResolveRequest(check={"cut": {}, "seed": 5}).SerializeToString())
    plain, compressed = (
        send(strict, RESOLVE, flag + body[1:], GRPC_WEB | {"grpc-encoding": "br"})
        for flag in (b"\0", b"\1")
    )
    assert grpc_web_answer(plain, ResolveResponse)[0].ruling.seed == 5
    assert b"grpc-status: 12\r\n" in compressed.body


def test_connect_s_unknown_encodings_are_unimplemented(server):
    reply = send(server, RESOLVE, CUT, JSON | {"content-encoding": "br"})
    assert (reply.status, json.loads(reply.body)["code"]) == (501, "unimplemented")
    headers = {"content-type": "application/connect+json", "connect-content-encoding": "br"}
    reply = send(server, "/titlebout.v1.TournamentService/RunTournament", framed(b"{}"), headers)
    assert json.loads(reply.body[5:])["error"]["code"] == "unimplemented"


def test_an_empty_body_is_not_decompressed(strict):
    headers = {"content-type": "application/proto", "content-encoding": "gzip"}
    reply = send(strict, "/titlebout.v1.AdjudicationService/ListEditions", b"", headers)
    assert (reply.status, b"revised" in reply.body) == (200, True)


@pytest.mark.parametrize("kind", ["application/grpc", "application/grpc-web-text", "text/plain"])
def test_other_content_types_are_unsupported(strict, kind):
    refused = send(strict, RESOLVE, CUT, {"content-type": kind})
    assert (refused.status, b"application/json" in refused.body) == (415, True)


@pytest.mark.slow
def test_the_probes_answer_while_a_huge_body_is_read(server):
    batch = json.dumps({"checks": [{"cut": {}}] * 50_000})
    with ThreadPoolExecutor() as pool:
        refused, in_flight = pool.submit(send, server, f"{RESOLVE}Batch", batch), 0
        while not refused.done():
            in_flight += all(
                (
                    server.metric("titlebout_calls_in_flight"),
                    send(server, "/healthz", method="GET"),
                    server.metric("titlebout_calls_in_flight"),
                )
            )
    assert in_flight
    assert json_refusal(refused.result())[3]["limit"] == "max_batch"


@pytest.mark.slow
def test_a_single_bout_in_a_huge_body_needs_no_simulation_s_slot():
    endless = json.dumps({"redName": "Otis", "blueName": "Crane", "bouts": 50_000_000})
    bout, asked = MATCHUP.replace("Matchup", "Bout"), '{"redName": "Otis", "blueName": "Crane"}'
    with running_server("--max-simulations", "1", "--max-waiting", "0", bouts=True) as full:
        assert send(full, bout, asked.ljust(600_000)).status == 200
        eventually(lambda: not full.metric(RUNNING))
        with closing(http.client.HTTPConnection(full.http_address)) as hog:
            hog.request("POST", MATCHUP, endless, JSON)
            eventually(lambda: full.metric(RUNNING))
            assert send(full, bout, asked).status == 200
            assert send(full, bout, asked.ljust(600_000)).status == 200


def test_a_header_that_is_not_text_does_no_harm(strict):
    assert send(strict, RESOLVE, CUT, JSON | {"x-request-id": b"\xff\xfe"}).status == 200


def test_cors_is_off_until_origins_are_listed(server, strict):
    def allowed(to, origin):
        return send(to, RESOLVE, CUT, JSON | {"origin": origin}).headers[
            "access-control-allow-origin"
        ]

    assert allowed(server, GAME) is None
    assert allowed(strict, "https://stranger.example") is None
    assert allowed(strict, GAME) == GAME


def test_cors_covers_preflights_and_errors(strict):
    asking = {
        "origin": GAME,
        "access-control-request-method": "POST",
        "access-control-request-headers": "content-type,x-grpc-web,connect-timeout-ms",
    }
    assert send(strict, RESOLVE, None, asking, "OPTIONS").status == 200
    failed = send(strict, RESOLVE, b"{", JSON | {"origin": GAME})
    assert (failed.status, failed.headers["access-control-allow-origin"]) == (400, GAME)
    assert "grpc-status-details-bin" in failed.headers["access-control-expose-headers"]


def test_a_preflight_allows_the_callers_own_headers_but_no_other_origin(strict):
    own = "authorization,baggage,x-player"
    asking = {"access-control-request-method": "POST", "access-control-request-headers": own}
    allowed = send(strict, RESOLVE, None, asking | {"origin": GAME}, "OPTIONS")
    assert (allowed.status, allowed.headers["access-control-allow-headers"]) == (200, own)
    stranger = asking | {"origin": "https://stranger.example"}
    assert send(strict, RESOLVE, None, stranger, "OPTIONS").status == 400


def test_the_probes_answer_and_nothing_else_is_served(server):
    paths = ("/healthz", "/readyz", "/", "/index.html", RESOLVE)
    assert [send(server, path, method="GET").status for path in paths] == [200, 200, 404, 404, 405]


def test_calls_share_the_metrics_and_the_log(strict):
    def counts():
        codes = ("OK", "INVALID_ARGUMENT")
        return [strict.metric("titlebout_calls_total", method="Resolve", code=c) for c in codes]

    before = counts()
    send(strict, RESOLVE, CUT)
    refused = send(strict, RESOLVE, b'{"chek": {}}', JSON | {"x-request-id": "mine"})
    assert counts() == [before[0] + 1, before[1] + 1]
    assert refused.headers["trailer-x-request-id"] == "mine"
    assert [line["reason"] for line in strict.logs() if line.get("request_id") == "mine"] == [
        "UNKNOWN_FIELD"
    ]


@pytest.mark.slow
def test_a_caller_who_leaves_stops_its_work_and_a_stop_lets_others_finish():
    def matchup(bouts):
        return json.dumps({"redName": "Otis", "blueName": "Crane", "bouts": bouts})

    with (
        running_server("--grace-seconds", "60", bouts=True) as server,
        ThreadPoolExecutor() as pool,
    ):
        leaving = http.client.HTTPConnection(server.http_address)
        leaving.request("POST", MATCHUP, matchup(50_000_000), JSON)
        eventually(lambda: server.metric("titlebout_bouts_total"))
        leaving.close()
        eventually(lambda: server.metric("titlebout_calls_total", code="CANCELLED"))

        staying = pool.submit(send, server, MATCHUP, matchup(200_000))
        eventually(lambda: server.metric("titlebout_calls_in_flight") or staying.done())
        server.process.terminate()
        assert json.loads(staying.result().body)["matchup"]["bouts"] == 200_000
        assert server.process.wait(30) == 0
