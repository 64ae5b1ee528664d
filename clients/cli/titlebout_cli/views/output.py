"""Writes a reply to standard output, for people or as JSON."""

import errno
import json
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich import box
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from titlebout_cli.wording import printable

M = TypeVar("M", bound=Message)
View = Iterable[RenderableType]
CellText = str | Text

_RULE_UNDER_HEAD = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)
_GAP = 2

as_object = partial(
    MessageToDict, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
)


def show(message: M, view: Callable[[M], View], as_json: bool) -> None:
    if as_json:
        write(json.dumps(as_object(message), indent=2))
    else:
        show_view(view(message))


def show_view(view: View) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        for part in view:
            # A line that must not wrap, such as a command to copy, is left to the terminal.
            console.print(part, soft_wrap=isinstance(part, Text) and part.no_wrap)
    write("\n".join(line.rstrip() for line in capture.get().splitlines()))


def write(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OSError(f"cannot write the output: {os.strerror(error.errno or errno.EIO)}") from None


def plain(text: CellText, style: str = "") -> Text:
    """Text that can be neither markup nor a terminal escape."""
    return text if isinstance(text, Text) else Text(printable(text), style)


def unwrapped(text: str, style: str = "") -> Text:
    line = plain(text, style)
    line.no_wrap = True
    return line


def heading(text: str) -> View:
    return "", plain(text, "bold")


def table(header: Sequence[str], rows: Iterable[Sequence[CellText]]) -> Table:
    """A table in plain ASCII, which any terminal can show."""
    result = Table(box=_RULE_UNDER_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in header:
        result.add_column(plain(title), overflow="fold")
    for row in rows:
        result.add_row(*map(plain, row))
    return result


@dataclass
class Grid:
    """A table that goes on below, first column repeated, instead of squeezing its cells."""

    header: list[str]
    rows: list[list[Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = [max(map(len, cells)) for cells in zip(self.header, *self.rows, strict=True)]
        parts = [[0, 1]]
        for index in range(2, len(widths)):
            if sum(widths[i] + _GAP for i in parts[-1]) + widths[index] > options.max_width:
                parts.append([0])
            parts[-1].append(index)
        for part in parts:
            yield ""
            yield table([self.header[i] for i in part], ([r[i] for i in part] for r in self.rows))


def definitions(pairs: Iterable[tuple[CellText, CellText]], indent: int = 2) -> Padding:
    """Terms, each with its text wrapped beside it."""
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for term, text in pairs:
        grid.add_row(plain(term), plain(text))
    return Padding.indent(grid, indent)
