"""Fight cards from files."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from titlebout_engine.files.bout_cells import DATE_COLUMN, TITLE_SEPARATOR, titles_of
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
    date: str | None
    division: str | None
    referee: str | None


_COLUMNS = (
    column_for(FightCardRow, "red", "Red", "Red corner"),
    column_for(FightCardRow, "blue", "Blue", "Blue corner"),
    column_for(FightCardRow, "rounds", "Rounds"),
    column_for(FightCardRow, "title", "Title", "Titles"),
    DATE_COLUMN,
    column_for(FightCardRow, "division", "Division"),
    column_for(FightCardRow, "referee", "Referee"),
)
FIGHT_CARD = FileLayout(
    "fight card", "pairings", "pairing", (_COLUMNS,), _COLUMNS, names_unread=True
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
        red, blue, rounds, title, *more = (None if type(v) is BadCell else v for v in record.values)
        title = TITLE_SEPARATOR.join(titles_of(title or ""))
        bouts.append(FightCardRow(record.row, red or "", blue or "", rounds, title, *more))
    if not bouts and not reader.findings.faults.count:
        reader.findings.faults.add(WHOLE_FILE, "", "the file has no bouts")
    return bouts, reader.findings
