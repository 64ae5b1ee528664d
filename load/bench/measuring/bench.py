"""What the groups of one run share: its size and one server."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property

import grpc

from load.harness.launch import Server, running_server
from load.harness.wire import connect
from titlebout_server.handlers.registry import Handlers

SMOKE_DIVISOR = 5


@dataclass
class Bench:
    pairs: int
    smoke: bool
    cleanup: ExitStack
    bouts: bool = False

    def scaled(self, count: int) -> int:
        """How much of a full run's work to do."""
        return max(1, count // SMOKE_DIVISOR) if self.smoke else count

    @cached_property
    def server(self) -> Server:
        return self.cleanup.enter_context(running_server(bouts=self.bouts))

    @cached_property
    def channel(self) -> grpc.Channel:
        return self.cleanup.enter_context(connect(self.server.address))

    @cached_property
    def handlers(self) -> Handlers:
        """Works out in this process what the server should answer."""
        return Handlers()
