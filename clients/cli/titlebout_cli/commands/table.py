"""`titlebout table`."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import SetupKeywords as Setup
from titlebout_cli.commands.play import refuse_beside_resume
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import NAMES, RosterSource, with_roster_flags
from titlebout_cli.flags.server import Remote, with_server_flags
from titlebout_cli.flags.setup import flag_of, with_setup_flags
from titlebout_cli.flags.signatures import with_parameters


def _without_seed(command: Callable[..., None]) -> Callable[..., None]:
    """The cards take its place."""

    @wraps(command)
    def unseeded(**values: Any) -> None:
        command(**values, seed=None)

    flags = signature(command).parameters.values()
    return with_parameters(unseeded, [each for each in flags if each.name != "seed"])


@_without_seed
@with_setup_flags
@with_roster_flags
@with_server_flags
def table(
    red: Annotated[
        str | None, typer.Argument(metavar="RED", help=options.RED_HELP, show_default=False)
    ] = None,
    blue: Annotated[
        str | None, typer.Argument(metavar="BLUE", help=options.BLUE_HELP, show_default=False)
    ] = None,
    *,
    context: typer.Context,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the bout here after every card.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="Go on with a saved bout; name no fighters.")
    ] = None,
    language: options.Language = None,
    commentary: options.Commentary = None,
    source: RosterSource,
    setup: Setup,
    rules: options.Rules = None,
    server: Remote | None,
) -> None:
    """Referee a bout that you play with real cards."""
    from titlebout_cli.backends.selection import backend
    from titlebout_cli.files import contenders, deck_in
    from titlebout_cli.play.answers import accept_any_bytes
    from titlebout_cli.play.saves import check_unused, points_of
    from titlebout_cli.reports.saved_rules import as_folder, pack_text
    from titlebout_cli.table.progress import Progress, Replayer
    from titlebout_cli.table.referee import Referee
    from titlebout_cli.table.saves import TableSaves, read_table

    def named(otherwise: Callable[[str], str | None]) -> Callable[[str], str | None]:
        return lambda field: "--language" if field == "language" else otherwise(field)

    accept_any_bytes()
    if save is not None:
        check_unused(save, "--save")
    if resume is not None:
        refuse_beside_resume(context, {"red", "blue", "officials", *NAMES, *setup})
        saved = read_table(resume)
        with (
            as_folder(
                resume, saved.setup.options.edition, "" if server else saved.house_rules
            ) as own,
            backend(server, rules=own or rules, commentary=commentary, bouts=True) as client,
        ):
            replayer = Replayer(client, language)
            with naming_flags(named(lambda f: f"{resume}: {f.replace('resume', 'setup', 1)}")):
                now = replayer.restored(saved.setup, saved.off_pile)
            if (points_of(now.bout), now.bout.cards_used) != (saved.points, len(saved.setup.cards)):
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its points")
            if not (saved.has_checksum or replayer.gives_the_pile(now)):
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its off_pile")
            saves = TableSaves(saved.house_rules, save or resume, None if save else now)
            Referee(replayer, now, saves).run()
        return
    if red is None or blue is None:
        context.fail("Name two fighters, as 'titlebout roster' lists them, or give --resume.")
    pair = contenders(red, blue, source)
    # Cards are looked up here, so a server's own deck is never used.
    setup["deck"] = setup.get("deck") or deck_in(None)
    with backend(server, rules=rules, commentary=commentary, bouts=True) as client:
        with naming_flags(named(flag_of)):
            bout = client.bout(*pair, manual=True, through_round=0, language=language, **setup)
        saves = TableSaves(pack_text(bout.setup.options.edition, client, server, rules), save, None)
        Referee(Replayer(client, language), Progress(bout, []), saves).run()
