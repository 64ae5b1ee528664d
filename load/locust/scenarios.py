"""The scenarios, with every answer worked out beforehand in this process."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from google.protobuf.message import Message

from load.harness.games import AGAINST_COMPUTER, Games
from load.harness.proof import BOUTS, CHECKS, LOOKUPS
from load.harness.workload import BATCH_SIZE, LOOKUP_SIZE, Workload, look_ups
from load.locust.scenario import Exchange, Scenario
from titlebout.v1.adjudication_pb2 import ResolveBatchRequest, ResolveRequest
from titlebout.v1.bout_service_pb2 import AdviseRequest, SimulateBoutRequest, SimulateMatchupRequest
from titlebout.v1.bouts_pb2 import SIDE_RED
from titlebout_server.handlers.registry import Handlers

SINGLE_CHECKS = 10_000
BATCHES = 20
CHECKS_A_STREAM = 100
GAMES = 40
ODDS_BOUTS = 1_000
ROUNDS_BETWEEN_ODDS = 3
ROUNDS_BETWEEN_ADVICE = 8
HOSTED = Scenario(
    "Hosted games", 8, [], "titlebout_game_changes_total", "hosted.py", ("CreateGame", "PlayRound")
)


def scenarios() -> Iterator[Scenario]:
    workload, handlers = Workload(seed=6), Handlers()

    def alone(method: str, request: Message, units: int) -> list[Exchange]:
        return [Exchange(method, request, handlers.call(method, request), units)]

    checks = workload.checks(SINGLE_CHECKS)
    singles = [alone("Resolve", ResolveRequest(check=check), 1) for check in checks]
    yield Scenario("Resolve", 8, singles, CHECKS)
    runs = [ResolveBatchRequest(checks=workload.checks(CHECKS_A_STREAM)) for _ in range(BATCHES)]
    streams = [
        [Exchange("ResolveStream", run, handlers.call("ResolveBatch", run), CHECKS_A_STREAM)]
        for run in runs
    ]
    yield Scenario("ResolveStream", 8, streams, CHECKS)
    batches = [alone("ResolveBatch", workload.batch(), BATCH_SIZE) for _ in range(BATCHES)]
    yield Scenario("ResolveBatch", 2, batches, CHECKS)
    looked_up = [[Exchange("LookUp", *each, LOOKUP_SIZE)] for each in look_ups(workload, handlers)]
    yield Scenario("LookUp", 2, looked_up, LOOKUPS)
    games, turns = Games(handlers, seed=6), count(1)
    yield Scenario("Players", 8, [[*_game(games, handlers, turns)] for _ in range(GAMES)], BOUTS)


def _game(games: Games, handlers: Handlers, turns: Iterator[int]) -> Iterator[Exchange]:
    """Against the computer, round by round, and now and then with the odds or advice."""
    request: Any = SimulateBoutRequest(**games.pairing(), options=AGAINST_COMPUTER, through_round=0)
    while True:
        reply = handlers.call("SimulateBout", request)
        yield Exchange("SimulateBout", request, reply, 1)
        if reply.bout.finished:
            return
        turn = next(turns)
        asked = {"resume": reply.bout.setup, "bouts": ODDS_BOUTS, "seed": turn}
        if turn % ROUNDS_BETWEEN_ODDS == 0:
            request = SimulateMatchupRequest(**asked)
            odds = handlers.call("SimulateMatchup", request)
            yield Exchange("SimulateMatchup", request, odds, ODDS_BOUTS)
        if turn % ROUNDS_BETWEEN_ADVICE == 0:
            request = AdviseRequest(**asked, side=SIDE_RED)
            advised = handlers.call("Advise", request)
            yield Exchange("Advise", request, advised, ODDS_BOUTS * len(advised.advice.orders))
        request = SimulateBoutRequest(**games.next_round(reply.bout))
