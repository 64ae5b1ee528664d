"""Reads a list of bouts that --bouts-out wrote, and that a spreadsheet may have saved again."""

import codecs
import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from titlebout_cli.saves.file_header import BOUTS_FILE
from titlebout_cli.saves.reading import check_header
from titlebout_engine.ring.bout_terms import Method

_WHAT = "a list of bouts from 'titlebout tournament --bouts-out'"
_COLUMNS = ("red_name", "red_nickname", "blue_name", "blue_nickname", "winner", "method", "seed")
_TITLE = "title"
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADINGS = 20
_LONGEST_HEADINGS = 10_000
_UNDECODED = re.compile("[\ud800-\udfff]")
_RED_SCORES = {"RED": 1.0, "BLUE": 0.0, "EVEN": 0.5}
_WITHOUT_WINNER = (Method.DRAW, Method.TECHNICAL_DRAW, Method.NO_CONTEST)
_remembered = lru_cache(2**16)

# A bout's place in its file, and its texts for _COLUMNS and _TITLE, or what is wrong with it.
_Rows = Iterator[tuple[str, tuple[str, ...] | str]]


class OtherFileError(ValueError):
    """The file holds something else, such as a roster or standings."""


class Bout(NamedTuple):
    # Such as "row 7".
    place: str
    # A name and a nickname.
    red: tuple[str, str]
    blue: tuple[str, str]
    # 1 if red won, 0 if blue won, and otherwise a half.
    red_score: float
    method: Method
    seed: str
    title: str


def bouts_in(path: Path, encoding: str, fault: Callable[[str], None]) -> Iterator[Bout]:
    """Reports each faulty bout, and raises a ValueError if it cannot read on."""
    rows = _json_rows(path) if path.suffix.lower() == ".json" else _csv_rows(path, encoding)
    for place, cells in rows:
        if isinstance(cells, str):
            fault(f"{place}: {cells}")
            continue
        red, red_nickname, blue, blue_nickname, winner, method, seed, title = cells
        try:
            fighters = _fighter("red", red, red_nickname), _fighter("blue", blue, blue_nickname)
            seed = seed.strip().replace("_", "")
            yield Bout(place, *fighters, *_result(winner, method), seed, _tidy(title))
        except ValueError as error:
            fault(f"{place}: {error}")


@_remembered
def _fighter(corner: str, name: str, nickname: str) -> tuple[str, str]:
    if not name.strip():
        raise ValueError(f"the {corner} fighter has no name")
    return _tidy(name), _tidy(nickname)


@_remembered
def _tidy(text: str) -> str:
    if _UNDECODED.search(text):
        raise ValueError("is in another encoding; name it with --encoding, such as cp1252")
    return " ".join(unicodedata.normalize("NFC", text).split())


@_remembered
def _result(winner: str, method: str) -> tuple[float, Method]:
    score, known = _RED_SCORES.get(_word(winner)), Method.__members__.get(_word(method))
    if score is None:
        raise ValueError(f"winner is {winner[:40]!r}, not one of {', '.join(_RED_SCORES)}")
    if known is None:
        raise ValueError(f"method is {method[:40]!r}, not one of {', '.join(Method.__members__)}")
    if (known in _WITHOUT_WINNER) != (score == _RED_SCORES["EVEN"]):
        raise ValueError(f"winner is {_word(winner)}, which does not fit the method {known.name}")
    return score, known


def _word(text: str) -> str:
    return "_".join(text.upper().replace("-", " ").split())


def _csv_rows(path: Path, encoding: str) -> _Rows:
    with path.open("rb") as binary:
        # A season may have files as they were written beside one that was saved in a code page.
        if not encoding or binary.peek().startswith(codecs.BOM_UTF8):
            encoding = "utf-8-sig"
        file = io.TextIOWrapper(binary, encoding, "surrogateescape", newline="")
        row, separator, headings = _headings(file)
        pick = itemgetter(*(headings.index(name) for name in _COLUMNS))
        title = headings.index(_TITLE) if _TITLE in headings else len(headings)
        width = 1 + max(map(headings.index, _COLUMNS))
        try:
            for cells in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
                row += 1
                if not any(map(str.strip, cells)):
                    continue
                if len(cells) < width or any(cells[len(headings) :]):
                    yield f"row {row}", f"ends in column {len(cells)} of {len(headings)}"
                    continue
                texts = *pick(cells), cells[title] if title < len(cells) else ""
                # The mark that keeps a spreadsheet from taking a name for a formula.
                yield f"row {row}", tuple([text.removeprefix("'") for text in texts])
        except csv.Error as error:
            raise ValueError(f"row {row + 1}: has a stray quote or a huge cell: {error}") from None


def _headings(file: TextIO) -> tuple[int, str, list[str]]:
    """The row of the headings, the separator and the headings."""
    lines = iter(lambda: file.readline(_LONGEST_HEADINGS), "")
    for row, line in enumerate(islice(lines, _LINES_ABOVE_HEADINGS + 1), 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            headings = [_word(cell).lower() for cell in cells]
            # A fight card may have some of the headings, but it has no results.
            if sum(name in headings for name in _COLUMNS) <= len(_COLUMNS) // 2 + 1:
                continue
            for name in (*_COLUMNS, _TITLE):
                if (count := headings.count(name)) != 1 and (count or name != _TITLE):
                    raise ValueError(f"row {row}: needs one column {name}, and has {count}")
            return row, separator, headings
    raise OtherFileError(f"is not {_WHAT}: it has no headings {', '.join(_COLUMNS)} in UTF-8")


def _json_rows(path: Path) -> _Rows:
    texts: dict[str, str] = {}

    def compact(fields: dict[str, Any]) -> Any:
        """Shrinks each bout as it is parsed, since its objects take ten times its text."""
        cells = _json_cells(fields) if "method" in fields else None
        return tuple([texts.setdefault(cell, cell) for cell in cells]) if cells else fields

    try:
        saved = json.loads(path.read_text("utf-8-sig"), object_hook=compact)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is cut short or is not valid JSON in UTF-8: {error}") from None
    if not isinstance(saved, dict) or saved.get("file_type") != BOUTS_FILE:
        raise OtherFileError(f"is not {_WHAT}: its file_type is not {BOUTS_FILE!r}")
    check_header(saved, BOUTS_FILE, _WHAT)
    if not isinstance(saved.get("bouts"), list):
        raise ValueError("has no list under 'bouts'")
    lack = "needs red and blue with a name each, and winner, method and seed, all as strings"
    for number, bout in enumerate(saved["bouts"], 1):
        yield f"bout {number}", bout if isinstance(bout, tuple) else lack


def _json_cells(bout: dict[str, Any]) -> tuple[str, ...] | None:
    try:
        red, blue = bout["red"], bout["blue"]
        cells = (
            *(red["name"], red.get("nickname") or "", blue["name"], blue.get("nickname") or ""),
            *(bout["winner"], bout["method"], bout["seed"], bout.get(_TITLE) or ""),
        )
    except (KeyError, TypeError):
        return None
    return cells if set(map(type, cells)) == {str} else None
