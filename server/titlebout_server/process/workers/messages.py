"""What a supervisor and a worker tell each other."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from titlebout_server.security.keys import Keys
from titlebout_server.security.tls import Tls
from titlebout_server.settings import Settings

LONGEST_NOTICE = 2**24
HEARTBEAT_SECONDS = 1.0


class Assignment(NamedTuple):
    """Pickled to a worker's standard input, which unlike its arguments nobody else can read."""

    number: int
    settings: Settings
    keys: Keys | None
    tls: Tls | None
    counters_descriptor: int
    channel_descriptor: int


class Notice(StrEnum):
    # From a worker.
    LISTENING = auto()
    BOUTS_READY = auto()
    CANNOT_START = auto()
    HEARTBEAT = auto()
    # From the supervisor, with the kernel's code if it is not in the cache.
    KERNEL_COMPILED = auto()

    def line(self, detail: str = "") -> bytes:
        return f"{json.dumps([self, detail])}\n".encode()


def read_notice(line: bytes) -> tuple[Notice, str]:
    notice, detail = json.loads(line)
    return Notice(notice), detail
