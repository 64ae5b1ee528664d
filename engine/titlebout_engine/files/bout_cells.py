"""Reads the cells that say when a bout is and what is at stake, on a fight card or in a list."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from titlebout_engine.faults import Fault, Reason, quoted
from titlebout_engine.files.cells import LONGEST_WORD, key_of, spelling_for, tidied
from titlebout_engine.files.columns import FileColumn
from titlebout_engine.validation.hints import Rule

TITLE_SEPARATOR = "; "
_YES = re.compile(r"yes|y|x|true|1(\.0)?|[\u2713\u2714\u2611\u2705]\ufe0f?")
# For a text without its spaces and punctuation, unless it has nothing else.
_NO = re.compile(
    r"[-\u2013\u2014\u2610\u2717\u2718\u274c]*|(n|no|false|0+|na|none|nil|null|exhibition|friendly|"
    r"(no|non|not|nota|notfor|notfora|notforthe|without)(title|belt|championship)s?)"
    r"(bout|fight|match|contest|atstake)?"
)
_MONTHS = "january february march april may june july august september october november december"
# Not the calendar module's names, which follow the locale.
MONTH_NUMBERS = {"sept": 9} | {
    word: number for number, name in enumerate(_MONTHS.split(), 1) for word in (name, name[:3])
}
# The time of day, and the other words of a spreadsheet's long dates.
_NOT_THE_DATE = re.compile(
    r"[ t]\d\d?:\d\d.*|\b(of|(mon|tues|wednes|thurs|fri|satur|sun)day)\b|[年月日년월일]"
)
_DATE_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)")
_TWO_NUMBERS = re.compile(r"(\d\d?)\W+(\d\d?)\W")
_A_DATE = "a date such as 1980-06-21"


def titles_of(cell: str) -> tuple[str, ...]:
    """The titles at stake, each once. A plain "yes" is the title "Title"."""
    parts = ["Title" if _YES.fullmatch(p.casefold()) else p for p in map(tidied, cell.split(";"))]
    return tuple({p.casefold(): p for p in parts if not _NO.fullmatch(key_of(p) or p)}.values())


def date_of(cell: str, day_first: bool | None = None) -> str:
    """A date in ISO 8601. Raises `ValueError`, whose text follows the name of the cell or flag."""
    text = _NOT_THE_DATE.sub(" ", cell[:LONGEST_WORD].casefold())
    parts = [number or word for number, word in _DATE_PARTS.findall(text)]
    if len(parts) == 1 and len(parts[0]) == len("19800621"):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    readings = []
    if len(parts) == 3 and len(parts[0]) == 4 and parts[0].isdigit():
        readings = [_date(*parts)]
    elif len(parts) == 3 and len(parts[2]) == 4:
        first, second, year = parts
        readings = [_date(year, second, first), _date(year, first, second)]
    found = list(dict.fromkeys(filter(None, readings)))
    if not found:
        is_short = len(parts) == 3 and all(len(part) < 4 for part in parts if part.isdigit())
        advice = ", with all four figures of its year" * is_short
        raise ValueError(f"is {quoted(cell)}; must be {_A_DATE}{advice}")
    if found[1:] and day_first is None:
        advice = f"write {found[0]} or {found[1]}"
        raise ValueError(f"is {quoted(cell)}, whose day and month could be swapped; {advice}")
    return found[0 if day_first else -1]


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What the dates of one column show of their order, if they show it and agree."""
    pairs = [tuple(map(int, found.groups())) for found in map(_TWO_NUMBERS.match, cells) if found]
    orders = {first > second for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def _date(year: str, month: str, day: str) -> str:
    try:
        return date(int(year), MONTH_NUMBERS.get(month) or int(month), int(day)).isoformat()
    except (ValueError, OverflowError):
        return ""


def _date_rule(value: Any, path: str, faults: list[Fault]) -> str | None:
    try:
        return None if value is None or not key_of(str(value)) else date_of(str(value))
    except ValueError as error:
        faults.append(Fault(Reason.UNKNOWN_VALUE, path, str(error)))
        return None


# Its values are ISO 8601 text, or None.
DATE_COLUMN = FileColumn("Date", Rule(_A_DATE, _date_rule, optional=True), spelling_for(str))
