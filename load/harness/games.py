"""Varied bouts such as a game would ask for, repeatable from a seed."""

import random
from collections.abc import Iterator
from typing import Any

from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bouts_pb2 import Bout, RoundOrders
from titlebout_engine.rosters import sample_roster
from titlebout_server.handlers.registry import Handlers

AGAINST_COMPUTER: Any = {"blue_tactic": "TACTIC_COMPUTER"}


class Games:
    def __init__(self, handlers: Handlers, seed: int) -> None:
        self._handlers, self._random = handlers, random.Random(seed)
        names = [entry.fighter.name for entry in sample_roster().entries]
        self._names = [name for name in names if names.count(name) == 1]

    def pairing(self) -> dict[str, Any]:
        red, blue = self._random.sample(self._names, 2)
        return {"red_name": red, "blue_name": blue, "seed": self._random.getrandbits(53)}

    def fought(self, **fields: Any) -> Bout:
        bout: Bout = self._handlers.call("SimulateBout", SimulateBoutRequest(**fields)).bout
        return bout

    def unfinished(
        self, through_round: int, **fields: Any
    ) -> Iterator[tuple[dict[str, Any], Bout]]:
        """Pairings whose bout lasts beyond this round, each with the bout so far."""
        while True:
            pairing = self.pairing()
            bout = self.fought(**pairing, through_round=through_round, **fields)
            if not bout.finished:
                yield pairing, bout

    def next_round(self, bout: Bout) -> dict[str, Any]:
        """Red gives some legal order, and asks for that round's events."""
        legal, choice = bout.red.legal_orders, self._random.choice
        orders = RoundOrders(
            round=legal.round, red_tactic=choice(legal.tactics), red_style=choice(legal.styles)
        )
        return {"resume": bout.setup, "orders": [orders], "events_from_round": legal.round}
