"""One reader of tables, and the layouts of rosters, decks, officials, fight cards and results."""

from titlebout_engine.files.bout_cells import (
    DATE_COLUMN,
    MONTH_NUMBERS,
    TITLE_SEPARATOR,
    date_of,
    day_comes_first,
    titles_of,
)
from titlebout_engine.files.cells import key_of, spelling_for, term
from titlebout_engine.files.deck_columns import DECK, INCIDENT_NUMBERS, SPECIAL_NUMBERS, judge_lean
from titlebout_engine.files.decks import parse_deck, read_deck
from titlebout_engine.files.fight_cards import FightCardRow, parse_fight_card
from titlebout_engine.files.formats.decoding import decoded
from titlebout_engine.files.headers import column_letters
from titlebout_engine.files.limits import (
    MAX_FILE_BYTES,
    MAX_FILE_CELLS,
    MAX_FILE_ROWS,
    MAX_PARTS,
    MAX_SHEETS,
    FilePath,
    read_file,
)
from titlebout_engine.files.official_lists import Officials, read_officials
from titlebout_engine.files.problems import (
    WHOLE_FILE,
    FileProblem,
    Problems,
    SheetWanted,
    Unreadable,
    invalid_file,
)
from titlebout_engine.files.reading import rows_of
from titlebout_engine.files.result_lists import BOUTS_FILE, ResultList
from titlebout_engine.files.roster_columns import ROSTER, fighter_of, values_of
from titlebout_engine.files.roster_warnings import MeantTraits, warn_about_fighter
from titlebout_engine.files.rows import FileLayout, TableReader

__all__ = [
    "BOUTS_FILE",
    "DATE_COLUMN",
    "DECK",
    "INCIDENT_NUMBERS",
    "MAX_FILE_BYTES",
    "MAX_FILE_CELLS",
    "MAX_FILE_ROWS",
    "MAX_PARTS",
    "MAX_SHEETS",
    "MONTH_NUMBERS",
    "ROSTER",
    "SPECIAL_NUMBERS",
    "TITLE_SEPARATOR",
    "WHOLE_FILE",
    "FightCardRow",
    "FileLayout",
    "FilePath",
    "FileProblem",
    "MeantTraits",
    "Officials",
    "Problems",
    "ResultList",
    "SheetWanted",
    "TableReader",
    "Unreadable",
    "column_letters",
    "date_of",
    "day_comes_first",
    "decoded",
    "fighter_of",
    "invalid_file",
    "judge_lean",
    "key_of",
    "parse_deck",
    "parse_fight_card",
    "read_deck",
    "read_file",
    "read_officials",
    "rows_of",
    "spelling_for",
    "term",
    "titles_of",
    "values_of",
    "warn_about_fighter",
]
