"""`titlebout replay`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout.v1.tournament_service_pb2 import ReplayTournamentBoutResponse
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.server import with_server_flags

if TYPE_CHECKING:
    from titlebout_cli.saves.tournaments import SavedTournament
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
    language: options.LanguageTag = None,
    commentary: options.CommentaryFolder = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Retell one bout of a tournament."""
    from titlebout_cli.saves.packs import saved_pack
    from titlebout_cli.saves.tournaments import read_tournament
    from titlebout_cli.views.bout import bout_view
    from titlebout_cli.views.output import plain, show

    def argument_of(field: str) -> str:
        return {"number": "NUMBER", "language": "--language"}.get(field, f"{file}: {field}")

    def view(reply: ReplayTournamentBoutResponse) -> "View":
        run = f", run {reply.listed.repeat:,}" if tournament.repeat > 1 else ""
        yield plain(f"Bout {number}: {reply.stage_name}{run}", "bold")
        yield from bout_view(reply.bout)

    saved = read_tournament(file)
    tournament = saved.tournament
    pack = None if server else saved_pack(file, tournament.options.edition, saved.house_rules)
    with (
        backend(server, rules=rules, pack=pack, commentary=commentary, bouts=True) as client,
        naming_flags(argument_of),
    ):
        detail = "all" if verbose or json else "highlights"
        retold = client.replay(tournament, number, event_detail=detail, language=language)
        if saved.results and not saved.is_unchanged:
            _check_results(client, saved, file, number)
    show(retold, view, json)


def _check_results(
    client: BlockingMethods, saved: "SavedTournament", file: str, number: int
) -> None:
    """The file has no single bout's result, so the whole tournament is fought again."""
    from titlebout_cli.commands.tournament_run import Files, follow
    from titlebout_cli.reports.summary import summary_object
    from titlebout_cli.saves.tournaments import results_in
    from titlebout_engine.ring.wording import listed

    keywords: Any = {field.name: value for field, value in saved.tournament.ListFields()}
    report = follow(client.tournament_updates(**keywords), saved.tournament, Files())
    results = results_in(summary_object(report))
    if differing := [part for part, held in saved.results.items() if held != results.get(part)]:
        raise TitleBoutError(
            f"{file}: bout {number} contradicts the file's results: its cards and settings give "
            f"other {listed(differing)} than it holds, so it was edited",
            code="FAILED_PRECONDITION",
        )
    if saved.is_unchanged is False:
        raise TitleBoutError(
            f"{file}: was edited, so bout {number} may not be the one that was fought",
            code="FAILED_PRECONDITION",
        )
