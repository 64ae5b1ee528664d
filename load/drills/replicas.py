"""Two replicas behind HAProxy, under SDK load: one is stopped and brought back, then one killed."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from load.drills.drill import Drill
from load.drills.sdk_load import SdkLoad, WatchedClient
from load.drills.seeded_calls import SeededCalls, digest
from load.harness.balancer import Ports, reserved_ports, running_haproxy
from load.harness.certificates import make_certificates
from load.harness.launch import PATIENCE_SECONDS, Server, running_server
from load.harness.proof import CALLS
from load.harness.watching import soon
from titlebout import Client, Tls

# HAProxy gives a stream to the replica that has fewer, and the load has at most one open. So each
# replica gets one of three.
_HALF_READ_STREAMS = 3


def run(drill: Drill) -> None:
    calls, seconds = SeededCalls(), drill.size(5, 0.5)
    with ExitStack() as stack:
        certificates = make_certificates(Path(stack.enter_context(TemporaryDirectory())))
        ports = [stack.enter_context(reserved_ports()) for _ in range(2)]
        replicas = [_start(place, stack) for place in ports]
        _require_equal_answers(drill, calls, replicas)
        front = stack.enter_context(running_haproxy(ports, certificates))

        def connect() -> WatchedClient:
            return stack.enter_context(WatchedClient(front.address, tls=Tls(ca=certificates.ca)))

        def bring_back(index: int) -> None:
            replicas[index] = _start(ports[index], stack)
            _require_both_serve(drill, calls, replicas)

        load = SdkLoad(calls, [connect()])
        with load.running():
            _require_both_serve(drill, calls, replicas)
            for turn in range(drill.size(4, 1)):
                stopped, killed = turn % 2, 1 - turn % 2
                if turn:
                    bring_back(stopped)
                load.go_on(seconds)
                _stop(drill, replicas[stopped])
                load.go_on(seconds)
                bring_back(stopped)
                with load.half_read(drill, [connect() for _ in range(_HALF_READ_STREAMS)]):
                    load.kill_in_flight(drill, replicas[killed].process.pid)
                load.go_on(seconds)
        load.report(drill)


def _start(ports: Ports, stack: ExitStack) -> Server:
    return stack.enter_context(running_server(*ports.flags(), bouts=True))


def _stop(drill: Drill, replica: Server) -> None:
    replica.process.terminate()
    code = replica.process.wait(PATIENCE_SECONDS)
    drill.require(code == 0, f"a replica stopped by SIGTERM exits with {code}")


def _require_equal_answers(drill: Drill, calls: SeededCalls, replicas: list[Server]) -> None:
    every = [call for kind in calls.by_method.values() for call in kind]
    with Client(replicas[0].address) as first, Client(replicas[1].address) as second:
        equal = sum(digest(c.make(first)) == digest(c.make(second)) == c.answer for c in every)
    drill.require(equal == len(every), f"{equal} of {len(every)} seeded answers are equal on both")


def _require_both_serve(drill: Drill, calls: SeededCalls, replicas: list[Server]) -> None:
    """The load has one connection, so this also shows that calls are balanced one by one."""

    def served() -> list[int]:
        return [round(replica.metric(CALLS, code="OK")) for replica in replicas]

    def gained() -> list[int]:
        return [now - then for now, then in zip(served(), before, strict=True)]

    before, least = served(), 2 * len(calls.by_method)
    both = soon(lambda: min(gained()) >= least)
    drill.require(both, "through HAProxy, the replicas served {} and {} calls".format(*gained()))
