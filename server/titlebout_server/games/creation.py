"""Makes a game's record from a request for one."""

import re
import secrets
from time import time

from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.bouts_pb2 import BoutOptions
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER
from titlebout_engine import Fault, Reason, Refusal
from titlebout_server.codec.fields import optional
from titlebout_server.games import turns
from titlebout_server.games.players import valid_player
from titlebout_server.games.record import SIDES, Record
from titlebout_server.games.rulebooks import Rulebooks

# Of an id and of an invitation.
_RANDOM_BYTES = 16
RANDOM_TEXT = re.compile(f"[0-9a-f]{{{2 * _RANDOM_BYTES}}}")


def new_game(
    request: pb.CreateGameRequest, red: str, books: Rulebooks, turn_seconds: float
) -> Record:
    level = _level(request)
    options, now = _options(request, level), time()
    invites = not level and not request.blue_player
    bout = {name: optional(request, name) for name in ("red", "blue", "deck")}
    bout |= {"red_name": request.red_name, "blue_name": request.blue_name, "options": options}
    if is_open := invites and not request.blue_name and bout["blue"] is None:
        # Red stands in, so that all else is checked now.
        bout |= {"blue": bout["red"], "blue_name": request.red_name}
    try:
        setup = books.begin(**bout)
    except Refusal as refusal:
        faults = (_as_sent(fault, request) for fault in refusal.faults)
        real = [f for f in faults if not (is_open and f.field.startswith("blue"))]
        raise Refusal(real or refusal.faults, refusal.metadata) from None
    game = Record(
        id=secrets.token_hex(_RANDOM_BYTES),
        red_player=red,
        blue_player=request.blue_player or None,
        level=level,
        blue_is_fixed=request.HasField("blue"),
        setup=setup,
        turn_seconds=turn_seconds,
        created=now,
    )
    if not invites:
        turns.start(game, setup, now)
        return game
    # Some options follow from the cards, so they are settled only once blue has his.
    options.edition, game.invitation = setup.options.edition, secrets.token_hex(_RANDOM_BYTES)
    setup.options.CopyFrom(options)
    if is_open:
        setup.ClearField("blue")
    turns.wait_from(game, now)
    return game


def unnamed(side: str) -> Fault:
    return Fault(Reason.MISSING_FIELD, f"{side}_name", "is missing; pick a fighter from the roster")


def _conflict(field: str, message: str) -> Refusal:
    return Refusal.of(Reason.CONFLICTING_FIELDS, field, message)


def _level(request: pb.CreateGameRequest) -> int:
    for field, enum in (("opponent", pb.Opponent), ("level", pb.Level)):
        if (number := getattr(request, field)) not in enum.values():
            message = f"is {number}; must be one of {', '.join(enum.keys()[1:])}"
            raise Refusal.of(Reason.UNKNOWN_VALUE, field, message)
    if request.blue_player:
        if request.opponent == pb.OPPONENT_COMPUTER:
            raise _conflict("blue_player", "is given, but the opponent is the computer")
        if valid_player(request.blue_player, "blue_player") == request.player:
            raise _conflict("blue_player", "is also red's player")
    elif request.opponent != pb.OPPONENT_FRIEND:
        if request.options.blue_tactic and request.level in (pb.LEVEL_EASY, pb.LEVEL_HARD):
            raise _conflict("options.blue_tactic", "takes the place of the computer's level")
        return request.level or pb.LEVEL_NORMAL
    if request.level:
        raise _conflict("level", "is the computer's, but the opponent is a friend")
    return pb.LEVEL_UNSPECIFIED


def _options(request: pb.CreateGameRequest, level: int) -> BoutOptions:
    options = BoutOptions(edition=request.edition, rounds=optional(request, "rounds"))
    for field, value in options.ListFields():
        if getattr(request.options, field.name) not in (field.default_value, value):
            raise _conflict(field.name, f"differs from options.{field.name}")
    if level:
        options.blue_tactic = TACTIC_COMPUTER
    options.MergeFrom(request.options)
    return options


def _as_sent(fault: Fault, request: pb.CreateGameRequest) -> Fault:
    if fault.reason is Reason.MISSING_FIELD and fault.field in SIDES:
        return unnamed(fault.field)
    is_short = any(fault.field == f"options.{field.name}" for field, _ in request.ListFields())
    return fault._replace(field=fault.field.removeprefix("options.")) if is_short else fault
