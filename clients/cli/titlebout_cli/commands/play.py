"""`titlebout play`."""

from functools import partial
from typing import Annotated, Literal

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import SetupKeywords
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.commands.listing import SAVED_YEAR, Listing, with_listing_flags
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options, resuming
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.flags.setup import flag_of, with_setup_flags
from titlebout_cli.inputs import RosterSource


@with_setup_flags
@with_listing_flags
@with_roster_flags
@with_server_flags
def play(
    red: resuming.Red = None,
    blue: resuming.Blue = None,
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
    setup: SetupKeywords,
    listing: Listing,
    language: options.LanguageTag = None,
    commentary: options.CommentaryFolder = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
) -> None:
    """Play a bout against the computer's corner."""
    from titlebout_cli.inputs.files import contenders, deck_in
    from titlebout_cli.interactive.answers import accept_any_bytes
    from titlebout_cli.interactive.play import PlaySession
    from titlebout_cli.saves.games import PlaySaves, check_unused, points_of, read_game
    from titlebout_cli.saves.packs import pack_text, saved_pack

    detail = "action" if verbose else "highlights"
    accept_any_bytes()
    if save is not None:
        check_unused(save, "--save")
    if resume is not None:
        resuming.refuse_beside_resume(context, setup)
        saved = read_game(resume)
        listing.check(context.params, saved.setup.options.year, SAVED_YEAR)
        pack = (
            None if server else saved_pack(resume, saved.setup.options.edition, saved.house_rules)
        )
        with backend(server, rules=rules, pack=pack, commentary=commentary, bouts=True) as client:
            with naming_flags(partial(resuming.in_the_save, resume)):
                bout = client.bout(resume=saved.setup, event_detail=detail, language=language)
            if points_of(bout) != saved.points:
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its points")
            saves = PlaySaves(
                saved.side, saved.house_rules, save or resume, None if save else bout, listing
            )
            PlaySession(client, bout, saved.side, saves, detail, odds).play()
        return
    if red is None or blue is None:
        context.fail(resuming.NO_FIGHTERS)
    setup["year"] = listing.check(context.params, setup.get("year"))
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
        house_rules = pack_text(bout.setup.options.edition, client)
        saves = PlaySaves(side, house_rules, save, None, listing)
        PlaySession(client, bout, side, saves, detail, odds).play()
