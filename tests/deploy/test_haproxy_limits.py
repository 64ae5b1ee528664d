"""One address meets each of HAProxy's limits for a caller, and another is served meanwhile."""

import ssl
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection

import pytest

from load.harness.balancer import Ports, running_haproxy
from load.harness.launch import PATIENCE_SECONDS, running_server
from load.harness.watching import soon
from load.harness.wire import path_of
from titlebout import Client, TitleBoutError, Tls

pytestmark = pytest.mark.slow

_LIMIT = 5
_GREEDY, _NEIGHBOUR = "127.0.0.1", "127.0.0.2"
_NO_CONNECTION = 0
_HOLD_SECONDS = 0.3


class _Door:
    def __init__(self, front, certificates):
        self._front, self._certificates = front, certificates

    def begin_call(self, source):
        """The call stays open, since its body is not sent."""
        connection = HTTPSConnection(
            self._front.http_address,
            timeout=PATIENCE_SECONDS,
            source_address=(source, 0),
            context=self._certificates.context(),
        )
        headers = {"content-type": "application/json", "content-length": "2"}
        connection.request("POST", path_of("ListEditions"), headers=headers)
        return connection

    def status(self, source):
        try:
            with closing(self.begin_call(source)) as connection:
                connection.send(b"{}")
                return connection.getresponse().status
        except (ssl.SSLError, ConnectionError):
            return _NO_CONNECTION

    def over_grpc(self, retry, calls=1):
        tls = Tls(ca=self._certificates.ca)
        with Client(self._front.address, tls=tls, retry=retry, timeout=PATIENCE_SECONDS) as client:
            try:
                for _ in range(calls):
                    client.knockdown(kd1=3)
            except TitleBoutError as error:
                return error.code
        return "OK"


@pytest.fixture(scope="module")
def replicas():
    with running_server() as first, running_server() as second:
        yield [Ports(each.address, each.http_address) for each in (first, second)]


@pytest.mark.parametrize(
    ("limit", "refusal"), [("CALLER_CONNECTIONS", _NO_CONNECTION), ("CALLER_CALLS_AT_ONCE", 429)]
)
def test_what_one_address_may_hold(replicas, certificates, limit, refusal):
    with running_haproxy(replicas, certificates, **{limit: _LIMIT}) as front:
        _hold_calls(_Door(front, certificates), refusal)


def _hold_calls(door, refusal):
    with ThreadPoolExecutor(1) as pool, ExitStack() as held:
        for _ in range(_LIMIT - 1):
            held.enter_context(closing(door.begin_call(_GREEDY)))
        assert soon(lambda: door.status(_GREEDY) == 200)

        def is_filled():
            # The last place may still be taken by the call before, and then this one is refused.
            with suppress(ssl.SSLError, ConnectionError):
                last = held.enter_context(closing(door.begin_call(_GREEDY)))
                last.sock.settimeout(_HOLD_SECONDS)
                try:
                    last.sock.recv(1)
                except TimeoutError:
                    return True
            return False

        assert soon(is_filled)
        assert door.status(_GREEDY) == refusal
        assert door.over_grpc(retry=False) == "UNAVAILABLE"
        assert door.status(_NEIGHBOUR) == 200
        retrying = pool.submit(door.over_grpc, retry=True)
        assert not wait([retrying], _HOLD_SECONDS).done
    assert retrying.result() == "OK"


def test_the_calls_of_one_address_in_a_second(replicas, certificates):
    with running_haproxy(replicas, certificates, CALLER_CALLS_PER_SECOND=_LIMIT) as front:
        door = _Door(front, certificates)
        assert door.over_grpc(retry=False, calls=100 * _LIMIT) == "UNAVAILABLE"
        assert door.status(_NEIGHBOUR) == 200
        assert soon(lambda: door.status(_GREEDY) == 429)
        assert door.over_grpc(retry=True, calls=2 * _LIMIT) == "OK"
