"""The computer's order for blue. It is given only the played rounds, so it cannot see red's."""

import secrets
from time import monotonic, sleep
from typing import Any

from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.bouts_pb2 import SIDE_BLUE, RoundOrders, Setup
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER
from titlebout_engine import Tactic
from titlebout_engine.bout.loader import KERNEL
from titlebout_engine.ring.fighters import styles_of
from titlebout_server.codec.cards import read_fighter
from titlebout_server.games.rulebooks import Rulebook

# The rounds that the hard level fights in trying its orders: about a tenth of a second's work.
_ROUNDS_TRIED = 150_000
_COMPILE_SECONDS = 120


def computer_order(level: int, played: Setup, rulebook: Rulebook) -> RoundOrders:
    if level == pb.LEVEL_NORMAL:
        return RoundOrders(blue_tactic=played.options.blue_tactic)
    styles: Any = styles_of(read_fighter(played.blue))
    if level == pb.LEVEL_EASY:
        tactic: Any = secrets.choice([each for each in Tactic if each is not Tactic.COMPUTER])
        return RoundOrders(blue_tactic=tactic, blue_style=secrets.choice(styles))
    # At a first start a child process is compiling. To do so here as well would stall all calls.
    patience = monotonic() + _COMPILE_SECONDS
    while KERNEL.compiled is None and monotonic() < patience:
        sleep(0.1)
    # It supposes that the player will order as the normal level would.
    (ahead := Setup()).CopyFrom(played)
    ahead.options.red_tactic = TACTIC_COMPUTER
    bouts = _ROUNDS_TRIED // (played.options.rounds * len(Tactic) * len(styles))
    best = rulebook.advice(resume=ahead, side=SIDE_BLUE, bouts=bouts).orders[0]
    return RoundOrders(blue_tactic=best.tactic, blue_style=best.style)
