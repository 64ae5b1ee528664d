"""A page as one HTML file, which runs no script and asks for no other file."""

from collections.abc import Iterable, Iterator, Sequence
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
.plot { font-size: .75rem; fill: #59636e; }
@media (max-width: 40rem) { table { font-size: .75rem; } th, td { padding: .25rem; } }
@media print { svg { max-width: 100%; height: auto; } }
</style>"""


def html_page(page: Page) -> str:
    title = _text(page.title)
    lines = [_HEAD, f"<title>{title}</title>", f"<h1>{title}</h1>", f"<p>{_text(page.summary)}</p>"]
    for part in page.parts:
        anchor = f' id="{part.anchor}"' if isinstance(part, PageTable) and part.anchor else ""
        lines.append(f"<h2{anchor}>{_text(part.title)}</h2>")
        if isinstance(part, PageTable) and part.note:
            lines.append(f"<p>{_text(part.note)}</p>")
        content = _table(part) if isinstance(part, PageTable) else [bracket_svg(part.report)]
        lines += ['<div class="wide" tabindex="0">', *content, "</div>"]
    return "\n".join(lines) + "\n</html>\n"


def _table(table: PageTable) -> Iterator[str]:
    figures = table.figures
    links = [table.links.get(heading) for heading in table.columns]

    def row(tag: str, cells: Iterable[str], at: int | None = None) -> str:
        texts = (
            f'<a href="#{to[at]}">{text}</a>' if to and at is not None else text
            for text, to in zip(map(_text, cells), links, strict=True)
        )
        # A name that reads from right to left keeps its direction, and gives it to nothing else.
        parts = (
            f'<{tag} class="figure">{cell}</{tag}>'
            if is_figure
            else f"<{tag}><bdi>{cell}</bdi></{tag}>"
            for cell, is_figure in zip(texts, figures, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    if table.plot:
        yield _plot(table.plot)
    yield f"<table><thead>{row('th', table.columns)}</thead><tbody>"
    yield from (row("td", cells, at) for at, cells in enumerate(table.rows))
    yield "</tbody></table>"


def _plot(values: Sequence[float]) -> str:
    """A line through two or more values, beside the highest and the lowest."""
    low, high = min(values), max(values)
    points = " ".join(
        f"{40 + 275 * at / (len(values) - 1):.1f},{72 - 64 * (value - low) / (high - low or 1):.1f}"
        for at, value in enumerate(values)
    )
    return (
        f'<svg class="plot" width="320" height="80" role="img" aria-label="From {values[0]:.0f} '
        f'to {values[-1]:.0f}"><path d="M40 8H315M40 72H315" stroke="#d1d9e0"/>'
        f'<text y="12">{high:.0f}</text><text y="76">{low:.0f}</text>'
        f'<polyline points="{points}" fill="none" stroke="#0969da" stroke-width="2"/></svg>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
