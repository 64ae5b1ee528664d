"""Tells a worker that hangs from one that is only slow."""

import asyncio
from collections.abc import Callable

from titlebout_server.process.workers.messages import HEARTBEAT_SECONDS

_BEATS_UNTIL_SILENT = 3
_BEATS_UNTIL_HUNG = 15
# Many workers that start together on few cores take long.
_BEATS_TO_START = 120


class Pulse:
    """Counts missed beats rather than time, so a pause of the whole machine is one miss."""

    def __init__(self) -> None:
        self._missed, self._allowed = 0, _BEATS_TO_START

    @property
    def is_silent(self) -> bool:
        return self._missed > _BEATS_UNTIL_SILENT

    def beat(self) -> None:
        self._missed, self._allowed = 0, _BEATS_UNTIL_HUNG

    async def watch(self, on_hang: Callable[[], object]) -> None:
        while self._missed <= self._allowed:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._missed += 1
        on_hang()
