"""One address meets each of HAProxy's limits for a caller, and another is served meanwhile."""

import ssl
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection

from load.drills.drill import Drill
from load.drills.programs.balancer import Ports, running_haproxy
from load.drills.programs.running import soon
from load.harness.certificates import Certificates
from load.harness.launch import PATIENCE_SECONDS
from load.harness.wire import path_of
from titlebout import Client, TitleBoutError, Tls

_LIMIT = 5
_GREEDY, _NEIGHBOUR = "127.0.0.1", "127.0.0.2"
_NO_CONNECTION = 0
_HOLD_SECONDS = 0.3


class _Door:
    def __init__(self, front: Ports, certificates: Certificates) -> None:
        self._front, self._certificates = front, certificates

    def begin_call(self, source: str) -> HTTPSConnection:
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

    def status(self, source: str) -> int:
        try:
            with closing(self.begin_call(source)) as connection:
                connection.send(b"{}")
                return connection.getresponse().status
        except (ssl.SSLError, ConnectionError):
            return _NO_CONNECTION

    def over_grpc(self, retry: bool, calls: int = 1) -> str:
        tls = Tls(ca=self._certificates.ca)
        with Client(self._front.address, tls=tls, retry=retry, timeout=PATIENCE_SECONDS) as client:
            try:
                for _ in range(calls):
                    client.knockdown(kd1=3)
            except TitleBoutError as error:
                return error.code
        return "OK"


def try_caller_limits(
    drill: Drill, program: str, replicas: Sequence[Ports], certificates: Certificates
) -> None:
    trials: dict[str, Callable[[_Door], tuple[bool, str]]] = {
        "CALLER_CONNECTIONS": lambda door: _hold_calls(door, _NO_CONNECTION),
        "CALLER_CALLS_AT_ONCE": lambda door: _hold_calls(door, 429),
        "CALLER_CALLS_PER_SECOND": _hurry,
    }
    for name, trial in trials.items():
        with running_haproxy(program, replicas, certificates, **{name: _LIMIT}) as front:
            holds, seen = trial(_Door(front, certificates))
        drill.require(holds, f"{name}={_LIMIT}: {seen}")


def _hold_calls(door: _Door, refusal: int) -> tuple[bool, str]:
    with ThreadPoolExecutor(1) as pool, ExitStack() as held:
        for _ in range(_LIMIT - 1):
            held.enter_context(closing(door.begin_call(_GREEDY)))
        has_room = soon(lambda: door.status(_GREEDY) == 200)

        def is_filled() -> bool:
            # The last place may still be taken by the call before, and then this one is refused.
            with suppress(ssl.SSLError, ConnectionError):
                last = held.enter_context(closing(door.begin_call(_GREEDY)))
                last.sock.settimeout(_HOLD_SECONDS)
                try:
                    last.sock.recv(1)
                except TimeoutError:
                    return True
            return False

        is_full = soon(is_filled) and door.status(_GREEDY) == refusal
        code, other = door.over_grpc(retry=False), door.status(_NEIGHBOUR)
        retrying = pool.submit(door.over_grpc, retry=True)
        has_waited = not wait([retrying], _HOLD_SECONDS).done
    outcome = code, other, retrying.result()
    seen = "gRPC gets {}, another address {}, and the SDK {} once there is room".format(*outcome)
    return has_room and is_full and has_waited and outcome == ("UNAVAILABLE", 200, "OK"), seen


def _hurry(door: _Door) -> tuple[bool, str]:
    code, other = door.over_grpc(retry=False, calls=100 * _LIMIT), door.status(_NEIGHBOUR)
    is_full = soon(lambda: door.status(_GREEDY) == 429)
    outcome = code, other, door.over_grpc(retry=True, calls=2 * _LIMIT)
    seen = "gRPC gets {}, another address {}, and the SDK {} by retrying".format(*outcome)
    return is_full and outcome == ("UNAVAILABLE", 200, "OK"), seen
