"""A bout's events, joined from parts that are each encoded once."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.bouts_pb2 import Bout, Event
from titlebout_engine import Card
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.wire import embed, fields_of, header

if TYPE_CHECKING:
    from titlebout_engine.bout.events import EventLog, Happening, When

_EVENTS = Bout.EVENTS_FIELD_NUMBER
_CHECK, _COMMENTARY = Event.CHECK_FIELD_NUMBER, Event.COMMENTARY_FIELD_NUMBER


def encoded_events(log: "EventLog", edition: str) -> bytes:
    """As the `events` of a `Bout`."""
    pieces: list[bytes] = []
    for when, (cards, rolls, check_cards), what, line in zip(*log, strict=True):
        rest, check = what.encoded or _what(what, edition)
        if check:
            rest += embed(_CHECK, check + _check_cards(check_cards))
        text = line.encode()
        body = _when(when) + _turned(cards, rolls) + rest + header(_COMMENTARY, len(text)) + text
        pieces += header(_EVENTS, len(body)), body
    return b"".join(pieces)


@lru_cache(maxsize=4096)
def _when(when: "When") -> bytes:
    return Event(**when._asdict()).SerializeToString()


@lru_cache(maxsize=4096)
def _turned(cards: tuple[int, ...], rolls: tuple[int, ...]) -> bytes:
    return Event(cards=cards, rolls=rolls).SerializeToString()


@lru_cache(maxsize=4096)
def _check_cards(cards: tuple[Card, ...]) -> bytes:
    return Check(cards=fields_of(cards)).SerializeToString()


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
