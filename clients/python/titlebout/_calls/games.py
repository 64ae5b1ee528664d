"""The plans of `GameService`."""

import math
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict, Unpack

from titlebout._calls.plans import Call, CallPlan
from titlebout._requests.bouts import Contender, paired
from titlebout._requests.builders import refuse_unknown
from titlebout._requests.defaults import COMPILE_SECONDS
from titlebout._requests.fields import M, filled, misfit
from titlebout.v1 import game_service_pb2 as wire
from titlebout.v1.bouts_pb2 import BoutOptions, EventDetail
from titlebout.v1.deck_pb2 import Deck
from titlebout.v1.game_service_pb2 import Game
from titlebout.v1.ring_pb2 import Style, Tactic


@dataclass(frozen=True)
class Guest:
    """A new player. Store `token`, since the server cannot give it again."""

    player: str
    token: str = field(repr=False)


class Viewer(TypedDict, total=False):
    """What every call that shows a game takes. Only a key may name a `player`."""

    language: str | None
    player: str | None


class NewGame(Viewer, total=False):
    opponent: str | wire.Opponent.ValueType | None
    level: str | wire.Level.ValueType | None
    edition: str | None
    rounds: int | None
    request_id: str | None
    blue_player: str | None
    options: BoutOptions | Mapping[str, object] | None
    deck: Deck | None


class RoundEvents(Viewer, total=False):
    events: bool
    event_detail: str | EventDetail.ValueType | None


class GameEvents(RoundEvents, total=False):
    events_from_round: int | None


def sign_in_guest(use_token: Callable[[str], None], timeout: float | None) -> CallPlan[Guest]:
    reply = yield Call("SignInGuest", wire.SignInGuestRequest(), timeout)
    use_token(reply.token)
    return Guest(reply.player, reply.token)


def create_game(
    red: Contender,
    blue: Contender | None = None,
    *,
    timeout: float | None = None,
    **setup: Unpack[NewGame],
) -> CallPlan[Game]:
    """Begins a game, with the caller in the red corner. A player gives the fighters by name."""
    request = paired(_with(wire.CreateGameRequest(), setup, NewGame), red, blue, may_lack=True)
    # So that a retry makes no second game.
    request.request_id = request.request_id or secrets.token_hex(16)
    return _game(Call("CreateGame", request, timeout))


def join_game(
    invitation: str,
    blue: str | None = None,
    *,
    timeout: float | None = None,
    **view: Unpack[Viewer],
) -> CallPlan[Game]:
    """Takes the blue corner of a friend's game."""
    request = filled(wire.JoinGameRequest(), invitation=invitation, blue_name=blue)
    return _game(Call("JoinGame", _with(request, view, Viewer), timeout))


def play_round(
    game: Game,
    tactic: str | Tactic.ValueType | None = None,
    style: str | Style.ValueType | None = None,
    *,
    timeout: float | None = None,
    **view: Unpack[RoundEvents],
) -> CallPlan[Game]:
    """Orders for the round at which `game` stands, so a repeat never plays a later one."""
    if not isinstance(game, Game):
        raise misfit("game", "a Game, which says what round the order is for", game)
    # The friend may have joined since.
    number = 1 if game.state == wire.GAME_STATE_WAITING else game.round
    request = filled(
        wire.PlayRoundRequest(game_id=game.id), round=number, tactic=tactic, style=style
    )
    return _game(Call("PlayRound", _with(request, view, RoundEvents), timeout, COMPILE_SECONDS))


def give_up(
    game: Game | str, *, timeout: float | None = None, **view: Unpack[Viewer]
) -> CallPlan[Game]:
    """Loses the game at once, or withdraws its invitation."""
    request = filled(wire.PlayRoundRequest(), game_id=_id(game), retire=True)
    return _game(Call("PlayRound", _with(request, view, Viewer), timeout))


def game(
    game: Game | str, *, timeout: float | None = None, **view: Unpack[GameEvents]
) -> CallPlan[Game]:
    """Gives a game as it stands."""
    request = filled(wire.GetGameRequest(), game_id=_id(game))
    return _game(Call("GetGame", _with(request, view, GameEvents), timeout))


def watch_game(
    game: Game | str, *, timeout: float | None = None, **view: Unpack[GameEvents]
) -> Call:
    """Yields a game at once and after each change, until it is over. It reconnects by itself."""
    request = _with(filled(wire.WatchGameRequest(), game_id=_id(game)), view, GameEvents)
    return Call("WatchGame", request, math.inf if timeout is None else timeout)


def games(
    page_token: str | None = None,
    *,
    page_size: int | None = None,
    timeout: float | None = None,
    **view: Unpack[Viewer],
) -> CallPlan[wire.ListGamesResponse]:
    """A page of a player's games, newest first; for a key, of all finished games as they ended."""
    request = filled(wire.ListGamesRequest(), page_token=page_token, page_size=page_size)
    reply: wire.ListGamesResponse = yield Call("ListGames", _with(request, view, Viewer), timeout)
    return reply


def delete_player(player: str | None = None, *, timeout: float | None = None) -> CallPlan[None]:
    """Gives up the player's open games, and has the server forget him."""
    yield Call("DeletePlayer", filled(wire.DeletePlayerRequest(), player=player), timeout)


def _id(game: Game | str) -> str:
    return game.id if isinstance(game, Game) else game


def _with(request: M, keywords: Mapping[str, Any], known: type) -> M:
    refuse_unknown(keywords, known.__annotations__, "this call")
    return filled(request, **keywords)


def _game(call: Call) -> CallPlan[Game]:
    shown: Game = (yield call).game
    return shown
