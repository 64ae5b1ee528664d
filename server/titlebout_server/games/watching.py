"""WatchGame. One query for all the watchers finds each change, whichever replica made it."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager

from titlebout.v1 import game_service_pb2 as pb
from titlebout_engine import Refusal
from titlebout_server.games.service import GameService
from titlebout_server.scheduling.admission import Limit
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane, Needs, rpc
from titlebout_server.telemetry.metrics import Metrics, Series

_FOR_ONE_PLAYER = Limit("max_watchers_per_player", 32)


class Watcher:
    def __init__(self, game_id: str, version: int) -> None:
        self.game_id, self.version = game_id, version
        # With a refusal, if its stream must end.
        self.woken = asyncio.Future[Refusal | None]()


class Watchers:
    def __init__(self, most: int, games: GameService, executor: Executor, metrics: Metrics) -> None:
        self._limit = Limit("max_watchers", most)
        self._games, self._executor, self._metrics = games, executor, metrics
        self._waiting, self._by_player, self._count = set[Watcher](), Counter[str | None](), 0
        self._closing: Refusal | None = None

    @rpc(Lane.GAMES, waits_idle=True)
    async def WatchGame(
        self, request: pb.WatchGameRequest, player: str | None
    ) -> AsyncGenerator[bytes, None]:
        with self._counted(player):
            while True:
                game = await self._executor.run(
                    Needs(Lane.GAMES), lambda _: self._games.game(request, player)
                )
                yield pb.WatchGameResponse(game=game).SerializeToString()
                if game.ended:
                    return
                if request.events or request.event_detail or request.events_from_round:
                    request.events_from_round = max(request.events_from_round, game.bout.round + 1)
                watcher = Watcher(game.id, game.version)
                del game  # A thousand idle watchers would keep a thousand bouts.
                await self._woken(watcher)

    def waiting(self) -> list[Watcher]:
        return list(self._waiting)

    def close(self, why: Refusal) -> None:
        self._closing = why
        wake(self.waiting(), {}, why)

    async def _woken(self, watcher: Watcher) -> None:
        self._waiting.add(watcher)
        try:
            if refusal := self._closing or await watcher.woken:
                raise Refusal(refusal.faults)
        finally:
            self._waiting.remove(watcher)

    @contextmanager
    def _counted(self, player: str | None) -> Iterator[None]:
        if self._count >= self._limit.allowed:
            raise self._limit.reached()
        if player and self._by_player[player] >= _FOR_ONE_PLAYER.allowed:
            raise _FOR_ONE_PLAYER.reached()
        self._add(player, 1)
        try:
            yield
        finally:
            self._add(player, -1)

    def _add(self, player: str | None, change: int) -> None:
        self._metrics.add(Series.GAME_WATCHERS, amount=change)
        self._count += change
        self._by_player[player] += change
        if not self._by_player[player]:
            del self._by_player[player]


def wake(watchers: list[Watcher], versions: Mapping[str, int], end: Refusal | None = None) -> None:
    """Those whose game has gone on, or is not among the versions."""
    for each in watchers:
        if versions.get(each.game_id) != each.version and not each.woken.done():
            each.woken.set_result(end)
