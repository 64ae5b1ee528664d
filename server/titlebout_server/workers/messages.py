"""What a supervisor and a worker tell each other."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from titlebout_server.keys import Keys
from titlebout_server.settings import Settings
from titlebout_server.tls import Tls


class Orders(NamedTuple):
    """Pickled to a worker's standard input, which unlike its arguments nobody else can read."""

    number: int
    settings: Settings
    keys: Keys | None
    tls: Tls | None
    ledger_descriptor: int
    channel_descriptor: int


class News(StrEnum):
    # From a worker.
    LISTENING = auto()
    BOUTS_READY = auto()
    CANNOT_START = auto()
    # From the supervisor.
    KERNEL_COMPILED = auto()

    def line(self, detail: str = "") -> bytes:
        return f"{json.dumps([self, detail])}\n".encode()


def read_news(line: bytes) -> tuple[News, str]:
    news, detail = json.loads(line)
    return News(news), detail
