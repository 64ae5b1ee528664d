"""A game as one corner may see it."""

from datetime import UTC, datetime

from titlebout.v1 import game_service_pb2 as pb
from titlebout_engine import Side
from titlebout_server.games.record import BLUE, RED, Record
from titlebout_server.games.rulebooks import Rulebook


def view(game: Record, side: str | None, book: Rulebook) -> pb.Game:
    is_waiting = game.state == pb.GAME_STATE_WAITING
    is_playing = game.state == pb.GAME_STATE_PLAYING
    shown = pb.Game(
        id=game.id,
        side=side and Side[side.upper()],  # type: ignore[arg-type]
        state=game.state,
        deadline=_time(game.due if game.has_deadline else None),
        invitation=game.invitation if is_waiting and game.invitation else "",
        opponent=pb.OPPONENT_COMPUTER if game.level else pb.OPPONENT_FRIEND,
        level=game.level,
        round=game.played + 1 if is_playing else 0,
        red=_corner(game, RED, side),
        blue=_corner(game, BLUE, side),
        winner=game.winner,
        ending=game.ending,
        version=game.version,
        created=_time(game.created),
        ended=_time(game.ended),
    )
    if is_playing or game.state == pb.GAME_STATE_FINISHED:
        shown.bout.CopyFrom(book.bout_of(game.setup))
        if book.deck:
            shown.bout.setup.deck.CopyFrom(book.deck)
    elif is_waiting:  # A faulty choice is refused now, and not once the friend has joined.
        book.bout(red=game.setup.red, blue=game.setup.red, through_round=0)
    return shown


def _corner(game: Record, side: str, viewer: str | None) -> pb.GameCorner:
    corner = pb.GameCorner(
        player=getattr(game, f"{side}_player"),
        fighter_name=getattr(game.setup, side).name,
        has_ordered=game.has_ordered(side),
        misses=getattr(game, f"{side}_misses"),
    )
    if side == viewer:
        corner.tactic = getattr(game.orders, f"{side}_tactic")
        corner.style = getattr(game.orders, f"{side}_style")
    return corner


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return (
        datetime.fromtimestamp(seconds, UTC).isoformat("T", "milliseconds").replace("+00:00", "Z")
    )
