"""Guests who play hosted games against the computer. Only Locust imports this file."""

import time
from typing import Any

import grpc
from locust import User, task

from load.harness.players import Player
from load.harness.wire import connect
from load.locust import locustfile


class Guest(User):
    def on_start(self) -> None:
        self.channel = connect(str(self.host))
        self.me = Player(self.channel)

    def on_stop(self) -> None:
        self.channel.close()

    @task
    def play(self) -> None:
        game = self.timed("CreateGame", self.me.against_the_computer)
        while game and (number := game.round):
            game = self.timed(
                "PlayRound", self.me.order, game, event_detail="EVENT_DETAIL_HIGHLIGHTS"
            )
            if game and (game.bout.round != number or not game.bout.events):
                locustfile.Caller.tally.failures["PlayRound: a wrong answer"] += 1

    def timed(self, method: str, call: Any, *arguments: Any, **fields: Any) -> Any:
        started, game, failure = time.perf_counter(), None, None
        try:
            game = call(*arguments, **fields)
        except grpc.RpcError as error:
            failure = f"{error.code().name}: {error.details()}"
        locustfile.record(self, method, time.perf_counter() - started, 1, failure)
        return game
