"""`titlebout bout`."""

from typing import Annotated

import typer

from titlebout.toolkit import SetupKeywords
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.commands.listing import Listing, with_listing_flags
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.flags.setup import flag_of, with_setup_flags
from titlebout_cli.inputs import RosterSource


@with_setup_flags
@with_listing_flags
@with_roster_flags
@with_server_flags
def bout(
    red: options.Red,
    blue: options.Blue,
    *,
    context: typer.Context,
    source: RosterSource,
    setup: SetupKeywords,
    listing: Listing,
    index: Annotated[
        int | None,
        typer.Option(metavar="N", help="Replay this bout, from 0, of the matchup with --seed."),
    ] = None,
    verbose: options.Verbose = False,
    language: options.LanguageTag = None,
    commentary: options.CommentaryFolder = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Fight one bout, and tell it round by round."""
    from titlebout_cli.inputs.files import contenders
    from titlebout_cli.views.bout import bout_view
    from titlebout_cli.views.output import show

    setup["year"] = listing.check(context.params, setup.get("year"))
    pair = contenders(red, blue, source)
    with (
        backend(server, rules=rules, commentary=commentary, bouts=True) as client,
        naming_flags(flag_of),
    ):
        detail = "all" if verbose or json else "highlights"
        fought = client.bout(*pair, event_detail=detail, index=index, language=language, **setup)
    listing.write(fought)
    show(fought, bout_view, json)
