"""Odds, advice and health, while the server reads another caller's large requests."""

import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from typing import Any

import grpc

from load.drills.drill import Drill
from load.drills.prober import prober
from load.harness import requests
from load.harness.launch import Server, running_server
from load.harness.sample_files import as_json, as_xlsx, sample_rows
from load.harness.wire import connect, path_of
from titlebout.v1.bout_service_pb2 import AdviseRequest, ParseRosterRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.bouts_pb2 import SIDE_RED

_MOST_SECONDS = 1
_MOST_HEALTH_SECONDS = 0.5
_MOST_LOOP_SECONDS = 0.05
_BOUTS = 2_000
_PATIENCE_SECONDS = 200
_REPLAY = "/titlebout.v1.TournamentService/ReplayTournamentBout"


def run(drill: Drill) -> None:
    fighters, pairings = drill.size(5_000, 200), drill.size(300_000, 30_000)
    header, *rows = sample_rows()
    workbook = ParseRosterRequest(content=as_xlsx(Roster=[header, *islice(cycle(rows), fighters)]))
    card = {"red": [0] * pairings, "blue": [1] * pairings, "rounds": [1] * pairings}
    tournament = {"format": "TOURNAMENT_FORMAT_PAIRINGS", "seed": "1", "pairings": card}
    body = as_json({"tournament": tournament, "number": pairings})
    with running_server(bouts=True) as server, connect(server.address) as channel:
        stub = BoutServiceStub(channel)
        parse = partial(stub.ParseRoster, workbook, timeout=_PATIENCE_SECONDS)
        _beside(drill, stub, f"workbooks of {fighters:,} fighters", 8, parse)
        post = partial(_replay_from_json, server, body)
        _beside(drill, stub, f"JSON cards of {pairings:,} pairings", 3, post)
        _health_beside(drill, server, channel)


def _health_beside(drill: Drill, server: Server, channel: grpc.Channel) -> None:
    """The tests check how these requests are answered."""
    loads = [
        (*case[:3], 1, _MOST_LOOP_SECONDS) for case in requests.costly(drill.size(2_000_000, 2_000))
    ]
    burst = requests.MILLION_ROLLS.SerializeToString()
    loads.append(("bursts of LookUp", "LookUp", burst, drill.size(100, 2), _MOST_HEALTH_SECONDS))
    with prober(server.address) as probe:
        for what, method, body, at_once, most in loads:
            rpc: Any = channel.unary_unary(path_of(method))
            probing = probe(drill.size(5, 0.2))
            while not probing.done():
                for sent in [rpc.future(body, timeout=_PATIENCE_SECONDS) for _ in range(at_once)]:
                    sent.code()
            slowest = max(probing.result()["health"])
            drill.aim(slowest < most, f"beside {what}, health took {slowest:.3f} s at most")


def _replay_from_json(server: Server, body: bytes) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    url, headers = f"http://{server.http_address}{_REPLAY}", {"content-type": "application/json"}
    direct.open(urllib.request.Request(url, body, headers), timeout=_PATIENCE_SECONDS).close()


def _beside(
    drill: Drill, stub: BoutServiceStub, what: str, count: int, large: Callable[[], object]
) -> None:
    saved = stub.SimulateBout(requests.bout(through_round=1)).bout.setup
    calls: dict[str, Callable[..., object]] = {
        "a matchup": partial(stub.SimulateMatchup, requests.matchup(_BOUTS)),
        "advice": partial(stub.Advise, AdviseRequest(resume=saved, side=SIDE_RED, bouts=_BOUTS)),
    }
    slowest = dict.fromkeys(calls, 0.0)
    with ThreadPoolExecutor(count) as callers:
        sent = [callers.submit(large) for _ in range(count)]
        while not (all(slowest.values()) and all(each.done() for each in sent)):
            for name, call in calls.items():
                began = time.perf_counter()
                call(timeout=_PATIENCE_SECONDS)
                slowest[name] = max(slowest[name], time.perf_counter() - began)
    drill.require(not any(each.exception() for each in sent), f"{count} {what} are answered")
    for name, seconds in slowest.items():
        drill.aim(seconds < _MOST_SECONDS, f"beside them, {name} took {seconds:.2f} s at most")
