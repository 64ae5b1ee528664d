"""A bout's events, joined from parts that are each encoded once."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.bouts_pb2 import Bout, Event
from titlebout_engine import Simulator
from titlebout_server.codec.bouts import event_message
from titlebout_server.codec.fields import fields_of
from titlebout_server.speedups.wire import embed, header

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog, Happening, Turned, When

_EVENTS = Bout.EVENTS_FIELD_NUMBER
_CHECK, _COMMENTARY = Event.CHECK_FIELD_NUMBER, Event.COMMENTARY_FIELD_NUMBER


class LoggingSimulator(Simulator):
    """Leaves a bout's `events` in their parts, for `encoded_events`."""

    def events_of(self, log: "EventLog") -> Any:
        return log


def encoded_events(log: "EventLog", edition: str) -> bytes:
    """As the `events` of a `Bout`."""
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
