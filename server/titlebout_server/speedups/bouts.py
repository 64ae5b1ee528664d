"""A bout whose events are joined from parts that are each encoded once."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from titlebout.v1 import bouts_pb2
from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.bouts_pb2 import Event
from titlebout.v1.deck_pb2 import Deck
from titlebout_engine import Bout, Simulator
from titlebout_server.codec.bouts import bout_message, event_message
from titlebout_server.codec.fields import fields_of
from titlebout_server.speedups.wire import embed, header

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog, Happening, Turned, When

_EVENTS = bouts_pb2.Bout.EVENTS_FIELD_NUMBER
_CHECK, _COMMENTARY = Event.CHECK_FIELD_NUMBER, Event.COMMENTARY_FIELD_NUMBER


class _SimulatorOfParts(Simulator):
    """Leaves a bout's `events` in their parts, for `encoded_bout`."""

    def events_of(self, log: "EventLog") -> Any:
        return log


# Making one takes a fingerprint of its deck.
simulator_for = lru_cache(maxsize=32)(_SimulatorOfParts)


def encoded_bout(bout: Bout, deck: Deck | None) -> bytes:
    """What `bout_message` gives, for a bout of one of these simulators."""
    log: Any = bout.events
    rest = bout_message(bout._replace(events=()), deck).SerializeToString()
    return rest + _events(log, bout.setup.edition)


def _events(log: "EventLog", edition: str) -> bytes:
    pieces: list[bytes] = []
    whens, turned, whats, lines = log
    in_edition = Check(edition=edition).SerializeToString()
    parts = map(_when, whens), map(_turned, turned), map(_what, whats), map(str.encode, lines)
    for when, (cards, check_cards), (rest, check), text in zip(*parts, strict=True):
        if check:
            rest += embed(_CHECK, in_edition + check + check_cards)
        body = when + cards + rest + header(_COMMENTARY, len(text)) + text
        pieces += header(_EVENTS, len(body)), body
    return b"".join(pieces)


@lru_cache(maxsize=4096)
def _when(when: "When") -> bytes:
    message = Event(round=when.round, elapsed_seconds=when.elapsed_seconds, clock=when.clock)
    return message.SerializeToString()


@lru_cache(maxsize=8192)
def _turned(turned: "Turned") -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check."""
    event = Event(cards=turned.cards, rolls=turned.rolls)
    check = Check(cards=fields_of(turned.check_cards))
    return event.SerializeToString(), check.SerializeToString()


@lru_cache(maxsize=16_384)
def _what(what: "Happening") -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check but for the edition."""
    message = event_message(what.event, "")
    check = message.check.SerializeToString()
    message.ClearField("check")
    return message.SerializeToString(), check
