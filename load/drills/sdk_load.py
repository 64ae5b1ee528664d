"""Keeps SDK clients busy with seeded calls while their servers are stopped and killed."""

import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, cycle
from typing import Any

import grpc

from load.drills.drill import Drill
from load.drills.seeded_calls import SeededCalls, contents, digest, long_stream
from load.harness.watching import soon
from titlebout import Client, TitleBoutError

# Leaves some of the machine to the servers.
_PAUSE_SECONDS = 0.1
_STUCK_SECONDS = 0.5


class WatchedClient(Client):
    """The SDK's client, with a record of the failures that it keeps from its caller."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.met: list[str] = []

    def _error(self, failure: grpc.RpcError) -> TitleBoutError:
        self.met.append(failure.code().name)
        return super()._error(failure)


class SdkLoad:
    def __init__(self, calls: SeededCalls, clients: Sequence[WatchedClient]) -> None:
        self.answered: list[str] = []
        self._calls, self._clients = calls, clients
        self._failures: list[str] = []
        self._began: dict[int, float] = {}
        self._ending = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        callers = [
            threading.Thread(target=self._keep_calling, args=(client, method))
            for client in self._clients
            for method in self._calls.by_method
        ]
        for caller in callers:
            caller.start()
        try:
            yield
        finally:
            self._ending.set()
            for caller in callers:
                caller.join()

    def go_on(self, seconds: float) -> None:
        """Waits this long, and until a call of every kind has been answered meanwhile."""
        before = len(self.answered)
        time.sleep(seconds)
        if not soon(lambda: set(self.answered[before:]) == set(self._calls.by_method)):
            self._failures.append("some kinds of call got no answer")

    def kill_in_flight(self, drill: Drill, pid: int) -> float:
        """Freezes a process until calls have piled up in it, kills it, and says when."""

        def stuck() -> int:
            now = time.monotonic()
            return sum(now - max(at, frozen) > _STUCK_SECONDS for at in self._began.copy().values())

        os.kill(pid, signal.SIGSTOP)
        frozen = time.monotonic()
        try:
            soon(stuck)
            in_flight = stuck()
        finally:
            os.kill(pid, signal.SIGKILL)
        drill.require(in_flight > 0, f"{in_flight} calls were held up when the kill came")
        return time.monotonic()

    @contextmanager
    def half_read(self, drill: Drill, readers: Sequence[WatchedClient]) -> Iterator[None]:
        """Begins a long stream on each reader. The block must break at least one of them."""
        streams = [iter(contents(long_stream(reader))) for reader in readers]
        # The start, and the first bouts.
        openings = [[next(stream), next(stream)] for stream in streams]
        yield
        right = sum(
            digest(chain(opening, stream)) == self._calls.long_stream_answer
            for opening, stream in zip(openings, streams, strict=True)
        )
        broken = [reader.met[0] for reader in readers if reader.met]
        drill.require(
            right == len(readers) and bool(broken),
            f"{right} of {len(readers)} half-read streams came whole; resumed after {broken}",
        )

    def report(self, drill: Drill) -> None:
        answered = ", ".join(f"{n} {method}" for method, n in Counter(self.answered).items())
        met = Counter(code for client in self._clients for code in client.met)
        drill.note(f"answered as worked out beforehand: {answered}")
        drill.note(f"the SDK met and hid: {', '.join(f'{n} {code}' for code, n in met.items())}")
        failed = f"{len(self._failures)} calls failed or were answered wrongly"
        drill.require(not self._failures, "; ".join([failed, *self._failures[:3]]))

    def _keep_calling(self, client: Client, method: str) -> None:
        calls, caller = cycle(self._calls.by_method[method]), threading.get_ident()
        while not self._ending.wait(_PAUSE_SECONDS):
            call = next(calls)
            self._began[caller] = time.monotonic()
            try:
                if digest(call.make(client)) == call.answer:
                    self.answered.append(method)
                else:
                    self._failures.append(f"{method}: a wrong answer")
            except Exception as error:
                self._failures.append(f"{method}: {error!r}")
            del self._began[caller]
