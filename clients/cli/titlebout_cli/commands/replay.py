"""`titlebout replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.server import Remote, with_server_flags

if TYPE_CHECKING:
    from titlebout.v1.tournament_service_pb2 import ReplayTournamentBoutResponse
    from titlebout_cli.views.output import View


@with_server_flags
def replay(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The JSON that 'tournament --out' wrote.")
    ],
    number: Annotated[
        int, typer.Argument(metavar="NUMBER", help="The bout's number, as in --bouts-out.")
    ],
    *,
    verbose: options.Verbose = False,
    rules: options.Rules = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Retell one bout of a tournament."""
    from titlebout_cli.backends.selection import backend
    from titlebout_cli.reports import read_saved
    from titlebout_cli.reports.saved_rules import as_folder
    from titlebout_cli.views.bout import bout_view
    from titlebout_cli.views.output import plain, show

    def argument_of(field: str) -> str:
        return "NUMBER" if field == "number" else f"{file}: {field}"

    def view(reply: "ReplayTournamentBoutResponse") -> "View":
        run = f", run {reply.listed.repeat:,}" if tournament.repeat > 1 else ""
        yield plain(f"Bout {number}: {reply.stage_name}{run}", "bold")
        yield from bout_view(reply.bout)

    tournament, house_rules = read_saved(file)
    with (
        as_folder(file, tournament.options.edition, "" if server else house_rules) as own_rules,
        backend(server, rules=own_rules or rules, bouts=True) as client,
        naming_flags(argument_of),
    ):
        detail = "all" if verbose or json else "highlights"
        retold = client.replay(tournament, number, event_detail=detail)
    show(retold, view, json)
