"""`titlebout play`."""

from functools import partial
from typing import Annotated, Literal

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import SetupKeywords as Setup
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.flag import dashed
from titlebout_cli.flags.roster import NAMES, RosterSource, with_roster_flags
from titlebout_cli.flags.server import Remote, with_server_flags
from titlebout_cli.flags.setup import flag_of, with_setup_flags


@with_setup_flags
@with_roster_flags
@with_server_flags
def play(
    red: Annotated[
        str | None, typer.Argument(metavar="RED", help=options.RED_HELP, show_default=False)
    ] = None,
    blue: Annotated[
        str | None, typer.Argument(metavar="BLUE", help=options.BLUE_HELP, show_default=False)
    ] = None,
    *,
    context: typer.Context,
    side: Annotated[Literal["red", "blue"], typer.Option(help="Your corner.")] = "red",
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the game here after every round.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="Go on with a saved game; name no fighters.")
    ] = None,
    odds: Annotated[bool, typer.Option(help="Show the odds before each round.")] = True,
    verbose: Annotated[bool, typer.Option("--verbose", help="Tell all the action.")] = False,
    source: RosterSource,
    setup: Setup,
    language: options.Language = None,
    commentary: options.Commentary = None,
    rules: options.Rules = None,
    server: Remote | None,
) -> None:
    """Play a bout against the computer's corner."""
    from titlebout_cli.backends.selection import backend
    from titlebout_cli.files import contenders, deck_in
    from titlebout_cli.play.answers import accept_any_bytes
    from titlebout_cli.play.game import Game
    from titlebout_cli.play.saves import Saves, check_unused, points_of, read_game
    from titlebout_cli.reports.saved_rules import as_folder, pack_text

    detail = "action" if verbose else "highlights"
    accept_any_bytes()
    if save is not None:
        check_unused(save, "--save")
    if resume is not None:
        refuse_beside_resume(context, {"red", "blue", "side", "officials", *NAMES, *setup})
        saved = read_game(resume)
        with (
            as_folder(
                resume, saved.setup.options.edition, "" if server else saved.house_rules
            ) as own,
            backend(server, rules=own or rules, commentary=commentary, bouts=True) as client,
        ):
            with naming_flags(partial(_in_the_save, resume)):
                bout = client.bout(resume=saved.setup, event_detail=detail, language=language)
            if points_of(bout) != saved.points:
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its points")
            saves = Saves(saved.side, saved.house_rules, save or resume, None if save else bout)
            Game(client, bout, saved.side, saves, detail, odds).play()
        return
    if red is None or blue is None:
        context.fail("Name two fighters, as 'titlebout roster' lists them, or give --resume.")
    pair = contenders(red, blue, source)
    # A saved game must hold its deck, so a server's own is never used.
    setup["deck"] = setup.get("deck") or deck_in(None)
    # The player's own is what the odds and the advice take for the rounds to come.
    setup["red_tactic"] = setup.get("red_tactic") or "computer"
    setup["blue_tactic"] = setup.get("blue_tactic") or "computer"
    with backend(server, rules=rules, commentary=commentary, bouts=True) as client:
        with naming_flags(flag_of):
            bout = client.bout(
                *pair, through_round=0, event_detail=detail, language=language, **setup
            )
        house_rules = pack_text(bout.setup.options.edition, client, server, rules)
        Game(client, bout, side, Saves(side, house_rules, save, None), detail, odds).play()


def _in_the_save(file: str, field: str) -> str:
    return "--language" if field == "language" else f"{file}: {field.replace('resume', 'setup', 1)}"


def refuse_beside_resume(context: typer.Context, names: set[str]) -> None:
    for name in context.params:
        source = context.get_parameter_source(name)
        if name in names and source and source.name == "COMMANDLINE":
            given = name.upper() if name in ("red", "blue") else f"--{dashed(name)}"
            raise TitleBoutError(f"{given}: not with --resume, since the saved game holds it")
