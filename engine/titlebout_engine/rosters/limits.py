"""How large a file may be, and reading one no further than that."""

from os import PathLike, fspath
from pathlib import Path

from titlebout_engine.faults import Reason, Refusal, past_limit

MAX_FILE_BYTES = 10_000_000
MAX_FILE_ROWS = 100_000
# Room for the most rows of a roster. Empty cells take time too.
MAX_FILE_CELLS = 6_000_000
MAX_SHEETS = 255

FilePath = str | PathLike[str]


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


def check_bytes(size: int, subject: str = "the file") -> None:
    if size > MAX_FILE_BYTES:
        raise past_limit("max_file_bytes", MAX_FILE_BYTES, "", subject)


def check_rows(rows: int, subject: str = "the file") -> None:
    if rows > MAX_FILE_ROWS:
        raise past_limit("max_file_rows", MAX_FILE_ROWS, "", subject)


def check_cells(cells: int, subject: str) -> None:
    if cells > MAX_FILE_CELLS:
        raise past_limit("max_file_cells", MAX_FILE_CELLS, "", subject)
