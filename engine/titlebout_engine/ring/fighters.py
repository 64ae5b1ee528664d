"""What a fighter card holds."""

from collections.abc import Iterable
from typing import Annotated

from titlebout_engine.ring.terms import Span, Term

GRID_COLUMNS = Span(0, 10)

GridRating = Annotated[int, GRID_COLUMNS]
ActionBand = Annotated[int, Span(0, 80)]
Control = Annotated[int, Span(1, 20)]


class Style(Term):
    BOXER = 1
    SLUGGER = 2
    EITHER = 3


class FoulRating(Term):
    A = 1
    B = 2
    C = 3
    D = 4
    E = 5


def has_anger(traits: Iterable[str]) -> bool:
    return "anger" in [trait.lstrip()[:5].lower() for trait in traits]
