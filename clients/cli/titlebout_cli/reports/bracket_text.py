"""Draws a bracket for a terminal."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import chop_cells, set_cell_size

from titlebout_cli.reports.bracket import Section, fitted, notes, sections, widest_side
from titlebout_cli.reports.report import Report
from titlebout_cli.wording import counted

_NARROWEST_SIDE = 16
# A joint with a space on each side.
_GAP = 3


def bracket_lines(report: Report, width: int) -> list[str]:
    if not report.has_bracket:
        return []
    width = max(width, _NARROWEST_SIDE)
    drawn = sections(report, (width + _GAP) // (_NARROWEST_SIDE + _GAP))
    wanted = max(widest_side(drawn), _NARROWEST_SIDE)
    lines = []
    for section in drawn:
        if section.title:
            lines += [section.title, "=" * len(section.title)]
        if section.hidden_stages:
            lines += textwrap.wrap(
                f"Too wide to show {counted(section.hidden_stages, 'earlier stage')}; "
                "--out FILE.svg draws them all.",
                width,
            )
        cells = min(wanted, (width + _GAP) // len(section.headings) - _GAP)
        lines += [*_headings(section, cells), "", *_tree(section, cells), ""]
    for note in notes(report, drawn):
        lines += (part for line in textwrap.wrap(note, width) for part in chop_cells(line, width))
    return [line.rstrip() for line in lines]


def _headings(section: Section, cells: int) -> Iterator[str]:
    wrapped = (textwrap.wrap(heading, cells) for heading in section.headings)
    for parts in zip_longest(*wrapped, fillvalue=""):
        yield "".join(set_cell_size(part, cells + _GAP) for part in parts)


def _tree(section: Section, cells: int) -> Iterator[str]:
    # Each column is the gap before it, then its text.
    grid = [[" " * _GAP, " " * cells] * len(section.headings) for _ in range(section.rows)]
    for box in section.boxes:
        gap, text = 2 * box.column, 2 * box.column + 1
        grid[box.row][text] = "-" * cells
        for row, side in zip((box.row - 1, box.row + 1), box.sides, strict=True):
            label = set_cell_size(fitted(side, cells), cells - len(side.score))
            grid[row][text] = label + side.score
        if len(box.feeders) == 1:
            grid[box.row][gap] = "---"
        elif box.feeders:
            top, bottom = box.feeders
            for row in range(top, bottom):
                grid[row][gap] = " | "
            grid[top][gap] = grid[bottom][gap] = "-+ "
            grid[box.row][gap] = " +-"
    return ("".join(row[1:]) for row in grid)
