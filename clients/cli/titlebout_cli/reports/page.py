"""What a published page holds, whether it is written as Markdown or as HTML."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from titlebout_cli.reports.report import Report

_FIGURE = re.compile(r"[\d,.% -]*(to [\d.%]+)?")


class PageTable(NamedTuple):
    title: str
    # The cells of each column, by its heading.
    columns: Mapping[str, Sequence[str]]
    note: str = ""
    # By a column's heading, the anchor that each of its cells leads to. HTML alone shows these.
    links: Mapping[str, Sequence[str]] = {}
    anchor: str = ""
    plot: Sequence[float] = ()

    @property
    def rows(self) -> Iterable[Sequence[str]]:
        return zip(*self.columns.values(), strict=True)

    @property
    def figures(self) -> list[bool]:
        """Which columns hold only numbers, and so are aligned on the right."""
        return [all(map(_FIGURE.fullmatch, cells)) for cells in self.columns.values()]


class PageBracket(NamedTuple):
    report: Report
    title: str = "Bracket"


class Page(NamedTuple):
    title: str
    summary: str
    parts: Sequence[PageTable | PageBracket]


def told_apart(fighters: Sequence[tuple[str, str]]) -> list[str]:
    """The name of each pair of name and nickname, with the nickname if the name is shared."""
    names = Counter(name for name, _ in fighters)
    return [f"{name} ({tag})" if tag and names[name] > 1 else name for name, tag in fighters]
