"""The columns of a deck, and the card that a row of them makes."""

import re
from typing import Annotated, Any

from titlebout_engine.faults import Fault
from titlebout_engine.files.cells import RawCell, key_of, spelling_for, term
from titlebout_engine.files.columns import BadCell, Columns, FileColumn, column_for
from titlebout_engine.files.rows import FileLayout, FileRow
from titlebout_engine.ring.cards import JUDGES, JudgeLean
from titlebout_engine.ring.deck import (
    DECK_SIZE,
    USUAL_FIELDS,
    ActionCard,
    Eighty,
    Incident,
    RingPosition,
    SpecialAction,
)
from titlebout_engine.validation.hints import Rule, rule_for
from titlebout_engine.validation.terms import Span

_NUMBER_RULE = rule_for(Annotated[int, Span(1, DECK_SIZE)] | None)
CARD = FileColumn("Card", _NUMBER_RULE, spelling_for(int), ("Card No", "Card Number", "Number"))

_ACTION = column_for(ActionCard, "action", "Action")
_NEEDED_ACTION = rule_for(Eighty)
_ANY_ACTION = f"{_ACTION.rule.allowed}, or one of {', '.join(SpecialAction.__members__)}"
# Every way of heading a deck begins with the card's number and these, and ends with the judges.
_FIELDS = ("control", "kd", "ko", "result", "count", "cut", "position")
_ABBREVIATIONS = ("kd", "ko")
# How an owner's Cards sheet writes things.
_LEANS = {"hs": JudgeLean.HIGH_SCORER, "ls": JudgeLean.LOW_SCORER}
SPECIAL_NUMBERS = {81: SpecialAction.FOUL, 82: SpecialAction.LULL, 83: SpecialAction.LULL}
INCIDENT_NUMBERS = {82: Incident.INJURY, 83: Incident.SPECIAL_ACTION}
_CUT_NUMBERS = {"y": 1, "yes": 1, "n": None, "no": None}
_ACTION_NUMBER = rule_for(Annotated[int, Span(1, max(SPECIAL_NUMBERS))])
_CUT = column_for(ActionCard, "cut", "Cut")
_PLACES = re.compile("centre|center|ropes|corner")


def judge_lean(cell: RawCell) -> Any:
    return _LEANS.get(_key(cell)) or term(JudgeLean, cell)


def _key(cell: RawCell) -> str:
    return key_of(cell) if isinstance(cell, str) else ""


def _any_action(cell: RawCell) -> Any:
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


def _numbered_action(value: Any, path: str, faults: list[Fault]) -> Any:
    number = _ACTION_NUMBER.apply(value, path, faults)
    return number if faults else INCIDENT_NUMBERS.get(number) or SPECIAL_NUMBERS.get(number, number)


def _cut(cell: RawCell) -> Any:
    return _CUT_NUMBERS.get(_key(cell), spelling_for(int)(cell))


def _clean_cut(value: Any, path: str, faults: list[Fault]) -> Any:
    number = _CUT.rule.apply(value, path, faults)
    faults[:] = [fault._replace(message=f"{fault.message}, Y or N") for fault in faults]
    return number


def _position(cell: RawCell) -> Any:
    """Finds the place in a phrase such as "Left Neutral Corner"."""
    places = _PLACES.findall(_key(cell))
    return term(RingPosition, places[0] if len(places) == 1 else cell)


def _judges(prefix: str) -> Columns:
    judges = range(1, JUDGES + 1)
    return tuple(
        FileColumn(f"{prefix}{judge}", rule_for(JudgeLean), judge_lean) for judge in judges
    )


def _heading(field: str) -> str:
    return field.upper() if field in _ABBREVIATIONS else field.title()


# Only some options read these, so a deck opens whatever they hold.
_LATER = {
    "kd2": ("KD2",),
    "injury": ("Injury", "Injuries"),
    "special_action": ("Special Action", "Special Actions"),
}
_LATER_COLUMNS = [
    column_for(ActionCard, f, *names)._replace(lenient=True) for f, names in _LATER.items()
]
_LATER_FIELDS = ActionCard._fields[USUAL_FIELDS:]
LATER_HEADINGS = {*_LATER_FIELDS, *(column.heading for column in _LATER_COLUMNS)}
_TABLE = (
    CARD,
    *(column_for(ActionCard, field, _heading(field)) for field in _FIELDS),
    FileColumn(_ACTION.heading, Rule(_ANY_ACTION, _clean_action), _any_action),
    *_judges("Judge "),
    *_LATER_COLUMNS,
)
_CARDS_SHEET = (
    CARD,
    column_for(ActionCard, "control", "CF"),
    column_for(ActionCard, "kd", "KD"),
    column_for(ActionCard, "ko", "KOR"),
    column_for(ActionCard, "result", "Result"),
    column_for(ActionCard, "count", "KDC"),
    _CUT._replace(rule=_CUT.rule._replace(apply=_clean_cut), spelling=_cut),
    column_for(ActionCard, "position", "Ring Position", "Position")._replace(spelling=_position),
    FileColumn("RN", _ACTION_NUMBER._replace(apply=_numbered_action), spelling_for(int)),
    *_judges("J"),
    *_LATER_COLUMNS,
)
_MESSAGE_FIELDS = (*_FIELDS, "action", "special", "judges", *_LATER_FIELDS)
_MESSAGE = (
    CARD,
    *(column_for(ActionCard, f, f)._replace(lenient=f in _LATER_FIELDS) for f in _MESSAGE_FIELDS),
)

DECK = FileLayout("deck", "cards", "card", (_TABLE,), _MESSAGE)
DECK_OR_CARDS_SHEET = DECK._replace(table_columns=(_TABLE, _CARDS_SHEET))


def number_of(record: FileRow) -> Any:
    return record.values[0]


def card_of(record: FileRow) -> ActionCard:
    values: list[Any] = [
        None if c.lenient and isinstance(v, BadCell) else v
        for c, v in zip(record.columns, record.values, strict=True)
    ][1:]
    if record.columns is not _MESSAGE:
        action, *others = values[len(_FIELDS) :]
        incident = action if isinstance(action, Incident) else None
        action = SpecialAction.LULL if incident else action
        actions = (None, action) if isinstance(action, SpecialAction) else (action, None)
        values[len(_FIELDS) :] = [
            *actions,
            tuple(others[:JUDGES]),
            *others[JUDGES:],
            incident,
            None,
        ]
    return ActionCard(**dict(zip(_MESSAGE_FIELDS, values, strict=True)))


def action_fault(card: ActionCard) -> str:
    """A message has two fields for the action, of which exactly one is given."""
    if card.action and card.special:
        return "is given beside `special`; give one of the two"
    return "" if card.action or card.special else f"is missing; give {_ANY_ACTION}"
