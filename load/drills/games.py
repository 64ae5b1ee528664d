"""Hosted games under kills, races between replicas, a cheat, and idle watchers."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

import grpc

from load.drills.drill import Drill
from load.harness.players import Player, hosting
from load.harness.postgres import running_postgres
from load.harness.watching import megabytes
from titlebout.v1.adjudication_pb2 import ResolveRequest
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.ring_pb2 import TACTIC_INSIDE, TACTIC_KNOCKOUT, TACTIC_OUTSIDE

_TACTICS = TACTIC_INSIDE, TACTIC_OUTSIDE, TACTIC_KNOCKOUT
_PLAYERS, _WATCHES_A_PLAYER = 6, 25


def run(drill: Drill) -> None:
    with TemporaryDirectory() as folder, running_postgres() as postgres:
        _kills(drill, "SQLite", f"{folder}/games.db")
        _kills(drill, "PostgreSQL", postgres.new_database())
        _races(drill, postgres.new_database())
        _watchers(drill, f"{folder}/games.db")


def _kills(drill: Drill, name: str, database: str) -> None:
    tokens: list[str | None] = [None] * _PLAYERS
    # Each player's games, with the rounds that were acknowledged, and the order that was not.
    acknowledged: list[dict[str, list[Any]]] = [{} for _ in tokens]
    unanswered: dict[int, tuple[Any, Any]] = {}

    def play(number: int, me: Player) -> None:
        with suppress(grpc.RpcError):
            for _ in range(1_000):
                game = me.against_the_computer()
                while game.round:
                    unanswered[number] = game, (tactic := random.choice(_TACTICS))
                    game = me.order(game, tactic)
                    acknowledged[number][game.id] = list(game.bout.setup.orders)

    kills, wrong = drill.size(10, 1), 0
    for life in range(kills + 1):
        with hosting(database) as (server, channel), ThreadPoolExecutor(_PLAYERS) as pool:
            players = [Player(channel, token) for token in tokens]
            tokens = [each.token for each in players]
            for number, me in enumerate(players):
                if number in unanswered:  # It may have counted or not. Sent again, it counts once.
                    game, tactic = unanswered[number]
                    orders = list(me.order(game, tactic).bout.setup.orders)
                    wrong += orders[:-1] != list(game.bout.setup.orders)
                    acknowledged[number][game.id] = orders
                for game_id, orders in acknowledged[number].items():
                    wrong += list(me.GetGame(game_id=game_id).bout.setup.orders) != orders
            if life < kills:
                pool.map(play, count(), players)
                time.sleep(random.uniform(0.5, 1.5))
                server.process.kill()
    total = sum(len(orders) for games in acknowledged for orders in games.values())
    claim = f"{name}, {kills} kills: {wrong} of {total:,} orders were lost or counted twice"
    drill.require(total > 0 and not wrong, claim)


def _counts(player: Player, game: Any, tactic: Any) -> bool:
    try:
        return bool(player.order(game, tactic))
    except grpc.RpcError as error:
        if error.code() is not grpc.StatusCode.FAILED_PRECONDITION:
            raise
        return False


def _races(drill: Drill, database: str) -> None:
    races, clean, delays = drill.size(100, 3), 0, []
    with hosting(database) as (_, one), hosting(database) as (_, two), ThreadPoolExecutor() as pool:
        red, blue = Player(one), Player(two)
        there = Player(two, red.token)
        for _ in range(races):
            game = red.against(blue)
            watches = [each.WatchGame(game_id=game.id) for each in (red, there)]
            list(map(next, watches))
            began = time.perf_counter()
            counted = list(pool.map(_counts, (red, there), [game] * 2, _TACTICS))
            seen = {next(each).game.red.tactic for each in watches}
            delays.append(time.perf_counter() - began)
            clean += sum(counted) == 1 and seen == {_TACTICS[counted.index(True)]}
            for each in watches:
                each.cancel()
        drill.require(clean == races, f"exactly one order counted in {clean} of {races} races")
        drill.aim(max(delays) < 1, f"watchers on both replicas saw it within {max(delays):.2f} s")
        tries = []
        for _ in range(drill.size(50, 2)):
            game = red.against_the_computer()
            while game.round:
                before, game = game, red.order(game, _TACTICS[0])
                tries += [_counts(there, before, tactic) for tactic in _TACTICS[1:]]
        drill.require(not any(tries), f"{sum(tries)} of {len(tries):,} rewinds were accepted")


def _watchers(drill: Drill, database: str) -> None:
    """Two servers take turns at the checks, so that the machine's noise cancels."""
    number, request = drill.size(1_000, 50), ResolveRequest(check={"cut": {}})  # type: ignore[arg-type]

    def rate(channel: grpc.Channel) -> float:
        resolve, key = AdjudicationServiceStub(channel).Resolve, Player.of_key(channel).metadata
        began = time.perf_counter()
        for _ in range(drill.size(30, 1)):
            for sent in [resolve.future(request, metadata=key) for _ in range(50)]:
                sent.result()
        return 1 / (time.perf_counter() - began)

    with hosting(database) as (server, watched), hosting(database) as (_, plain):
        Player(watched).against_the_computer()
        before, watches = megabytes(server), []
        options = [("grpc.use_local_subchannel_pool", 1)]
        channels = [grpc.insecure_channel(server.address, options) for _ in range(number)]
        for index, channel in enumerate(channels):
            if not index % _WATCHES_A_PLAYER:
                me = Player(plain)
            watches.append(
                Player(channel, me.token).WatchGame(600, game_id=me.against_the_computer().id)
            )
            next(watches[-1])
        more = megabytes(server) - before
        ratio = statistics.median(rate(watched) / rate(plain) for _ in range(drill.size(9, 1)))
        idle = server.metric("titlebout_game_watchers")
        for channel in channels:
            channel.close()
    drill.require(idle == number, f"{idle:,.0f} watchers waited, each on its own connection")
    drill.aim(more < 100, f"they took {more:.0f} MB")
    drill.aim(ratio >= 0.8, f"checks ran at {ratio:.2f} times their rate without them")
