"""Fight cards from files."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from titlebout_engine.files.cells import key_of
from titlebout_engine.files.columns import BadCell, column_for
from titlebout_engine.files.problems import WHOLE_FILE, Findings
from titlebout_engine.files.reading import rows_of
from titlebout_engine.files.rows import FileLayout, TableReader
from titlebout_engine.ring.bout_terms import RoundNumber
from titlebout_engine.validation.terms import Span


class FightCardRow(NamedTuple):
    """A cell with a fault counts as blank."""

    row: Annotated[int, Span(1)]
    red: str
    blue: str
    rounds: RoundNumber | None
    title: str | None


_COLUMNS = (
    column_for(FightCardRow, "red", "Red", "Red corner"),
    column_for(FightCardRow, "blue", "Blue", "Blue corner"),
    column_for(FightCardRow, "rounds", "Rounds"),
    column_for(FightCardRow, "title", "Title"),
)
FIGHT_CARD = FileLayout(
    "fight card", "pairings", "pairing", (_COLUMNS,), _COLUMNS, names_unread=True
)
_YES = re.compile(r"yes|y|x|true|1|[\u2713\u2714\u2611\u2705]\ufe0f?")
# For a text without its spaces and punctuation, unless it has nothing else.
_NO = re.compile(
    r"[-\u2013\u2014\u2610\u2717\u2718\u274c]*|(n|no|false|0|na|none|nil|null|exhibition|friendly|"
    r"(no|non|not|nota|notfor|notfora|notforthe|without)(title|belt|championship)s?)"
    r"(bout|fight|match|contest|atstake)?"
)


def parse_fight_card(
    content: bytes,
    is_fighter: Callable[[str], bool],
    max_text: int | None = None,
    encoding: str = "",
) -> tuple[list[FightCardRow], Findings]:
    """A fighter alone in a row is half a bout, which `is_fighter` tells from a note."""
    reader = TableReader(FIGHT_CARD, max_text, is_fighter)
    bouts = []
    for record in rows_of(content, reader, encoding=encoding):
        red, blue, rounds, title = (None if type(v) is BadCell else v for v in record.values)
        bouts.append(FightCardRow(record.row, red or "", blue or "", rounds, _title(title or "")))
    if not bouts and not reader.findings.faults.count:
        reader.findings.faults.add(WHOLE_FILE, "", "the file has no bouts")
    return bouts, reader.findings


def _title(cell: str) -> str:
    """The title at stake, or "" if the cell says that there is none."""
    if _YES.fullmatch(cell.casefold()):
        return "Title"
    return "" if _NO.fullmatch(key_of(cell) or cell) else cell
