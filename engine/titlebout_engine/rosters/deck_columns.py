"""The columns of a deck, and the card that a row of them makes."""

from typing import Annotated, Any

from titlebout_engine.faults import Fault
from titlebout_engine.ring.cards import JUDGES, JudgeLean
from titlebout_engine.ring.deck import DECK_SIZE, ActionCard, Eighty, SpecialAction
from titlebout_engine.rosters.cells import Cell, spelling_for, term
from titlebout_engine.rosters.columns import Column, column_for
from titlebout_engine.rosters.records import FileKind, Record
from titlebout_engine.validation.hints import Rule, rule_for
from titlebout_engine.validation.terms import Span

_NUMBER_RULE = rule_for(Annotated[int, Span(1, DECK_SIZE)] | None)
CARD = Column("Card", _NUMBER_RULE, spelling_for(int), ("Card No", "Card Number", "Number"))

_ACTION = column_for(ActionCard, "action", "Action")
_NEEDED_ACTION = rule_for(Eighty)
_ANY_ACTION = f"{_ACTION.rule.allowed}, or one of {', '.join(SpecialAction.__members__)}"
# Every layout begins with the card's number and these, and ends with the judges.
_FIELDS = ("control", "kd", "ko", "result", "count", "cut", "position")
_ABBREVIATIONS = ("kd", "ko")


def _any_action(cell: Cell) -> Any:
    special = term(SpecialAction, cell)
    return special if isinstance(special, SpecialAction) else _ACTION.spelling(cell)


def _clean_action(value: Any, path: str, faults: list[Fault]) -> Any:
    if isinstance(value, SpecialAction):
        return value
    number = _NEEDED_ACTION.apply(value, path, faults)
    faults[:] = [
        fault._replace(message=fault.message.removesuffix(_ACTION.rule.allowed) + _ANY_ACTION)
        for fault in faults
    ]
    return number


def _heading(field: str) -> str:
    return field.upper() if field in _ABBREVIATIONS else field.title()


_TABLE = (
    CARD,
    *(column_for(ActionCard, field, _heading(field)) for field in _FIELDS),
    Column(_ACTION.heading, Rule(_ANY_ACTION, _clean_action), _any_action),
    *(
        Column(f"Judge {judge}", rule_for(JudgeLean), spelling_for(JudgeLean))
        for judge in range(1, JUDGES + 1)
    ),
)
_MESSAGE_FIELDS = (*_FIELDS, "action", "special", "judges")
_MESSAGE = (CARD, *(column_for(ActionCard, field, field) for field in _MESSAGE_FIELDS))

DECK = FileKind("deck", "cards", "card", (_TABLE,), _MESSAGE, takes_sheet=False)


def number_of(record: Record) -> Any:
    return record.values[0]


def card_of(record: Record) -> ActionCard:
    values = record.values[1:]
    if record.layout is _TABLE:
        action, *judges = values[len(_FIELDS) :]
        actions = (None, action) if isinstance(action, SpecialAction) else (action, None)
        values[len(_FIELDS) :] = [*actions, tuple(judges)]
    return ActionCard(**dict(zip(_MESSAGE_FIELDS, values, strict=True)))


def action_fault(card: ActionCard) -> str:
    """A message has two fields for the action, of which exactly one is given."""
    if card.action and card.special:
        return "is given beside `special`; give one of the two"
    return "" if card.action or card.special else f"is missing; give {_ANY_ACTION}"
