"""How large a file may be, and reading one no further than that."""

from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from titlebout_engine.faults import Reason, Refusal, past_limit

MAX_FILE_BYTES = 10_000_000
MAX_FILE_ROWS = 100_000
# Room for the most rows of a roster. Empty cells take time too.
MAX_FILE_CELLS = 6_000_000
MAX_SHEETS = 255
MAX_PARTS = 5000

FilePath = str | PathLike[str]


class TextLimits(NamedTuple):
    """What a layout allows of CSV and JSON. A workbook has the same limits in every layout."""

    bytes: int = MAX_FILE_BYTES
    rows: int = MAX_FILE_ROWS


def read_file(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"cannot read {fspath(path)!r}: {cause}"
        raise Refusal.of(Reason.INVALID_FILE, "", message) from None
    check_bytes(len(content))
    return content


def check_bytes(size: int, subject: str = "the file", most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise past_limit("max_file_bytes", most, "", subject)


def check_rows(rows: int, subject: str = "the file", most: int | None = None) -> None:
    if rows > (most := most or MAX_FILE_ROWS):
        raise past_limit("max_file_rows", most, "", subject)


def check_cells(cells: int, subject: str) -> None:
    if cells > MAX_FILE_CELLS:
        raise past_limit("max_file_cells", MAX_FILE_CELLS, "", subject)
