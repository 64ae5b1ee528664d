"""A bout's events, joined from parts that are each encoded once."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from titlebout.v1 import bouts_pb2
from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.bouts_pb2 import Event
from titlebout_server.codec.bouts import event_message
from titlebout_server.codec.fields import fields_of
from titlebout_server.speedups.wire import embed, header

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog, Happening, Turned, When

_MOST_PARTS = 32_768
_EVENTS = bouts_pb2.Bout.EVENTS_FIELD_NUMBER
_CHECK, _COMMENTARY = Event.CHECK_FIELD_NUMBER, Event.COMMENTARY_FIELD_NUMBER


class _Encoded(dict[Any, Any]):
    """Quicker than `lru_cache`, which shows over a bout's thousands of parts."""

    def __init__(self, encode: Callable[[Any], Any]) -> None:
        self._encode = encode

    def __missing__(self, part: Any) -> Any:
        if len(self) >= _MOST_PARTS:
            self.clear()
        return self.setdefault(part, self._encode(part))


def encoded_events(log: "EventLog", edition: str) -> bytes:
    """As the `events` of a `Bout`."""
    pieces: list[bytes] = []
    in_edition = Check(edition=edition).SerializeToString()
    for when, (cards, check_cards), (rest, check), text in zip(
        map(_when.__getitem__, log.whens),
        map(_turned.__getitem__, log.turned),
        map(_what.__getitem__, log.whats),
        map(str.encode, log.lines),
        strict=True,
    ):
        if check:
            rest += embed(_CHECK, in_edition + check + check_cards)
        body = when + cards + rest + header(_COMMENTARY, len(text)) + text
        pieces += header(_EVENTS, len(body)), body
    return b"".join(pieces)


@_Encoded
def _when(when: "When") -> bytes:
    message = Event(round=when.round, elapsed_seconds=when.elapsed_seconds, clock=when.clock)
    return message.SerializeToString()


@_Encoded
def _turned(turned: "Turned") -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check."""
    event = Event(cards=turned.cards, rolls=turned.rolls)
    check = Check(cards=fields_of(turned.check_cards))
    return event.SerializeToString(), check.SerializeToString()


@_Encoded
def _what(what: "Happening") -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check but for the edition."""
    message = event_message(what.event, "")
    check = message.check.SerializeToString()
    message.ClearField("check")
    return message.SerializeToString(), check
