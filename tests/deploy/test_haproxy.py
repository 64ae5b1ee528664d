"""HAProxy with every lock on: mutual TLS on both of its sides, and replicas that have keys."""

import secrets
import signal
import socket
import ssl
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from http.client import HTTPSConnection

import pytest

from load.harness.balancer import reserved_ports, running_haproxy, with_key
from load.harness.launch import PATIENCE_SECONDS, running_server
from load.harness.programs import port_of
from load.harness.watching import soon
from load.harness.wire import path_of
from titlebout import Client, TitleBoutError, Tls

pytestmark = pytest.mark.slow

_REFUSED = "no connection"
_NO_KEY = {"gRPC": "unauthenticated", "HTTP": "unauthorized"}
_HELD_CALLS = 4
_HOLD_SECONDS = 0.5


def test_locks_traces_retries_and_endless_headers(certificates):
    key, client = secrets.token_urlsafe(), certificates.client
    # A replica's certificate need not bear the name that callers ask for, and this one does not.
    inner = replace(certificates, server=client)
    flags, env = (*inner.flags(mutual=True), "--log-every=1"), {"TITLEBOUT_API_KEYS": key}
    with ExitStack() as stack:
        ports = [stack.enter_context(reserved_ports()) for _ in range(2)]
        replicas = [stack.enter_context(running_server(*flags, *p.flags(), env=env)) for p in ports]
        front = stack.enter_context(
            running_haproxy(
                ports,
                certificates,
                FRONT_CLIENT_CA=certificates.ca,
                REPLICA_CA=certificates.ca,
                REPLICA_CLIENT_CERT=with_key(client),
            )
        )
        pool = stack.enter_context(ThreadPoolExecutor(1))
        # This takes a while to show, so it runs beside the rest.
        dawdling = pool.submit(_dawdle, front, certificates.context(client))
        keyed = {"authorization": f"Bearer {key}"}
        calls = {
            "gRPC": partial(_over_grpc, front, certificates),
            "HTTP": partial(_over_http, front, certificates),
        }
        for transport, call in calls.items():
            for caller, identity, headers, due in (
                ("a key and a certificate", client, keyed, "ok"),
                ("no key", client, {}, _NO_KEY[transport]),
                ("no certificate", None, keyed, _REFUSED),
                ("an untrusted certificate", certificates.stranger, keyed, _REFUSED),
            ):
                got = call(identity, headers)
                assert got == due, f"{transport} through HAProxy with {caller}: {got}"
            trace = f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-01"
            call(client, {**keyed, "traceparent": trace})
            assert _is_logged(trace, replicas), f"{transport}: a replica logs {trace}"
        _require_sent_again(replicas[0], [partial(c, client, keyed) for c in calls.values()])
        assert " 408 " in dawdling.result()


def _is_logged(trace, replicas):
    return soon(
        lambda: any(line.get("traceparent") == trace for r in replicas for line in r.logs())
    )


def _require_sent_again(replica, calls):
    """Callers that never retry are answered, although the replica dies with their calls."""
    with ThreadPoolExecutor(len(calls) * _HELD_CALLS) as pool:
        replica.process.send_signal(signal.SIGSTOP)
        sent = [pool.submit(call) for call in calls * _HELD_CALLS]
        wait(sent, PATIENCE_SECONDS, FIRST_COMPLETED)
        held = wait(sent, _HOLD_SECONDS).not_done
        replica.process.kill()
    answered = sum(call.result() == "ok" for call in held)
    assert 0 < answered == len(held), (
        f"HAProxy itself rescues {answered} of {len(held)} calls that a killed replica held"
    )


def _over_grpc(front, certificates, identity, headers):
    cert, key = (identity.cert, identity.key) if identity else (None, None)
    tls = Tls(ca=certificates.ca, cert=cert, key=key, server_name="localhost")
    with Client(front.address, tls=tls, headers=headers, retry=False) as client:
        try:
            client.editions()
        except TitleBoutError as error:
            return _REFUSED if error.code == "UNAVAILABLE" else error.code.lower()
    return "ok"


def _over_http(front, certificates, identity, headers):
    context = certificates.context(identity)
    connection = HTTPSConnection(front.http_address, timeout=PATIENCE_SECONDS, context=context)
    try:
        sent = {**headers, "content-type": "application/json"}
        connection.request("POST", path_of("ListEditions"), "{}", sent)
        return connection.getresponse().reason.lower()
    except (ssl.SSLError, ConnectionError):
        return _REFUSED
    finally:
        connection.close()


def _dawdle(front, context):
    """Sends a header now and then, and gives the first line of the answer."""
    plain = socket.create_connection(("127.0.0.1", port_of(front.http_address)), PATIENCE_SECONDS)
    with context.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\n")
        connection.settimeout(3)
        began, answer = time.monotonic(), b""
        while time.monotonic() - began < PATIENCE_SECONDS:
            try:
                answer = connection.recv(1024)
                break
            except TimeoutError:
                connection.sendall(b"x-more: soon\r\n")
    return answer.decode().partition("\r")[0]
