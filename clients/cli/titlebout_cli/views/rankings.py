"""A season's rankings, for people."""

from itertools import islice

from titlebout_cli.reports.page import Page, PageTable
from titlebout_cli.views.output import View, heading, plain, table

# Past this, tables take seconds to lay out, and a terminal keeps little of them.
_MOST_ROWS_SHOWN = 1_000


def rankings_view(page: Page) -> View:
    yield plain(f"{page.title}: {page.summary}", "bold")
    tables = [part for part in page.parts if isinstance(part, PageTable)]
    for part in tables:
        yield from heading(part.title)
        if part.note:
            yield plain(part.note)
        rows = list(islice(part.rows, _MOST_ROWS_SHOWN))
        if rows:
            shown = table(list(part.columns), rows)
            for column, is_figure in zip(shown.columns, part.figures, strict=True):
                column.justify = "right" if is_figure else "left"
            yield shown
        if unshown := sum(1 for _ in part.rows) - len(rows):
            yield plain(f"And {unshown:,} more; --json and --out have them all.")
