"""Reads the parts of a card that flags give, by a roster's headings and as its cells are read."""

from collections.abc import Iterable
from typing import Any

from titlebout import TitleBoutError
from titlebout.toolkit import misfit
from titlebout_engine.files import ROSTER, key_of, spelling_for

# Each column by the API's name for it. In these headings a bare KO is the fighter's own.
_COLUMNS = {
    field.heading.replace("strategy.", "strategy_").rpartition(".")[2]: column
    for field, column in zip(ROSTER.message_columns, ROSTER.table_columns[1], strict=True)
    if not field.heading.startswith("fatigued")
}
_NAMES = {
    key_of(heading): name
    for name, column in _COLUMNS.items()
    for heading in (name, column.heading, f"Fresh {column.heading}")
}


def read_as_cell(name: str, text: str | None) -> Any:
    """What cannot be read stays text, for the SDK to refuse."""
    return text and _COLUMNS[name].spelling(text)


def fixed_ratings(flags: Iterable[str]) -> dict[str, int]:
    fixed: dict[str, int] = {}
    for item in (item for text in flags for item in spelling_for(tuple[str, ...])(text) or [text]):
        heading, _, text = item.partition("=")
        name = _NAMES.get(key_of(heading), heading)
        value = (_COLUMNS.get(name) or _COLUMNS["kp"]).spelling(text)
        if not isinstance(value, int):
            raise misfit("--fix", "a rating and its value, such as KP=9 or FOUL=B", item)
        if fixed.setdefault(name, value) != value:
            raise TitleBoutError(f"--fix: {heading} is given twice")
    return fixed
