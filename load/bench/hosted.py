"""Hosted games: a round against a stateless one, a full database, and the computer's levels."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import TemporaryDirectory
from typing import Any

import grpc

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.players import Player, hosting
from load.harness.proof import require
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.game_service_pb2 import LEVEL_EASY, LEVEL_HARD
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER

CALLERS = 8
GAMES_A_RUN = 24


def rows(bench: Bench) -> Iterator[Row]:
    with TemporaryDirectory() as folder, hosting(f"{folder}/few.db") as (_, channel):
        yield _rounds(bench, channel)
        yield from _levels(bench, channel)
        yield from _reads(bench, folder)


def _rounds(bench: Bench, channel: grpc.Channel) -> Row:
    """Whole games against the computer, with each round's events. Making them is not timed."""
    me, key, games = Player(channel), Player.of_key(channel), bench.scaled(GAMES_A_RUN)
    simulate = BoutServiceStub(channel).SimulateBout

    def hosted(game: Any) -> int:
        while game.round:
            game = me.order(game, events=True)
            require(bool(game.bout.events), "a hosted round has no events")
        return int(game.bout.round)

    def stateless(game: Any) -> int:
        bout = game.bout
        while not bout.finished:
            order: Any = {"round": bout.round + 1, "red_tactic": "TACTIC_COVER_UP"}
            order["seed"] = hash((game.id, bout.round)) % 2**63
            request = SimulateBoutRequest(resume=bout.setup, orders=[order])
            request.events_from_round = bout.round + 1
            bout = simulate(request, metadata=key.metadata).bout
            require(bool(bout.events), "a stateless round has no events")
        return int(bout.round)

    def side(name: str, play: Callable[[Any], int]) -> Side:
        def run(turn: int) -> float:
            made = [me.against_the_computer() for _ in range(games)]
            with ThreadPoolExecutor(CALLERS) as callers:
                started = time.perf_counter()
                return sum(callers.map(play, made)) / (time.perf_counter() - started)

        return Side(name, "calls", run)

    ours, other = side("PlayRound", hosted), side("SimulateBout", stateless)
    return compare("PlayRound on SQLite", ours, other, 0.4, bench.pairs)


def _levels(bench: Bench, channel: grpc.Channel) -> Iterator[Row]:
    """Mirror bouts, in which red orders as the normal level does."""
    me, seconds = Player(channel), []

    def reds_score(level: int, number: int) -> float:
        name = f"row:{2 + number % 16}"
        game = me.CreateGame(red_name=name, blue_name=name, level=level)
        while game.round:
            started = time.perf_counter()
            game = me.order(game, TACTIC_COMPUTER)
            if level == LEVEL_HARD:
                seconds.append(time.perf_counter() - started)
        return {1: 100, 2: 0}.get(game.winner, 50)

    for name, level in (("Normal against easy", LEVEL_EASY), ("Hard against normal", LEVEL_HARD)):
        games = 1 if bench.smoke else 16 * bench.pairs
        score = sum(reds_score(level, number) for number in range(games)) / games
        detail = f"{games:,} games, so chance moves it by about {50 / games**0.5:.1f}"
        yield Row(name, [score if level == LEVEL_EASY else 100 - score], "", 53, detail=detail)
    yield Row("A round at the hard level", seconds, " s", under=0.2)


def _reads(bench: Bench, folder: str) -> Iterator[Row]:
    with hosting(f"{folder}/small.db") as (_, small), hosting(f"{folder}/large.db") as (_, large):
        few = _filled(small, f"{folder}/small.db", 1_000)
        many = _filled(large, f"{folder}/large.db", 5_000 if bench.smoke else 1_000_000)
        for name in few:
            ours, other = (
                Side("a million", "calls", many[name]),
                Side("a thousand", "calls", few[name]),
            )
            yield compare(f"{name}, a million games", ours, other, 0.5, bench.pairs)


def _filled(channel: grpc.Channel, file: str, games: int) -> dict[str, Callable[[int], float]]:
    """Copies of one finished game, of which a tenth are the caller's."""
    me, key = Player(channel), Player.of_key(channel)
    me.PlayRound(game_id=me.order(me.against_the_computer()).id, retire=True)
    with closing(sqlite3.connect(file)) as database, database:
        names = [column[1] for column in database.execute("PRAGMA table_info(titlebout_games)")]
        own = {"number": "n", "place": "n", "id": "printf('%032x', n)"}
        own["red_player"] = "iif(n % 10, 'player ' || n % 9973, red_player)"
        database.execute(
            f"WITH RECURSIVE c(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM c WHERE n < {games}) "
            f"INSERT INTO titlebout_games SELECT {', '.join(own.get(n, n) for n in names)} "
            "FROM c, (SELECT * FROM titlebout_games WHERE number = 1)"
        )

    def timed(call: Callable[[int], Any]) -> Callable[[int], float]:
        def run(turn: int) -> float:
            started = time.perf_counter()
            for number in range(1, 11):
                require(
                    call((turn * 7_919 + number * 104_729) % (games // 20) * 10 + 10), "no game"
                )
            return 10 / (time.perf_counter() - started)

        return run

    return {
        "GetGame": timed(lambda n: me.GetGame(game_id=f"{n:032x}").ended),
        "A player's list": timed(lambda n: me.ListGames().games),
        "A key's list": timed(lambda n: key.ListGames(page_token=f"after-{n}").games),
    }
