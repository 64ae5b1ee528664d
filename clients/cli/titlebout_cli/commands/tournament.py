"""`titlebout tournament`."""

from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import Setup, enum_words
from titlebout.v1.tournament_service_pb2 import Seeding, TournamentFormat
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.flag import dashed
from titlebout_cli.flags.roster import RosterSource, with_roster_flags
from titlebout_cli.flags.server import Remote, with_server_flags
from titlebout_cli.flags.setup import TACTIC_FLAG, TACTICS, flag_of, with_tournament_setup_flags

_FORMATS, _SEEDINGS = (
    ", ".join(map(dashed, enum_words(enum.DESCRIPTOR))) for enum in (TournamentFormat, Seeding)
)
_OWN_FIELDS = ("format", "bouts_per_pairing", "seeding", "swiss_rounds", "repeat")


@with_tournament_setup_flags
@with_roster_flags
@with_server_flags
def tournament(
    *,
    context: typer.Context,
    source: RosterSource,
    format: Annotated[str, typer.Option(metavar="WORD", help=f"One of: {_FORMATS}.")],
    bouts_per_pairing: Annotated[
        int | None, typer.Option(metavar="K", help="The bouts of each pairing; 1 by default.")
    ] = None,
    seeding: Annotated[
        str | None, typer.Option(metavar="HOW", help=f"One of: {_SEEDINGS}; rating by default.")
    ] = None,
    swiss_rounds: Annotated[
        int | None, typer.Option(metavar="R", help="The rounds of a Swiss tournament.")
    ] = None,
    repeat: Annotated[
        int | None, typer.Option(metavar="N", help="Run it N times, for title odds.")
    ] = None,
    threads: options.Threads = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Fight the bouts on this Dask cluster.")
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the result as .csv, .json or .svg.")
    ] = None,
    bouts_out: Annotated[
        str | None, typer.Option(metavar="FILE", help="List every bout in this file.")
    ] = None,
    setup: Setup,
    rules: options.Rules = None,
    server: Remote | None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Run a tournament, and show its standings."""
    from titlebout.toolkit import TournamentSetup, tournament_request
    from titlebout_cli.backends.selection import backend
    from titlebout_cli.commands import tournament_run
    from titlebout_cli.files import deck_in, entrants_in
    from titlebout_cli.reports import summary_json
    from titlebout_cli.reports.saved_rules import pack_text
    from titlebout_cli.views.output import show_view, write
    from titlebout_cli.views.tournament import tournament_view

    if scheduler is not None and server is not None:
        raise TitleBoutError("--scheduler: not with --server; give it to 'titlebout serve'")
    entrants = entrants_in(source)
    # A result must hold its cards and deck, so a server's own are never used.
    setup["deck"] = setup.get("deck") or deck_in(None)
    keywords: TournamentSetup = {
        **setup,
        "format": format,
        "bouts_per_pairing": bouts_per_pairing,
        "seeding": seeding,
        "swiss_rounds": swiss_rounds,
        "repeat": repeat,
        "threads": threads,
        "bouts": bouts_out is not None,
    }

    def flag_of_field(field: str) -> str | None:
        return "--scheduler" if scheduler and field == "scheduler" else _flag_of(field)

    with naming_flags(_flag_of):
        asked = tournament_request(entrants, keywords).tournament
    tournament_run.check_paths(
        asked, {"--roster": source.path, "--deck": context.params["deck"]}, out, bouts_out
    )
    with (
        backend(server, rules=rules, bouts=True, scheduler=scheduler) as client,
        naming_flags(flag_of_field),
    ):
        house_rules = "" if out is None else pack_text(asked.options.edition, client, server, rules)
        updates = client.tournament_updates(entrants, **keywords)
        report = tournament_run.follow(updates, asked, out, bouts_out, house_rules)
    if json:
        write(summary_json(report))
    else:
        show_view(tournament_view(report))


def _flag_of(field: str) -> str | None:
    inner = field.removeprefix("tournament.")
    if inner in _OWN_FIELDS:
        return f"--{dashed(inner)}"
    if inner.removeprefix("options.") in TACTICS:
        return TACTIC_FLAG.spelling
    return "--roster" if inner == "entrants" else flag_of(inner)
