"""Calls GameService as one player, with no retries, for tests and drills."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from load.harness.launch import Server, running_server
from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.game_service_pb2_grpc import GameServiceStub

_SECONDS = 30
KEY = "a-key-for-the-tests-of-games"
UNLIMITED = ("--max-sign-ins=1000000000", "--max-player-calls=1000000000")


class Player:
    """`player.GetGame(game_id=...)` takes the request's fields. No token makes a new guest."""

    def __init__(self, channel: grpc.Channel, token: str | None = None) -> None:
        self._stub, self.name = GameServiceStub(channel), ""
        if token is None:
            guest = self._stub.SignInGuest(pb.SignInGuestRequest(), timeout=_SECONDS)
            token, self.name = guest.token, guest.player
        self.token = token
        self.metadata = (("authorization", f"Bearer {token}"),)

    @classmethod
    def of_key(cls, channel: grpc.Channel) -> "Player":
        return cls(channel, KEY)

    def __getattr__(self, rpc: str) -> Callable[..., Any]:
        def call(timeout: float = _SECONDS, **fields: Any) -> Any:
            request = getattr(pb, f"{rpc}Request")(**fields)
            reply = getattr(self._stub, rpc)(request, timeout=timeout, metadata=self.metadata)
            return getattr(reply, "game", reply)

        return call

    def against_the_computer(self, **fields: Any) -> Any:
        return self.CreateGame(**{"red_name": "Whitlock", "blue_name": "Karpenko", **fields})

    def against(self, friend: "Player", **fields: Any) -> Any:
        """The game as the friend sees it."""
        game = self.CreateGame(red_name="Whitlock", opponent=pb.OPPONENT_FRIEND, **fields)
        return friend.JoinGame(invitation=game.invitation, blue_name="Karpenko")

    def order(self, game: pb.Game, tactic: Any = "TACTIC_COVER_UP", **fields: Any) -> Any:
        return self.PlayRound(
            **{"game_id": game.id, "round": game.round, "tactic": tactic, **fields}
        )


@contextmanager
def hosting(
    database: str, *flags: str, rates: tuple[str, ...] = UNLIMITED
) -> Iterator[tuple[Server, grpc.Channel]]:
    """A server with games, guests and one API key."""
    flags = "--games", database, "--guests", *rates, *flags
    with (
        running_server(*flags, bouts=True, env={"TITLEBOUT_API_KEYS": KEY}) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        server.headers = {"x-api-key": KEY}
        yield server, channel
