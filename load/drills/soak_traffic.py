"""The soak's callers, and their record of what they sent.

A call that is given up before the server has it is never counted. So a stream is given up only
after its first reply, and a unary call only once the server shows it as running.
"""

import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, cycle, islice, product

from load.harness.callers import Caller, ConnectJson, Grpc, GrpcWeb, Refused
from load.harness.examples import ENDLESS_MATCHUP, ENDLESS_TOURNAMENT, Example, Examples
from load.harness.launch import Server
from load.harness.proof import CALLS, require
from load.harness.relay import Relay
from load.harness.watching import RUNNING, soon
from load.harness.wire import connect

# A server cannot always tell a deadline from a cancel, since the caller's clock ends the call.
GIVEN_UP_CODES = ("CANCELLED", "DEADLINE_EXCEEDED")
GIVEN_UP = " or ".join(GIVEN_UP_CODES)

_ENDINGS = ("cancel", "dropped connection")
# Ample for a call to reach its handler on a busy machine.
_DEADLINE_SECONDS = 3
_PAUSE_SECONDS = 0.002
_BESIDE_AN_ENDLESS_CALL = 2
_MATCHUP_BOUTS = 10_000
_HALF_A_REQUEST = (
    b"POST /titlebout.v1.AdjudicationService/Resolve HTTP/1.1\r\nhost: soak\r\n"
    b"content-type: application/json\r\ncontent-length: 100\r\n\r\n{"
)


class Record:
    def __init__(self) -> None:
        self.calls = Counter[tuple[str, str]]()
        self.units = Counter[str]()
        self.transports = Counter[str]()
        self.endings = Counter[str]()
        self.wrong: list[str] = []
        self._lock = threading.Lock()

    def enter(self, example: Example, caller: Caller, code: str, complaint: str = "") -> None:
        with self._lock:
            self.calls[example.method.name, code] += 1
            self.units += example.units
            self.transports[caller.name] += 1
            if complaint:
                self.wrong.append(f"{example.method.name} over {caller.name}: {complaint}")


class Traffic:
    """Each public method is one round of a kind of traffic, for a thread to repeat."""

    def __init__(self, server: Server, callers: Sequence[Caller], seeds: range) -> None:
        self.record = Record()
        self._server = server
        self._callers = callers
        examples = Examples()
        self.methods = list(examples.methods)
        self._quick = [
            *(example for seed in seeds for example in examples.checks(seed)),
            *(example for seed in seeds for example in examples.single_bouts(seed)),
            *examples.bad_checks(),
        ]
        self._simulations = [
            *(example for seed in seeds for example in examples.simulations(seed, _MATCHUP_BOUTS)),
            *examples.careers(seeds[0]),
            *examples.bad_simulations(),
        ]
        # Long calls are left out, since they would show among the running simulations.
        self._empty = [examples.unanswered(example.method.name) for example in self._quick]
        self._endless = [
            examples.unanswered("SimulateMatchup", **ENDLESS_MATCHUP, threads=1),
            examples.unanswered("RunTournament", tournament=ENDLESS_TOURNAMENT, threads=1),
        ]

    def quick_calls(self, chance: random.Random) -> Iterator[None]:
        for example in chance.sample(self._quick, len(self._quick)):
            self._send(example, chance.choice(self._callers))
            time.sleep(_PAUSE_SECONDS)
            yield

    def long_calls(self, chance: random.Random) -> Iterator[None]:
        """Every way to give up a call, with whole simulations and cancelled streams beside it."""
        unsent = iter(chance.sample(self._simulations, len(self._simulations)))
        simulations = chain(unsent, cycle(self._simulations))
        for ending, endless, caller in product(_ENDINGS, self._endless, self._callers):
            self._wait_until_all_have_ended()
            with self._given_up(endless, caller, ending):
                for example in islice(simulations, _BESIDE_AN_ENDLESS_CALL):
                    self._send(example, chance.choice(self._callers))
                with self._given_up(self._endless[-1], caller, "cancel"):
                    pass
            yield
        for example in unsent:
            self._send(example, chance.choice(self._callers))
            yield
        self._run_out_of_time(chance)
        yield

    def broken_requests(self, chance: random.Random) -> Iterator[None]:
        """Only those that reach a handler are counted."""
        for address in (self._server.address, self._server.http_address):
            host, port = address.rsplit(":", 1)
            for sent in (b"", _HALF_A_REQUEST, chance.randbytes(200)):
                with socket.create_connection((host, int(port))) as connection:
                    connection.sendall(sent)
        example, caller = chance.choice(self._empty), chance.choice(self._callers)
        try:
            answer = repr(list(caller.start(example.method, b"\xff")))
        except Refused as refused:
            answer = refused.reason
        complaint = "" if answer == "MALFORMED_REQUEST" else f"broken bytes got {answer}"
        self.record.enter(example, caller, "INVALID_ARGUMENT", complaint)
        time.sleep(100 * _PAUSE_SECONDS)
        yield

    def _send(self, example: Example, caller: Caller) -> None:
        answer = example.send(caller)
        complaint = "" if example.is_answered_by(caller, answer) else f"got {answer!r:.200}"
        self.record.enter(example, caller, example.code, complaint)

    def _run_out_of_time(self, chance: random.Random) -> None:
        """All at once, so that some are running at their deadline and the others waiting."""
        pairs = list(product(self._endless, self._callers))
        chance.shuffle(pairs)
        calls = [
            by.start(example.method, example.body(by), _DEADLINE_SECONDS) for example, by in pairs
        ]
        for (example, caller), call in zip(pairs, calls, strict=True):
            self.record.enter(example, caller, GIVEN_UP, _unless_out_of_time(call))
            self.record.endings["deadline"] += 1

    @contextmanager
    def _given_up(self, example: Example, caller: Caller, ending: str) -> Iterator[None]:
        with ExitStack() as cleanup:
            cut = None
            if ending == "dropped connection":
                caller, cut = self._relayed(caller, cleanup)
            call = example.start(caller)
            if example.method.streams:
                next(call)
            else:
                self._wait_until_running()
            yield
            if cut:
                cut()
            call.cancel()
        self.record.enter(example, caller, GIVEN_UP)
        self.record.endings[ending] += 1

    def _relayed(self, caller: Caller, cleanup: ExitStack) -> tuple[Caller, Callable[[], None]]:
        if isinstance(caller, ConnectJson | GrpcWeb):
            relay = cleanup.enter_context(Relay(self._server.http_address))
            return type(caller)(relay.address), relay.cut
        relay = cleanup.enter_context(Relay(self._server.address))
        return Grpc(cleanup.enter_context(connect(relay.address))), relay.cut

    def _wait_until_all_have_ended(self) -> None:
        def given_up() -> float:
            return sum(self._server.metric(CALLS, code=code) for code in GIVEN_UP_CODES)

        due = self.record.endings.total()
        require(soon(lambda: given_up() >= due), f"Of {due} calls given up, some go on")

    def _wait_until_running(self) -> None:
        """Only one thread makes long calls, so one that the server shows is its own."""
        require(soon(lambda: self._server.metric(RUNNING) == 1), "A simulation never ran")


def _unless_out_of_time(call: Iterator[bytes]) -> str:
    try:
        for _ in call:
            pass
    except Refused as refused:
        return "" if refused.code == "DEADLINE_EXCEEDED" else f"a deadline gave {refused}"
    return "an endless call ended"
