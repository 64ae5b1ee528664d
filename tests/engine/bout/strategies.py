"""Hypothesis strategies for every accepted card, deck and option, read from their type hints."""

import random
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

from hypothesis import strategies as st

from tests.engine.bout.ringside import TRAITS
from titlebout_engine import ActionCard, BoutOptions, Fighter, SpecialAction, Style
from titlebout_engine.rosters import house_deck


@cache
def accepted(hint):
    if get_origin(hint) in (Union, UnionType):
        return st.one_of([accepted(option) for option in get_args(hint)])
    if get_origin(hint) is Annotated:
        inner, span = get_args(hint)
        if inner is int:
            return st.sampled_from([span.low, span.high]) | st.integers(span.low, span.high)
        items = accepted(get_args(inner)[0])
        return st.lists(items, min_size=span.low, max_size=max(span.low, 2)).map(tuple)
    if hint is str:
        return st.sampled_from(["Ada", "Anger", "Bó {0}", *TRAITS])
    if hint in (bool, NoneType) or issubclass(hint, Enum):
        return st.from_type(hint)
    hints = get_type_hints(hint, include_extras=True)
    return st.builds(hint, **{name: accepted(field) for name, field in hints.items()})


def with_one_action(card):
    if card.special:
        return card._replace(action=None)
    return card if card.action else card._replace(special=SpecialAction.LULL)


def odd_deck(cards, replaced, seed):
    """The house deck, in which some cards, or all, give way to copies of a few."""
    deck, dice = list(house_deck()), random.Random(seed)
    for place in dice.sample(range(len(deck)), replaced):
        deck[place] = dice.choice(cards)
    return tuple(deck)


def with_possible_styles(red, blue, options):
    for field, fighter in (("red_style", red), ("blue_style", blue)):
        if fighter.style != Style.EITHER:
            options = options._replace(**{field: None})
    return red, blue, options


def without_fault(card):
    return card._replace(fault=None)


PAIRING = st.builds(with_possible_styles, *map(accepted, (Fighter, Fighter, BoutOptions)))
ODD_DECK = st.builds(
    odd_deck,
    st.lists(accepted(ActionCard).map(with_one_action).map(without_fault), min_size=1, max_size=3),
    st.sampled_from([100, 90, 40]),
    st.integers(0, 99),
)
DECK = st.none() | ODD_DECK
