"""Draws a bracket as SVG."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from titlebout_cli.reports.bracket import (
    Box,
    BracketLine,
    Section,
    fitted,
    group_tables,
    notes,
    sections,
    widest_side,
)
from titlebout_cli.reports.report import Report

# In pixels. A monospaced font is the only kind whose widths are known without the font at hand.
_FONT, _CELL, _ROW, _PADDING, _GAP, _MARGIN = 13, 8, 14, 8, 32, 24
_LINE = 20
_BASELINE = 15
_WIDEST_SIDE = 48
_GROUPS_ABREAST = 4
_INK, _FAINT, _RULE, _WON = "#1b1f24", "#59636e", "#8c959f", "#fff3cd"


def bracket_svg(report: Report) -> str:
    drawn = sections(report)
    headings = max(len(heading) for section in drawn for heading in section.headings)
    groups = group_tables(report)
    members = (cell_len(f"{side.label} {side.score}") for each in groups.values() for side in each)
    sheet = _Sheet(max(headings, min(max([widest_side(drawn), *members]) + 1, _WIDEST_SIDE)))
    tables = list(groups.items())
    for start in range(0, len(tables), _GROUPS_ABREAST):
        sheet.add_groups(tables[start : start + _GROUPS_ABREAST])
    for section in drawn:
        sheet.add_section(section)
    champion, *key = notes(report, drawn)
    sheet.add_line(champion, bold=True)
    for note in [*key, f"Tournament seed: {report.start.tournament.seed}"]:
        sheet.add_line(note, bold=False)
    return sheet.finished()


class _Sheet:
    """A drawing that grows downwards."""

    def __init__(self, cells: int) -> None:
        self._cells = cells
        self._box_width = cells * _CELL + 2 * _PADDING
        self._right = self._bottom = _MARGIN
        self._svg = Element("svg", xmlns="http://www.w3.org/2000/svg")
        SubElement(self._svg, "title").text = "Tournament bracket"
        self._add("rect", width="100%", height="100%", fill="white")

    def add_line(self, text: str, bold: bool) -> None:
        self._text(_MARGIN, self._bottom, text, bold)
        self._right = max(self._right, _MARGIN + cell_len(text) * _CELL)
        self._bottom += _LINE

    def add_groups(self, tables: list[tuple[str, list[BracketLine]]]) -> None:
        for column, (title, members) in enumerate(tables):
            self._text(self._left(column), self._bottom, title, bold=True)
            for place, side in enumerate(members, 1):
                self._side(self._left(column), self._bottom + place * _LINE, side)
        self._right = max(self._right, self._left(len(tables)) - _GAP)
        self._bottom += (max(len(members) for _, members in tables) + 2) * _LINE

    def add_section(self, section: Section) -> None:
        if section.title:
            self.add_line(section.title, bold=True)
        for column, heading in enumerate(section.headings):
            self._text(self._left(column), self._bottom, heading, bold=False)
        self._right = max(self._right, self._left(len(section.headings)) - _GAP)
        self._bottom += _LINE + _ROW
        for box in section.boxes:
            self._box(box)
        self._bottom += section.rows * _ROW + _LINE

    def finished(self) -> str:
        width, height = self._right + _MARGIN, self._bottom + _MARGIN
        self._svg.attrib |= {
            "width": str(width),
            "height": str(height),
            "viewBox": f"0 0 {width} {height}",
            "font-family": "Menlo, Consolas, 'DejaVu Sans Mono', monospace",
            "font-size": str(_FONT),
        }
        indent(self._svg)
        return tostring(self._svg, encoding="unicode") + "\n"

    def _box(self, box: Box) -> None:
        left, rule = self._left(box.column), self._bottom + box.row * _ROW
        for row in box.feeders:
            path = f"M{left - _GAP} {self._bottom + row * _ROW}h{_GAP // 2}V{rule}H{left}"
            self._add("path", d=path, fill="none", stroke=_RULE)
        for top, side in zip((rule - _LINE, rule), box.sides, strict=True):
            self._side(left, top, side)

    def _side(self, left: int, top: int, side: BracketLine) -> None:
        fill = _WON if side.won else "white"
        self._add(
            "rect", x=left, y=top, width=self._box_width, height=_LINE, fill=fill, stroke=_RULE
        )
        self._text(left + _PADDING, top, fitted(side, self._cells), side.won)
        if side.score:
            right = left + self._box_width - _PADDING
            self._text(right, top, side.score, side.won).set("text-anchor", "end")

    def _left(self, column: int) -> int:
        return _MARGIN + column * (self._box_width + _GAP)

    def _text(self, x: int, top: int, text: str, bold: bool) -> Element:
        element = self._add("text", x=x, y=top + _BASELINE, fill=_INK if bold else _FAINT)
        element.text = text
        if bold:
            element.set("font-weight", "bold")
        return element

    def _add(self, tag: str, **attributes: int | str) -> Element:
        return SubElement(self._svg, tag, {name: str(value) for name, value in attributes.items()})
