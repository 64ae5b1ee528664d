"""The action cards of a bout."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.ring.cards import D20, INJURY, JUDGES, RN, SPECIAL, JudgeLean
from titlebout_engine.validation.hints import rule_for
from titlebout_engine.validation.terms import Span, Term

DECK_SIZE = 100
HIGHEST_COUNT = 9

Twenty = Annotated[int, D20.span]
Eighty = Annotated[int, RN.span]
Count = Annotated[int, Span(1, HIGHEST_COUNT)]


class SpecialAction(Term):
    FOUL = 1
    SLIP = 2
    LULL = 3


class Incident(Term):
    INJURY = 1
    SPECIAL_ACTION = 2


class RingPosition(Term):
    CENTRE = 1
    ROPES = 2
    CORNER = 3


class ActionCard(NamedTuple):
    """A card has either an `action` number or a `special` action."""

    control: Twenty
    kd: Twenty
    ko: Twenty
    action: Eighty | None
    special: SpecialAction | None
    result: Eighty
    count: Count  # type: ignore[assignment]
    cut: Twenty | None
    position: RingPosition
    judges: Annotated[tuple[JudgeLean, ...], Span(JUDGES, JUDGES)]
    # The rest count only with the option `injuries` or `special_actions`.
    kd2: Twenty | None = None
    injury: Annotated[int, INJURY.span] | None = None
    special_action: Annotated[int, SPECIAL.span] | None = None
    incident: Incident | None = None
    # What was wrong with their columns in the deck's file.
    fault: str | None = None

    @property
    def rn(self) -> int:
        return self.action or self.result


# How many of a card's fields every bout reads.
USUAL_FIELDS = ActionCard._fields.index("kd2")

Deck = Annotated[tuple[ActionCard, ...], Span(DECK_SIZE, DECK_SIZE)]


def validated_deck(cards: Sequence[ActionCard], path: str = "deck") -> Deck:
    faults: list[Fault] = []
    deck: Deck = rule_for(Deck).apply(cards, path, faults)
    faulty = {fault.field for fault in faults}
    for index, card in enumerate(deck or ()):
        where = f"{path}[{index}]"
        if card is None or {f"{where}.action", f"{where}.special"} & faulty:
            continue
        if card.action and card.special:
            message = "is given beside `special`; give one of the two"
            faults.append(Fault(Reason.CONFLICTING_FIELDS, f"{where}.action", message))
        elif not (card.action or card.special):
            message = f"is missing; give {RN.span}, or `special`"
            faults.append(Fault(Reason.MISSING_FIELD, f"{where}.action", message))
    if faults:
        raise Refusal(faults)
    return deck
