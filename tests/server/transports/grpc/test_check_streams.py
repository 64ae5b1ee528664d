import asyncio
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

import grpc
import pytest

from load.harness.wire import connect, path_of
from load.harness.workload import Workload
from tests.server.calling import PATIENCE_SECONDS, unpack
from tests.server.transports.http.calls import send
from tests.waiting import eventually
from titlebout.v1 import adjudication_pb2 as api
from titlebout_server import Content, Limits, Services
from titlebout_server.handlers.registry import Handlers
from titlebout_server.speedups.wire import embed

PATH = path_of("ResolveStream")
KEY = "a-key-for-the-tests-of-streams"
CUT = api.ResolveStreamRequest(check={"cut": {}, "seed": 1}).SerializeToString()
LIMITS = Limits(max_message_bytes=200_000, max_stall_seconds=0.5)


def opened(channel, requests, key=KEY):
    stream = channel.stream_stream(PATH, response_deserializer=api.ResolveStreamResponse.FromString)
    return stream(iter(requests), metadata=[("x-api-key", key)], timeout=PATIENCE_SECONDS)


@contextmanager
def idle(channel):
    requests = SimpleQueue()
    requests.put(CUT)
    call = opened(channel, iter(requests.get, None))
    assert next(call).HasField("ruling")
    yield call
    requests.put(None)


@contextmanager
def threaded(services):
    server = grpc.server(ThreadPoolExecutor(4), options=services.grpc_options)
    services.add_to(server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield port
    server.stop(None).wait()


@contextmanager
def on_asyncio(services):
    async def start():
        server = grpc.aio.server(options=services.grpc_options)
        services.add_to(server)
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        return server, port

    loop = asyncio.new_event_loop()
    (thread := threading.Thread(target=loop.run_forever, daemon=True)).start()
    server, port = asyncio.run_coroutine_threadsafe(start(), loop).result()
    yield port
    asyncio.run_coroutine_threadsafe(server.stop(None), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture(params=[threaded, on_asyncio])
def host(request):
    services = Services(LIMITS, Content(checks_only=True), api_keys=[KEY])
    with request.param(services) as port:
        # A small window, so that unread replies soon block the server.
        options = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
        with grpc.insecure_channel(f"127.0.0.1:{port}", options) as services.channel:
            yield services


def calls(host, code):
    labels = {"method": "ResolveStream", "code": code}
    return host.metrics.get_sample_value("titlebout_calls_total", labels)


def test_each_check_gets_the_ruling_of_resolve_in_order(server):
    requests = [api.ResolveRequest(check=check) for check in Workload(seed=4).checks(200)]
    plain, before = (
        Handlers(content=Content(checks_only=True)),
        server.metric("titlebout_checks_total"),
    )
    with connect(server.address) as channel:
        replies = list(opened(channel, (each.SerializeToString() for each in requests)))
    assert [each.ruling for each in replies] == [plain.call("Resolve", r).ruling for r in requests]
    assert server.metric("titlebout_checks_total") == before + len(requests)


def test_a_bad_check_fails_alone(host):
    faulty = api.ResolveStreamRequest(check={"doctor": {}}).SerializeToString()
    large, too_large = (CUT + embed(99, bytes(size)) for size in (150_000, 200_000))
    replies = list(opened(host.channel, [faulty, b"\xff", b"", too_large, large, CUT]))
    assert [(each.error.reason, each.error.field) for each in replies[:4]] == [
        ("MISSING_FIELD", "check.doctor.reputation"),
        ("MALFORMED_REQUEST", ""),
        ("MISSING_FIELD", "check"),
        ("LIMIT_EXCEEDED", ""),
    ]
    assert replies[4] == replies[5] and replies[5].ruling.seed == 1
    assert calls(host, "OK") == 1


def test_a_stream_needs_a_key(host):
    with pytest.raises(grpc.RpcError) as caught:
        next(opened(host.channel, [CUT], key="wrong"))
    assert unpack(caught.value).info.reason == "API_KEY_INVALID"


def test_a_cancelled_stream_is_no_longer_in_flight(host):
    with idle(host.channel) as call:
        assert host.metrics.get_sample_value("titlebout_calls_in_flight") == 1
        call.cancel()
        eventually(lambda: host.metrics.get_sample_value("titlebout_calls_in_flight") == 0)
    assert not calls(host, "INTERNAL")


@pytest.mark.slow
def test_an_unread_stream_is_ended_and_keeps_no_other_waiting(host):
    unread = opened(host.channel, [CUT] * 5_000)
    time.sleep(2.5)
    assert len(list(opened(host.channel, [CUT]))) == 1
    with pytest.raises(grpc.RpcError) as caught:
        list(unread)
    if caught.value.code() is not grpc.StatusCode.CANCELLED:
        assert unpack(caught.value).info.metadata["limit"] == "max_stall_seconds"


def test_a_host_can_end_idle_streams(host):
    with idle(host.channel) as call:
        host.end_streams()
        assert call.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
    assert opened(host.channel, [CUT]).code() is grpc.StatusCode.UNAVAILABLE


@pytest.mark.slow
def test_an_idle_stream_does_not_hold_up_a_stop(start_server):
    with start_server("--grace-seconds=600") as server, idle(server.channel) as call:
        server.process.send_signal(signal.SIGTERM)
        assert unpack(call).info.reason == "STOPPING"
        assert server.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.slow
def test_our_server_drops_a_caller_that_never_reads(start_server):
    options = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
    with (
        start_server("--max-stall-seconds=1") as server,
        grpc.insecure_channel(server.address, options) as channel,
    ):
        unread = channel.stream_stream(PATH)(iter([CUT] * 5_000))
        eventually(lambda: server.metric("titlebout_refusals_total", reason="LIMIT_EXCEEDED"))
        assert unread.code() is grpc.StatusCode.UNAVAILABLE


def test_it_is_not_served_over_http(server):
    assert send(server, PATH, b"{}").status == 404
