"""Cards as a roster in CSV."""

from collections.abc import Iterable

from titlebout.v1.ring_pb2 import Fighter
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_engine.files import ROSTER, values_of
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Term
from titlebout_server.codec.cards import read_fighter


def roster_csv(fighters: Iterable[Fighter]) -> str:
    """Without the columns that no card uses."""
    rows = [[*map(_cell, values_of(validated(read_fighter(each))))] for each in fighters]
    headings = [column.heading for column in ROSTER.table_columns[0]]
    used = [cells for cells in zip(headings, *rows, strict=True) if set(cells[1:]) != {None}]
    return BOM + "".join(csv_cells(row) + LINE_END for row in zip(*used, strict=True))


def _cell(value: object) -> object:
    if isinstance(value, Term):
        return value.phrase.capitalize()
    text = "; ".join(value) if isinstance(value, tuple) else value
    return None if text == "" else text
