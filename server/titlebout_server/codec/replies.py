"""The engine's bouts and matchups as messages."""

from collections.abc import Callable
from functools import lru_cache
from operator import call
from typing import Any

from titlebout.v1 import bout_service_pb2, bouts_pb2, deck_pb2
from titlebout_engine import Bout, Event, Matchup, Setup
from titlebout_engine.bout.results import FighterState
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.cards import options_message
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.wire import embed, fields_of, header

_POINTS = Event._fields.index("points")
_BOUT, _SETUP, _STATE = bouts_pb2.Bout, bouts_pb2.Setup, bouts_pb2.FighterState


def _encoder(message_type: Any, *names: str, most: int = 1024) -> Callable[..., bytes]:
    """Encodes the values of these fields, and keeps the result, since the same ones recur.

    Encoded fields may be joined in any order to make a message.
    """

    @lru_cache(maxsize=most)
    def encode(*values: Any) -> bytes:
        fields = dict(zip(names, fields_of(values), strict=True))
        return bytes(message_type(**fields).SerializeToString())

    return encode


_when = _encoder(bouts_pb2.Event, "round", "elapsed_seconds", "clock")
_turned = _encoder(bouts_pb2.Event, "cards", "rolls", most=16_384)
_judged = _encoder(bouts_pb2.JudgeCard, "rounds")
_totals = _encoder(bouts_pb2.JudgeCard, "red", "blue")
_round = _encoder(_BOUT, "rounds", most=4096)
_orders = _encoder(_SETUP, "orders")
_red, _blue = _encoder(_SETUP, "red", most=256), _encoder(_SETUP, "blue", most=256)
_STATE_FIELDS = [_encoder(_STATE, name) for name in FighterState._fields]


def encoded_bout(bout: Bout, deck: deck_pb2.Deck | None) -> bytes:
    """`deck` is the request's own, if it has one."""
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
    edition, events = bout.setup.edition, _BOUT.EVENTS_FIELD_NUMBER
    commentary = bouts_pb2.Event.COMMENTARY_FIELD_NUMBER
    event: Any
    for event in bout.events:
        kind, number, seconds, clock, fighter, cards, chart, rolls, line = event[:_POINTS]
        what = _what(edition, kind, fighter, chart, event[_POINTS:])
        body = (
            _when(number, seconds, clock)
            + _turned(cards, rolls)
            + what
            + embed(commentary, line.encode())
        )
        parts += header(events, len(body)), body
    return b"".join(parts)


def matchup_message(matchup: Matchup, deck: deck_pb2.Deck | None) -> bout_service_pb2.Matchup:
    fields = fields_of(matchup._replace(setup=None))  # type: ignore[arg-type]
    fields["setup"] = _SETUP.FromString(_setup(matchup.setup, deck))
    return bout_service_pb2.Matchup(**fields)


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


_options = lru_cache(maxsize=256)(options_message)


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
