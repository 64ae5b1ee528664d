"""A page as one HTML file, which runs no script and asks for no other file."""

from collections.abc import Iterable, Iterator
from html import escape

from titlebout_cli.reports.bracket_svg import bracket_svg
from titlebout_cli.reports.page import Page, PageTable
from titlebout_cli.wording import printable

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 72rem; margin: 0 auto; padding: 1rem; font: 1rem/1.4 system-ui, sans-serif;
  color: #1b1f24; background: white; }
h1, h2, p { overflow-wrap: anywhere; }
h2 { margin: 2rem 0 .5rem; }
p { color: #59636e; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; text-align: left; }
th { border-bottom: 2px solid #8c959f; }
tbody tr:nth-child(even) { background: #f3f5f7; }
.figure { text-align: right; white-space: nowrap; }
@media (max-width: 40rem) { table { font-size: .75rem; } th, td { padding: .25rem; } }
@media print { svg { max-width: 100%; height: auto; } }
</style>"""


def html_page(page: Page) -> str:
    title = _text(page.title)
    lines = [_HEAD, f"<title>{title}</title>", f"<h1>{title}</h1>", f"<p>{_text(page.summary)}</p>"]
    for part in page.parts:
        lines.append(f"<h2>{_text(part.title)}</h2>")
        if isinstance(part, PageTable) and part.note:
            lines.append(f"<p>{_text(part.note)}</p>")
        content = _table(part) if isinstance(part, PageTable) else [bracket_svg(part.report)]
        lines += ['<div class="wide" tabindex="0">', *content, "</div>"]
    return "\n".join(lines) + "\n</html>\n"


def _table(table: PageTable) -> Iterator[str]:
    figures = table.figures

    def row(tag: str, cells: Iterable[str]) -> str:
        # A name that reads from right to left keeps its direction, and gives it to nothing else.
        parts = (
            f'<{tag} class="figure">{cell}</{tag}>'
            if is_figure
            else f"<{tag}><bdi>{cell}</bdi></{tag}>"
            for cell, is_figure in zip(map(_text, cells), figures, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    yield f"<table><thead>{row('th', table.columns)}</thead><tbody>"
    yield from (row("td", cells) for cells in table.rows)
    yield "</tbody></table>"


def _text(text: str) -> str:
    return escape(printable(text))
