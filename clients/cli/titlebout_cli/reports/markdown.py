"""A page as Markdown, with GitHub's tables."""

import re
from collections.abc import Iterable, Iterator

from titlebout_cli.reports.bracket_text import bracket_lines
from titlebout_cli.reports.page import Page, PageBracket, PageTable
from titlebout_cli.wording import printable

# With the marks of links, emoji and formulas, which many sites add to the standard.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@^{}]|:(?! )|(?<=www)\.", re.IGNORECASE)
# Room for every stage of the largest bracket.
_BRACKET_WIDTH = 600


def markdown_page(page: Page) -> str:
    lines = [f"# {_text(page.title)}", "", _text(page.summary)]
    for part in page.parts:
        lines += ["", f"## {_text(part.title)}", ""]
        lines += _table(part) if isinstance(part, PageTable) else _bracket(part)
    return "\n".join(lines) + "\n"


def _table(table: PageTable) -> Iterator[str]:
    if table.note:
        yield from (_text(table.note), "")
    yield _row(map(_text, table.columns))
    yield _row("--:" if is_figure else "---" for is_figure in table.figures)
    yield from (_row(map(_text, row)) for row in table.rows)


def _bracket(bracket: PageBracket) -> list[str]:
    drawing = "\n".join(bracket_lines(bracket.report, _BRACKET_WIDTH))
    # Longer than any run in a name, so that none can close the block.
    fence = "```" + max(re.findall("`+", drawing), default="")
    return [f"{fence}text", drawing, fence]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
