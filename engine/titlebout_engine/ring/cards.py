"""A turned card, and the numbers that a roll can read from it."""

from typing import Any, NamedTuple

from titlebout_engine.validation.terms import Span, Term

JUDGES = 3


class JudgeLean(Term):
    HIGH_SCORER = 1
    LOW_SCORER = 2
    EVEN = 3


class Card(NamedTuple):
    """A turned card. Only the number that its roll reads is needed."""

    rn: int | None = None
    d20: int | None = None
    judge: JudgeLean | None = None
    injury: int | None = None
    special: int | None = None


class Number(NamedTuple):
    """One of a card's numbers. A fair card shows each entry of `faces` equally often."""

    name: str
    faces: tuple[int, ...]

    @property
    def span(self) -> Span:
        return Span(self.faces[0], self.faces[-1])

    def on_a_card(self, face: Any) -> Card:
        return Card(**{self.name: face})


def _shown_by(*cards: int) -> tuple[int, ...]:
    """The faces from 0 up, each as often as the boxed deck has it."""
    return tuple(face for face, count in enumerate(cards) for _ in range(count))


RN = Number("rn", tuple(range(1, 81)))
D20 = Number("d20", tuple(range(1, 21)))
JUDGE = Number(
    "judge", (JudgeLean.HIGH_SCORER,) * 58 + (JudgeLean.LOW_SCORER,) * 24 + (JudgeLean.EVEN,) * 18
)
INJURY = Number("injury", _shown_by(72, 5, 4, 2, 6, 2, 1, 2, 2, 2, 2))
SPECIAL = Number("special", _shown_by(78, 3, 1, 2, 2, 3, 4, 2, 1, 1, 1, 1, 1))
NUMBERS = {number.name: number for number in (RN, D20, JUDGE, INJURY, SPECIAL)}
