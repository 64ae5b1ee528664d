"""Lists of results, as --bouts-out writes them and a spreadsheet may have saved them again."""

import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.files.columns import Columns, FileColumn
from titlebout_engine.files.problems import OtherKind, Unreadable
from titlebout_engine.files.reading import rows_of
from titlebout_engine.files.rows import FileLayout, TableReader
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.validation.hints import optional, rule_for

BOUTS_FILE = "titlebout.bouts"
_FILE_VERSION = 1
_RED_SCORES = {Winner.RED: 1.0, Winner.BLUE: 0.0, Winner.EVEN: 0.5}
_WITHOUT_WINNER = (Method.DRAW, Method.TECHNICAL_DRAW, Method.NO_CONTEST)
# A fight card may have the headings of names and nicknames, but it lacks the other three.
_MOST_MISSING = 2


class ListedBout(NamedTuple):
    row: int
    # A name and a nickname.
    red: tuple[str, str]
    blue: tuple[str, str]
    # 1 if red won, 0 if blue won, and otherwise a half.
    red_score: float
    method: Method
    seed: str
    title: str


def _text(text: str) -> str | None:
    return " ".join(unicodedata.normalize("NFC", text).split()) or None


def _columns(joint: str, mark: str) -> Columns:
    """`mark` is what keeps a spreadsheet from taking a text for a formula."""

    def column(heading: str, hint: Any, spell: Callable[[str], Any] = _text) -> FileColumn:
        def spelling(cell: Any) -> Any:
            return spell(cell.removeprefix(mark)) if isinstance(cell, str) else cell

        return FileColumn(heading, rule_for(hint), spelling)

    def may_be_blank(needed: FileColumn) -> FileColumn:
        return needed._replace(rule=optional(needed.rule)._replace(optional=False))

    def word(heading: str, terms: type[Winner | Method]) -> FileColumn:
        def spell(text: str) -> Any:
            name = "_".join(text.upper().replace("-", " ").split())
            return terms.__members__.get(name, text or None)

        return column(heading, terms, spell)

    return (
        column(f"red{joint}name", str),
        may_be_blank(column(f"red{joint}nickname", str)),
        column(f"blue{joint}name", str),
        may_be_blank(column(f"blue{joint}nickname", str)),
        word("winner", Winner),
        word("method", Method),
        column("seed", str)._replace(is_unique=True),
        column("title", str | None),
    )


def _check_fields(fields: dict[str, Any]) -> None:
    if fields.get("filetype") != BOUTS_FILE:
        raise OtherKind(f"is not a list of bouts: its file_type is not {BOUTS_FILE!r}")
    if (version := fields.get("fileversion", "")) not in (f"{_FILE_VERSION}", f"{_FILE_VERSION}.0"):
        advice = "upgrade titlebout to read a later one"
        raise Unreadable(f"file_version is {quoted(version)}, not {_FILE_VERSION}; {advice}")


RESULTS = FileLayout(
    noun="list of bouts",
    list_key="bouts",
    item_key="",
    table_columns=(_columns("_", "'"),),
    message_columns=_columns(".", ""),
    keeps_errors=True,
    limits=None,
    has_whole_rows=True,
    check_fields=_check_fields,
)


class ResultList:
    """The sound bouts of a file, each as it is read. Reading stops once it has many faults."""

    def __init__(self, file: BinaryIO, encoding: str = "") -> None:
        self._reader = TableReader(RESULTS)
        self._rows = rows_of(file, self._reader, encoding=encoding)
        self.findings = self._reader.findings
        self._has_bouts = False

    def __iter__(self) -> Iterator[ListedBout]:
        faults = self.findings.faults
        for row, _, values, is_sound in self._rows:
            if faults.count > FAULTS_SHOWN:
                return
            if not is_sound:
                continue
            red, red_nickname, blue, blue_nickname, winner, method, seed, title = values
            if (method in _WITHOUT_WINNER) != ((score := _RED_SCORES[winner]) == 0.5):
                message = f"is {winner.name}, which does not fit the method {method.name}"
                faults.add(row, "winner", message)
                continue
            self._has_bouts = True
            red, blue = (red, red_nickname or ""), (blue, blue_nickname or "")
            seed = seed.removeprefix("'").strip().replace("_", "")
            yield tuple.__new__(ListedBout, (row, red, blue, score, method, seed, title or ""))

    @property
    def is_other_kind(self) -> bool:
        """Whether the file, once read, has turned out to hold something else, such as a roster."""
        header = self._reader.header
        if header and len(header.missing()) > _MOST_MISSING:
            return True
        return isinstance(self._reader.stopped_by, OtherKind) and not self._has_bouts
