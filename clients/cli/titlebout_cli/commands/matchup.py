"""`titlebout matchup`."""

from typing import Annotated

import typer

from titlebout.toolkit import SetupKeywords
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.flags.setup import flag_of, with_setup_flags
from titlebout_cli.inputs import RosterSource
from titlebout_cli.views.progress import progress_bar


@with_setup_flags
@with_roster_flags
@with_server_flags
def matchup(
    red: options.Red,
    blue: options.Blue,
    *,
    bouts: Annotated[int, typer.Option(metavar="N", help="How many bouts to fight.")] = 100_000,
    threads: options.ThreadCount = None,
    source: RosterSource,
    setup: SetupKeywords,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Fight one pair many times, and give the odds."""
    from titlebout_cli.inputs.files import contenders
    from titlebout_cli.views.matchup import matchup_view
    from titlebout_cli.views.output import show

    pair = contenders(red, blue, source)
    with (
        progress_bar(f"{bouts:,} bouts", bouts if server is None else None) as advance,
        backend(server, rules=rules, bouts=True, on_progress=advance) as client,
        naming_flags(flag_of),
    ):
        odds = client.matchup(*pair, bouts, threads=threads, **setup)
    show(odds, matchup_view, json)
