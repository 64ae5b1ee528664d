"""`titlebout rankings`."""

from pathlib import Path
from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout_cli.flags import options


def rankings(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Lists from --bouts-out in order, or their folder."),
    ],
    *,
    encoding: options.Encoding = None,
    out: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Write .md, .html, .csv or .json; may be repeated."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that holds other data.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the rankings as JSON.")] = False,
) -> None:
    """Rank fighters by lists of bouts, and trace each title."""
    from titlebout_cli.rankings.reading import read_season
    from titlebout_cli.rankings.writing import FORMATS, rankings_json, rankings_page
    from titlebout_cli.saves.destination import check_replaceable, checked_format, replace_all
    from titlebout_cli.views.output import show_view, write
    from titlebout_cli.views.rankings import rankings_view

    formats = {path: checked_format(path, FORMATS, "--out") for path in out or ()}
    season = read_season(files, encoding or "")
    for path in formats:
        if Path(path).exists() and any(map(Path(path).samefile, season.files)):
            raise TitleBoutError(f"--out: {path!r} is one of the lists of bouts")
        if not overwrite:
            check_replaceable(path, "--out")
    replace_all({path: text_of(season) for path, text_of in formats.items()})
    if json:
        write(rankings_json(season), end="")
    else:
        show_view(rankings_view(rankings_page(season)))
