"""Finds a card in the deck by what is printed on it. A card's number is its place, from 1."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from titlebout.v1.deck_pb2 import ActionCard, Deck, RingPosition
from titlebout.v1.ring_pb2 import JudgeLean
from titlebout_cli.interactive.answers import MistypedError
from titlebout_cli.views.table import HOW_TO_TYPE, face
from titlebout_cli.wording import enum_word
from titlebout_engine.files import INCIDENT_NUMBERS, SPECIAL_NUMBERS

_TYPED = re.compile(r"([0-9]+)[\s,/-]+([0-9]+|foul|lull|slip)")
# As an owner's cards have them.
_ACTIONS = {str(number): action.word for number, action in SPECIAL_NUMBERS.items()}
_SPELLINGS = {"y": "1", "n": "none", "center": "centre", "hs": "high", "ls": "low", "e": "even"}


class Question(NamedTuple):
    """What tells some cards apart, with the cards that fit each answer."""

    about: str
    answers: dict[str, list[int]]

    def fitting(self, line: str) -> list[int] | None:
        word = line.lower().lstrip("0") or line[:1]
        return self.answers.get(_SPELLINGS.get(word, word))


def cards_typed(deck: Deck, line: str) -> list[int]:
    """Every card with this control number and action."""
    if not (typed := _TYPED.fullmatch(line.lower())):
        raise MistypedError(HOW_TO_TYPE)
    control, action = (part.lstrip("0") or "0" for part in typed.groups())
    wanted = f"{control} {_ACTIONS.get(action, action)}"
    if found := [n for n in range(1, len(deck.cards) + 1) if face(deck, n) == wanted]:
        incident = int(INCIDENT_NUMBERS.get(int(action), 0)) if action in _ACTIONS else 0
        return [n for n in found if incident and deck.cards[n - 1].incident == incident] or found
    raise MistypedError(
        f"No card of the loaded deck has control {control} and action {action}. "
        "Look again; if that is what it says, the bout needs your own --deck."
    )


def question_for(deck: Deck, numbers: Sequence[int]) -> Question | None:
    """The one that tells the most of these cards apart; None if they are alike in everything."""
    answers: dict[str, dict[str, list[int]]] = {}
    for number in numbers:
        for about, value in _other_values(deck.cards[number - 1]).items():
            answers.setdefault(about, {}).setdefault(str(value), []).append(number)
    best = max(answers, key=lambda about: len(answers[about]))
    return Question(best, answers[best]) if len(answers[best]) > 1 else None


def _other_values(card: ActionCard) -> dict[str, int | str]:
    leans = (enum_word(JudgeLean.DESCRIPTOR, lean).removesuffix("_scorer") for lean in card.judges)
    return {
        "result": card.result,
        "KD number": card.kd,
        "KO number": card.ko,
        "count": card.count,
        "ring position": enum_word(RingPosition.DESCRIPTOR, card.position),
        "cut number": card.cut or "none",
        **{f"lean for judge {number}": lean for number, lean in enumerate(leans, 1)},
        "KD2 number": card.kd2,
        "injury number": card.injury,
        "special-action number": card.special_action,
    }
