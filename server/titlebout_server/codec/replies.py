"""The engine's bouts and matchups as messages."""

from functools import lru_cache
from typing import Any

from titlebout.v1 import bout_service_pb2, bouts_pb2, deck_pb2
from titlebout_engine import Bout, Event, Matchup, Setup
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.cards import fighter_message, options_message
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.wire import embed, fields_of, header

_EVENTS = bouts_pb2.Bout.EVENTS_FIELD_NUMBER
_COMMENTARY = bouts_pb2.Event.COMMENTARY_FIELD_NUMBER
_POINTS = Event._fields.index("points")

_fighter_message = lru_cache(maxsize=256)(fighter_message)
_options_message = lru_cache(maxsize=256)(options_message)


def setup_message(setup: Setup, deck: deck_pb2.Deck | None) -> bouts_pb2.Setup:
    return bouts_pb2.Setup(
        red=_fighter_message(setup.red),
        blue=_fighter_message(setup.blue),
        options=_options_message(setup.edition, setup.options),
        seed=setup.seed,
        fingerprint=setup.fingerprint,
        orders=fields_of(setup.orders),
        cards=setup.cards,
        manual=setup.cards is not None,
        through_round=setup.through_round,
        deck=deck,
        bouts=setup.bouts,
    )


def encoded_bout(bout: Bout, deck: deck_pb2.Deck | None) -> bytes:
    """`deck` is the request's own, if it has one."""
    fields = fields_of(bout._replace(events=(), setup=None))  # type: ignore[arg-type]
    fields["setup"] = setup_message(bout.setup, deck)
    parts, edition = [bouts_pb2.Bout(**fields).SerializeToString()], bout.setup.edition
    # Encoded fields may be joined in any order, and these three groups of them each recur.
    for event in bout.events:
        kind, number, seconds, clock, fighter, cards, chart, rolls, line = event[:_POINTS]
        what = _what(edition, kind, fighter, chart, event[_POINTS:])
        body = _when(number, seconds, clock) + _turned(cards, rolls) + what + _line(line)
        parts += header(_EVENTS, len(body)), body
    return b"".join(parts)


def matchup_message(matchup: Matchup, deck: deck_pb2.Deck | None) -> bout_service_pb2.Matchup:
    fields = fields_of(matchup._replace(setup=None))  # type: ignore[arg-type]
    return bout_service_pb2.Matchup(**fields | {"setup": setup_message(matchup.setup, deck)})


@lru_cache(maxsize=4096)
def _when(number: int, seconds: int, clock: int) -> bytes:
    return bouts_pb2.Event(round=number, elapsed_seconds=seconds, clock=clock).SerializeToString()


@lru_cache(maxsize=16_384)
def _turned(cards: tuple[int, ...], rolls: tuple[int, ...]) -> bytes:
    return bouts_pb2.Event(cards=cards, rolls=rolls).SerializeToString()


@lru_cache(maxsize=16_384)
def _line(line: str) -> bytes:
    return embed(_COMMENTARY, line.encode())


@lru_cache(maxsize=16_384)
def _what(edition: str, kind: Any, fighter: Any, chart: str, rest: tuple[Any, ...]) -> bytes:
    fields = dict(zip(Event._fields[_POINTS:], rest, strict=True))
    check, cards, outcome = fields.pop("check"), fields.pop("check_cards"), fields.pop("outcome")
    if check is not None:
        name = DECLARATIONS[type(check)].name
        fields["check"] = {
            "edition": edition,
            "cards": fields_of(cards),
            "manual": True,
            name: CODECS[name].write(check._asdict()),
        }
        fields["ruling"] = {name: fields_of(outcome)}
    return bouts_pb2.Event(kind=kind, fighter=fighter, chart=chart, **fields).SerializeToString()
