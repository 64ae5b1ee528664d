"""A bout's events, joined from parts that are each encoded once."""

from typing import TYPE_CHECKING, Any

from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.bouts_pb2 import Bout, Event
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.wire import embed, fields_of, header

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog, Happening, Turned, When

_EVENTS = Bout.EVENTS_FIELD_NUMBER
_CHECK, _COMMENTARY = Event.CHECK_FIELD_NUMBER, Event.COMMENTARY_FIELD_NUMBER


def encoded_events(log: "EventLog", edition: str) -> bytes:
    """As the `events` of a `Bout`."""
    pieces: list[bytes] = []
    for when, turned, what, line in zip(*log, strict=True):
        cards, check_cards = turned.encoded or _turned(turned)
        rest, check = what.encoded or _what(what, edition)
        if check:
            rest += embed(_CHECK, check + check_cards)
        text = line.encode()
        body = (when.encoded or _when(when)) + cards + rest + header(_COMMENTARY, len(text)) + text
        pieces += header(_EVENTS, len(body)), body
    return b"".join(pieces)


def _when(when: "When") -> bytes:
    message = Event(round=when.round, elapsed_seconds=when.elapsed_seconds, clock=when.clock)
    when.encoded = encoded = message.SerializeToString()
    return encoded


def _turned(turned: "Turned") -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check."""
    event = Event(cards=turned.cards, rolls=turned.rolls)
    check = Check(cards=fields_of(turned.check_cards))
    turned.encoded = encoded = event.SerializeToString(), check.SerializeToString()
    return encoded


def _what(what: "Happening", edition: str) -> tuple[bytes, bytes]:
    """Its fields of the event, and those of the event's check."""
    fields = {name: value for name, value in what.event._asdict().items() if value}
    check, cards = b"", fields_of(fields.pop("check_cards", ()))
    if (asked := what.event.check) is not None:
        name = DECLARATIONS[type(asked)].name
        inputs: Any = {name: CODECS[name].write(asked._asdict())}
        check = Check(edition=edition, cards=cards, manual=True, **inputs).SerializeToString()
        fields |= {"check": None, "ruling": {name: fields_of(fields.pop("outcome"))}}
    what.encoded = encoded = Event(**fields).SerializeToString(), check
    return encoded
