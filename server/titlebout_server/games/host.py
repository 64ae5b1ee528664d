"""Puts hosted games together: who may call what, the watchers, and the work between calls."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import time
from typing import Any

from titlebout_engine import Reason, Refusal
from titlebout_server.games.database import PATIENCE_SECONDS, Database, unavailable
from titlebout_server.games.gate import Gate
from titlebout_server.games.rulebooks import Rulebooks
from titlebout_server.games.service import GameService
from titlebout_server.games.store import Store
from titlebout_server.games.watching import Watchers, wake
from titlebout_server.handlers.registry import Handlers
from titlebout_server.scheduling.executor import Executor
from titlebout_server.security.keys import Keys
from titlebout_server.settings import DAY, Settings
from titlebout_server.telemetry.logs import Log
from titlebout_server.telemetry.metrics import Metrics, Series

_POLL_SECONDS = 0.25
_SWEEP_SECONDS = 1


class Host:
    """Making it opens the database, and may raise `StartError`."""

    def __init__(
        self,
        settings: Settings,
        handlers: Handlers,
        executor: Executor,
        keys: Keys | None,
        metrics: Metrics,
        log: Log,
    ) -> None:
        hosting, self._metrics, self._log = settings.hosting, metrics, log
        self._keep_days = hosting.keep_days
        self._database = Database(hosting.games or "", metrics, log)
        self._store = Store(self._database)
        books = Rulebooks(self._store, handlers.defaults, settings.limits.threads)
        self._service = GameService(hosting, self._store, books, handlers.defaults, metrics)
        self._watchers = Watchers(hosting.max_watchers, self._service, executor, metrics)
        self.gate = Gate(hosting, keys, self._store, executor, lambda: self.is_up, log)
        self.methods = self.gate.before(handlers, settings.limits, self._service, self._watchers)
        self.service_name: str = self._service.DESCRIPTOR.full_name
        self._threads = ThreadPoolExecutor(2, "titlebout-upkeep")
        self._tasks: list[asyncio.Task[None]] = []
        self.is_up = False

    def start(self, on_change: Callable[[bool], None]) -> None:
        """`on_change` is told whenever the database goes or comes back."""
        self._on_change = on_change
        self._set_up(True)
        self._tasks += map(asyncio.create_task, (self._poll(), self._sweep()))

    def end_watches(self) -> None:
        """Or each would hold up a stop for the whole grace time."""
        self._watchers.close(Refusal.of(Reason.STOPPING, "", "the server is stopping; call again"))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._threads.shutdown(wait=False)
        self._database.close()

    async def _poll(self) -> None:
        """Asks even without watchers, since its answer is also the database's health."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            waiting = self._watchers.waiting()
            asking = self._aside(self._store.versions, {each.game_id for each in waiting})
            await asyncio.wait([asking], timeout=PATIENCE_SECONDS)
            if asking.done() and not asking.exception():
                wake(waiting, asking.result())
                self._set_up(True)
            else:
                self._set_up(False)
                wake(self._watchers.waiting(), {}, unavailable())
                await asyncio.gather(asking, asyncio.sleep(_SWEEP_SECONDS), return_exceptions=True)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self.gate.forget_the_rested()
            if self.is_up:
                with suppress(Refusal):  # The database has logged it.
                    await self._aside(self._settle)

    def _settle(self) -> None:
        """Games that nobody reads must go on, and end, too."""
        for game in self._store.overdue(time()):
            try:
                self._service.caught_up(game)
            except Exception as error:
                if isinstance(error, Refusal) and error.reason is Reason.DATABASE_DOWN:
                    raise
                self._log.error("game failed", game=game.id, exc_info=True)
        if self._keep_days is not None:
            self._store.delete_ended(time() - self._keep_days * DAY)

    def _aside(self, work: Callable[..., Any], *arguments: object) -> asyncio.Future[Any]:
        return asyncio.wrap_future(self._threads.submit(work, *arguments))

    def _set_up(self, is_up: bool) -> None:
        if is_up != self.is_up:
            self._metrics.add(Series.DATABASE_UP, amount=is_up - self.is_up)
            self._log.info("database", up=is_up)
            self.is_up = is_up
            self._on_change(is_up)
