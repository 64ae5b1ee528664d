"""Fighters, officials, decks and options, between messages and the engine's values.

Reading validates nothing: a missing field becomes None, and the engine names it.
"""

from collections.abc import Sequence
from typing import Any

from titlebout.v1 import bout_service_pb2, bouts_pb2, deck_pb2, ring_pb2, rosters_pb2
from titlebout_engine import (
    ActionCard,
    BodyInjury,
    BoutOptions,
    Deck,
    Fighter,
    HittingBands,
    Ratings,
    RoundOrders,
    Strategy,
)
from titlebout_engine.bout.options import MAX_ROUNDS, MAX_TABLE_CARDS, SWITCHES
from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.ring.cards import JUDGES
from titlebout_engine.ring.deck import DECK_SIZE
from titlebout_engine.ring.fighters import MAX_TRAITS
from titlebout_engine.rosters import Officials, RosterEntry
from titlebout_server.codec.fields import bounded, fields_of, optional

# The engine's option for each field of a referee.
REFEREE_OPTIONS = {"type": "referee", "quality": "referee_quality", "stoppage": "referee_stoppage"}


def _given(message: Any) -> dict[str, Any]:
    return {field.name: value for field, value in message.ListFields()}


def _read(record: Any, given: dict[str, Any]) -> Any:
    return record._make(map(given.get, record._fields))


def read_fighter(message: ring_pb2.Fighter) -> Fighter:
    fresh, tired = _given(message.ratings), _given(message.fatigued_ratings)
    given = _given(message) | {
        "name": message.name,
        "nickname": message.nickname,
        "short_name": message.short_name,
        "traits": bounded(message.traits, MAX_TRAITS),
        "ratings": _read(Ratings, fresh),
        "fatigued_ratings": _read(Ratings, fresh | tired) if tired else None,
        "hitting": _read(HittingBands, _given(message.hitting)),
        "strategy": _read(Strategy, _given(message.strategy))
        if message.HasField("strategy")
        else None,
    }
    fighter: Fighter = _read(Fighter, given)
    return fighter


def read_deck(message: deck_pb2.Deck) -> Sequence[ActionCard]:
    def card(each: deck_pb2.ActionCard) -> Any:
        return _read(ActionCard, _given(each) | {"judges": bounded(each.judges, JUDGES)})

    cards: Sequence[ActionCard] = bounded(message.cards, DECK_SIZE, card)
    return cards


def read_options(message: bouts_pb2.BoutOptions) -> BoutOptions:
    """This alone may raise `Refusal`, since the engine has no `switched_off`."""
    given = _given(message)
    referee = _given(given.pop("referee", ring_pb2.Referee()))
    given |= {REFEREE_OPTIONS[name]: value for name, value in referee.items()}
    for name in given.keys() & {"red_injuries", "blue_injuries"}:
        given[name] = bounded(given[name], len(BodyInjury))
    # Saves of version 0.1 say false in this way.
    for index, name in enumerate(message.switched_off):
        if name not in SWITCHES:
            fault = f"is {quoted(name)}; must be one of {', '.join(SWITCHES)}"
            raise Refusal.of(Reason.UNKNOWN_VALUE, f"options.switched_off[{index}]", fault)
        given.setdefault(name, False)
    options: BoutOptions = _read(BoutOptions, given)
    return options


def read_orders(message: bouts_pb2.RoundOrders) -> RoundOrders:
    orders: RoundOrders = _read(RoundOrders, _given(message))
    return orders


def read_play(message: bouts_pb2.Setup | bout_service_pb2.SimulateBoutRequest) -> dict[str, Any]:
    """What a request for a bout and a saved game both have."""
    at_table = message.cards or message.manual
    return {
        "orders": bounded(message.orders, MAX_ROUNDS, read_orders),
        "cards": bounded(message.cards, MAX_TABLE_CARDS) if at_table else None,
        "through_round": optional(message, "through_round"),
    }


def fighter_message(fighter: Fighter) -> ring_pb2.Fighter:
    return ring_pb2.Fighter(**fields_of(fighter))


def entry_message(entry: RosterEntry) -> rosters_pb2.RosterEntry:
    return rosters_pb2.RosterEntry(**fields_of(entry))


def officials_message(officials: Officials) -> rosters_pb2.Officials:
    return rosters_pb2.Officials(**fields_of(officials))


def deck_message(deck: Deck) -> deck_pb2.Deck:
    return deck_pb2.Deck(cards=fields_of(deck))


def options_message(edition: str, options: BoutOptions) -> bouts_pb2.BoutOptions:
    fields = options._asdict()
    fields["referee"] = {field: fields.pop(name) for field, name in REFEREE_OPTIONS.items()}
    return bouts_pb2.BoutOptions(edition=edition, **fields)
