"""For a host that uses both the engine and the API: a value as its message, and back."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message

from titlebout.v1 import bouts_pb2, deck_pb2, ring_pb2
from titlebout_engine import ActionCard, Fighter, Setup
from titlebout_engine.ring.deck import validated_deck
from titlebout_engine.validation.hints import validated
from titlebout_server.codec.bouts import read_setup, setup_message
from titlebout_server.codec.cards import (
    deck_message,
    fighter_message,
    read_deck,
    read_fighter,
    read_options,
)


def to_message(value: Fighter | Setup, deck: Sequence[ActionCard] | None = None) -> Any:
    """The message of a fighter or a saved game, with the game's `deck` if it has its own.

    Raises `Refusal` if the value is faulty.
    """
    if isinstance(value, Fighter):
        return fighter_message(validated(value))
    if isinstance(value, Setup):
        own = None if deck is None else deck_message(validated_deck(deck))
        return setup_message(validated(value), own)
    raise TypeError(f"expected the engine's Fighter or Setup, not {_type_of(value)}")


def from_message(message: Message) -> Any:
    """The engine's fighter, saved game or deck. Raises `Refusal` if the message is faulty."""
    if isinstance(message, ring_pb2.Fighter):
        return validated(read_fighter(message))
    if isinstance(message, bouts_pb2.Setup):
        red, blue = read_fighter(message.red), read_fighter(message.blue)
        return validated(read_setup(message, red, blue, read_options(message.options)))
    if isinstance(message, deck_pb2.Deck):
        return validated_deck(read_deck(message))
    raise TypeError(f"expected a Fighter, Setup or Deck message, not {_type_of(message)}")


def _type_of(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__name__}"
