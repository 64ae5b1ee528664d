"""Joins the attempts at watching a game into one stream, in which nothing comes twice."""

from typing import Any

from titlebout._calls.plans import Call
from titlebout._calls.retries import Attempts
from titlebout._errors import TitleBoutError
from titlebout.v1.game_service_pb2 import Game, WatchGameResponse


class Watch:
    """What the caller has been shown. `call` is the next attempt."""

    ENDING = "the game's end"

    def __init__(self, call: Call, attempts: Attempts) -> None:
        self.call = call
        self.attempts = attempts
        self._version = -1
        self._is_over = False

    def news(self, update: WatchGameResponse) -> Game | None:
        game = update.game
        self._is_over = bool(game.ended)
        if game.version <= self._version:
            return None
        self._version = game.version
        self.attempts.succeeded()
        request: Any = self.call.request
        if request.events or request.event_detail or request.events_from_round:
            request.events_from_round = max(request.events_from_round, game.bout.round + 1)
        return game

    def pause_after(self, error: TitleBoutError) -> float | None:
        """How long to wait before the next attempt; None if all has come. Raises to give up."""
        if self._is_over:
            return None
        if (pause := self.attempts.pause_after(error)) is None:
            raise error
        return pause
