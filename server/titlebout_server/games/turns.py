"""The rules of a hosted game: whose order counts, when a round is fought, and who is late.

Each function changes a record in memory, and its caller stores that.
"""

import secrets
from collections.abc import Sequence
from typing import Any

from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.bouts_pb2 import RoundOrders, Setup
from titlebout_engine import Reason, Refusal, Side, Style, Tactic, Winner
from titlebout_engine.bout.options import RoundNumber
from titlebout_engine.ring.fighters import styles_of
from titlebout_engine.validation.hints import validated_value
from titlebout_server.codec.cards import read_fighter
from titlebout_server.codec.fields import optional
from titlebout_server.games.computer import computer_order
from titlebout_server.games.record import BLUE, RED, SIDES, Record
from titlebout_server.games.rulebooks import Rulebook
from titlebout_server.settings import IDLE_SECONDS

MISSES_TO_FORFEIT = 3


def out_of_turn(field: str, message: str) -> Refusal:
    return Refusal.of(Reason.OUT_OF_TURN, field, message)


def start(game: Record, setup: Setup, now: float) -> None:
    game.setup, game.state = setup, pb.GAME_STATE_PLAYING
    wait_from(game, now)


def wait_from(game: Record, now: float) -> None:
    game.due = now + (game.turn_seconds if game.has_deadline else IDLE_SECONDS)


def play(game: Record, side: str, sent: pb.PlayRoundRequest, book: Rulebook, now: float) -> bool:
    """False if the game already has this very order."""
    if sent.retire:
        return _give_up(game, side, sent, book, now)
    if game.ended is not None and not sent.round:  # That is the round that such a game shows.
        _expect_round(game, sent.round)
    number = validated_value(RoundNumber, optional(sent, "round"), "round")
    order = _order(game.setup, side, sent)
    if number <= game.played + 1 and order == _given(game, side, number):
        return False
    _expect_round(game, number)
    if game.state == pb.GAME_STATE_WAITING:
        raise out_of_turn("game_id", "is a game that nobody has joined yet")
    if game.has_ordered(side):
        raise out_of_turn("round", f"is {number}, which already has your order; an order is final")
    game.orders.MergeFrom(_for(side, *order))
    setattr(game, f"{side}_misses", 0)
    if game.level:
        game.orders.MergeFrom(computer_order(game.level, game.setup, book))
    if all(map(game.has_ordered, SIDES)):
        _fight(game, book, now)
    return True


def _give_up(
    game: Record, side: str, sent: pb.PlayRoundRequest, book: Rulebook, now: float
) -> bool:
    if sent.tactic or sent.style:
        raise Refusal.of(Reason.CONFLICTING_FIELDS, "retire", "is given beside an order")
    number = validated_value(RoundNumber, sent.round, "round") if sent.round else game.played + 1
    has_lost = game.ending == pb.GAME_ENDING_GAVE_UP and game.winner != Winner[side.upper()]
    if number == game.played + 1 and (has_lost or game.state == pb.GAME_STATE_CANCELLED):
        return False
    _expect_round(game, number)
    concede(game, [side], pb.GAME_ENDING_GAVE_UP, book, now)
    return True


def _expect_round(game: Record, number: int) -> None:
    if game.ended is not None:
        raise out_of_turn("game_id", "is a game that is over")
    if number != game.played + 1:
        raise out_of_turn("round", f"is {number}, but the game is at round {game.played + 1}")


def catch_up(game: Record, book: Rulebook, now: float) -> None:
    """Each deadline follows from the last, so it does not matter when this is worked out."""
    while (due := game.due) is not None and due <= now:
        if not game.has_deadline:  # Or to leave a game would wipe out a loss.
            return concede(game, [RED], pb.GAME_ENDING_FORFEIT, book, due)
        for side in SIDES:
            if not game.has_ordered(side):
                game.orders.MergeFrom(_for(side, Tactic.COMPUTER))
                setattr(game, f"{side}_misses", getattr(game, f"{side}_misses") + 1)
        if gone := [side for side in SIDES if getattr(game, f"{side}_misses") >= MISSES_TO_FORFEIT]:
            return concede(game, gone, pb.GAME_ENDING_FORFEIT, book, due)
        _fight(game, book, due)
    return None


def concede(game: Record, sides: Sequence[str], ending: Any, book: Rulebook, now: float) -> None:
    if game.state == pb.GAME_STATE_WAITING:
        game.state, game.due, game.ended = pb.GAME_STATE_CANCELLED, None, now
        return
    loser, *also = sides
    # A bout can be retired from only by one fighter, and only after a round.
    if game.played and not also:
        retirement = {"round": game.played + 1, "retires": Side[loser.upper()]}
        game.setup = book.bout(resume=game.setup, orders=[retirement]).setup
    _end(game, Winner.EVEN if also else Winner.RED if loser == BLUE else Winner.BLUE, ending, now)


def _fight(game: Record, book: Rulebook, now: float) -> None:
    # Until now, this round's luck did not exist.
    game.orders.round, game.orders.seed = game.played + 1, secrets.randbits(64)
    bout = book.bout(resume=game.setup, orders=[game.orders])
    game.setup, game.orders = bout.setup, RoundOrders()
    wait_from(game, now)
    if bout.finished:
        _end(game, bout.winner, pb.GAME_ENDING_BOUT, now)


def _end(game: Record, winner: int, ending: Any, now: float) -> None:
    game.state, game.winner, game.ending = pb.GAME_STATE_FINISHED, int(winner), ending
    game.orders, game.due, game.ended = RoundOrders(), None, now


def _order(setup: Setup, side: str, sent: pb.PlayRoundRequest) -> tuple[int, int]:
    """It is checked now, since its round may be fought in another player's call."""
    card = getattr(setup, side)
    usual = getattr(setup.options, f"{side}_tactic") or card.tactic or Tactic.NONE
    tactic = validated_value(Tactic, sent.tactic or usual, "tactic")
    styles = styles_of(read_fighter(card)) if sent.style else ()
    if sent.style and validated_value(Style, sent.style, "style") not in styles:
        allowed = " or ".join(Style(style).name for style in styles)
        message = f"is {Style(sent.style).name}; your fighter's must be {allowed}"
        raise Refusal.of(Reason.CONFLICTING_FIELDS, "style", message)
    return tactic, sent.style


def _given(game: Record, side: str, number: int) -> tuple[int, int]:
    orders = game.setup.orders[number - 1] if number <= game.played else game.orders
    return getattr(orders, f"{side}_tactic"), getattr(orders, f"{side}_style")


def _for(side: str, tactic: int, style: int = 0) -> RoundOrders:
    order: dict[str, Any] = {f"{side}_tactic": tactic, f"{side}_style": style}
    return RoundOrders(**order)
