"""A game sends and gets much the same for every round, so each part is read or encoded once."""

from collections.abc import Callable
from functools import lru_cache
from operator import call
from typing import TYPE_CHECKING, Any, TypeVar, cast

from titlebout.v1 import bouts_pb2, deck_pb2
from titlebout_engine import Bout, Setup, Simulator
from titlebout_engine.bout.results import FighterState
from titlebout_server.codec.cards import options_message
from titlebout_server.codec.fields import fields_of
from titlebout_server.speedups.events import encoded_events
from titlebout_server.speedups.wire import embed

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog

T = TypeVar("T")

_MOST_REMEMBERED_BYTES = 1024
_BOUT, _SETUP, _STATE = bouts_pb2.Bout, bouts_pb2.Setup, bouts_pb2.FighterState


class _SimulatorOfParts(Simulator):
    """Leaves a bout's `events` in their parts, for `encoded_bout`."""

    def events_of(self, log: "EventLog") -> Any:
        return log


# Making one takes a fingerprint of its deck.
simulator_for = lru_cache(maxsize=32)(_SimulatorOfParts)


def remembered(read: Callable[..., T], message: Any) -> T:
    """What `read` gives for a fighter or for options."""
    encoded = message.SerializeToString()
    if len(encoded) > _MOST_REMEMBERED_BYTES:
        return read(message)
    value: T = _read_once(read, cast(Any, type(message)), encoded)
    return value


@lru_cache(maxsize=1024)
def _read_once(read: Any, message_type: Any, encoded: bytes) -> Any:
    return read(message_type.FromString(encoded))


def _encoder(message_type: Any, *names: str, most: int = 1024) -> Callable[..., bytes]:
    """Encodes the values of these fields, and keeps the result, since the same ones recur.

    Encoded fields may be joined in any order to make a message.
    """

    @lru_cache(maxsize=most)
    def encode(*values: Any) -> bytes:
        fields = dict(zip(names, fields_of(values), strict=True))
        return bytes(message_type(**fields).SerializeToString())

    return encode


_judged = _encoder(bouts_pb2.JudgeCard, "rounds")
_totals = _encoder(bouts_pb2.JudgeCard, "red", "blue")
_round = _encoder(_BOUT, "rounds", most=4096)
_orders = _encoder(_SETUP, "orders")
_options = lru_cache(maxsize=256)(options_message)
_red, _blue = _encoder(_SETUP, "red", most=256), _encoder(_SETUP, "blue", most=256)
_STATE_FIELDS = [_encoder(_STATE, name) for name in FighterState._fields]


def encoded_bout(bout: Bout, deck: deck_pb2.Deck | None) -> bytes:
    """What `bout_message` gives, for a bout of one of these simulators."""
    fields = bout._asdict()
    for name in ("scorecards", "rounds", "red", "blue", "events", "setup"):
        del fields[name]
    fields["next_card"] = bout.next_card and bout.next_card._asdict()
    parts = [_BOUT(**fields).SerializeToString(), *map(_round, zip(bout.rounds))]
    for card in bout.scorecards:
        scores = b"".join(map(_judged, zip(card.rounds))) + _totals(card.red, card.blue)
        parts.append(embed(_BOUT.SCORECARDS_FIELD_NUMBER, scores))
    for number, state in ((_BOUT.RED_FIELD_NUMBER, bout.red), (_BOUT.BLUE_FIELD_NUMBER, bout.blue)):
        parts.append(embed(number, b"".join(map(call, _STATE_FIELDS, state))))
    parts.append(embed(_BOUT.SETUP_FIELD_NUMBER, _setup(bout.setup, deck)))
    log: Any = bout.events
    return b"".join(parts) + encoded_events(log, bout.setup.edition)


def _setup(setup: Setup, deck: deck_pb2.Deck | None) -> bytes:
    rest = _SETUP(
        options=_options(setup.edition, setup.options),
        seed=setup.seed,
        fingerprint=setup.fingerprint,
        cards=setup.cards,
        manual=setup.cards is not None,
        through_round=setup.through_round,
        deck=deck,
        bouts=setup.bouts,
    )
    orders = b"".join(map(_orders, zip(setup.orders)))
    return _red(setup.red) + _blue(setup.blue) + orders + rest.SerializeToString()
