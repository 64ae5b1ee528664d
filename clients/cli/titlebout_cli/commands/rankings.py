"""`titlebout rankings`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout_cli.failures import FaultyFileError, note
from titlebout_cli.flags import options


def rankings(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Lists of bouts, or folders of them."),
    ],
    *,
    fighter: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give this fighter's record, bout by bout.")
    ] = None,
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
    from titlebout_cli.reports.rankings import FORMATS, Rankings
    from titlebout_cli.saves.destination import check_replaceable, checked_format, replace_all
    from titlebout_cli.views.output import show_view, write
    from titlebout_cli.views.rankings import rankings_view
    from titlebout_engine.faults import FAULTS_SHOWN, Refusal
    from titlebout_engine.league import FighterName, League, read_season

    formats = {path: checked_format(path, FORMATS, "--out") for path in out or ()}
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise TitleBoutError(f"--encoding: {encoding!r} is not an encoding of text") from None
    league = League(keeps_bouts=fighter is not None or FORMATS[".html"] in formats.values())
    # The entries hold no cycle, and looking for one among them would take a fifth of the time.
    gc.disable()
    try:
        entries, lists, warnings = read_season(files, encoding or "")
        for warning in warnings:
            note(f"warning: {warning}")
        for warning in league.add(entries):
            note(f"warning: {warning}")
        del entries
    except Refusal as refusal:
        more = [f"stopped after {FAULTS_SHOWN} faults"] * (len(refusal.faults) > FAULTS_SHOWN)
        raise FaultyFileError(*map(str, refusal.faults[:FAULTS_SHOWN]), *more) from None
    finally:
        gc.enable()
    try:
        report = Rankings(
            league, lists, None if fighter is None else league.find(FighterName(fighter))
        )
    except Refusal as refusal:
        raise TitleBoutError(f"--fighter: {refusal}") from None
    for path in formats:
        if Path(path).exists() and any(map(Path(path).samefile, lists)):
            raise TitleBoutError(f"--out: {path!r} is one of the lists of bouts")
        if not overwrite:
            check_replaceable(path, "--out")
    replace_all({path: text_of(report) for path, text_of in formats.items()})
    if json:
        write(report.json(), end="")
    else:
        show_view(rankings_view(report.page()))
