"""`titlebout table`."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import signature
from typing import Annotated, Any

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
from titlebout_cli.flags.signatures import with_parameters
from titlebout_cli.inputs import RosterSource


def _without_seed(command: Callable[..., None]) -> Callable[..., None]:
    """The cards take its place."""

    @wraps(command)
    def unseeded(**values: Any) -> None:
        command(**values, seed=None)

    flags = signature(command).parameters.values()
    return with_parameters(unseeded, [each for each in flags if each.name != "seed"])


@_without_seed
@with_setup_flags
@with_listing_flags
@with_roster_flags
@with_server_flags
def table(
    red: resuming.Red = None,
    blue: resuming.Blue = None,
    *,
    context: typer.Context,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the bout here after every card.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="Go on with a saved bout; name no fighters.")
    ] = None,
    language: options.LanguageTag = None,
    commentary: options.CommentaryFolder = None,
    source: RosterSource,
    setup: SetupKeywords,
    listing: Listing,
    rules: options.RulesFolder = None,
    server: Remote | None,
) -> None:
    """Referee a bout that you play with real cards."""
    from titlebout_cli.inputs.files import contenders, deck_in
    from titlebout_cli.interactive.answers import accept_any_bytes
    from titlebout_cli.interactive.replayer import Replayer
    from titlebout_cli.interactive.table import TableSession, offer_incidents
    from titlebout_cli.saves.games import check_unused, points_of
    from titlebout_cli.saves.packs import pack_text, saved_pack
    from titlebout_cli.saves.tables import TableSaves, TableState, read_table

    accept_any_bytes()
    if save is not None:
        check_unused(save, "--save")
    if resume is not None:
        resuming.refuse_beside_resume(context, setup)
        saved = read_table(resume)
        listing.check(context.params, saved.setup.options.year, SAVED_YEAR)
        pack = (
            None if server else saved_pack(resume, saved.setup.options.edition, saved.house_rules)
        )
        with backend(server, rules=rules, pack=pack, commentary=commentary, bouts=True) as client:
            replayer = Replayer(client, language)
            with naming_flags(partial(resuming.in_the_save, resume)):
                now = replayer.restored(saved.setup, saved.off_pile)
            if (points_of(now.bout), now.bout.cards_used) != (saved.points, len(saved.setup.cards)):
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its points")
            if not (saved.has_checksum or replayer.gives_the_pile(now)):
                raise TitleBoutError(f"{resume}: is damaged: its setup does not give its off_pile")
            saves = TableSaves(saved.house_rules, save or resume, None if save else now, listing)
            TableSession(replayer, now, saves).run()
        return
    if red is None or blue is None:
        context.fail(resuming.NO_FIGHTERS)
    setup["year"] = listing.check(context.params, setup.get("year"))
    pair = contenders(red, blue, source)
    # Cards are looked up here, so a server's own deck is never used.
    setup["deck"] = setup.get("deck") or deck_in(None)
    offer_incidents(setup)
    with backend(server, rules=rules, commentary=commentary, bouts=True) as client:
        with naming_flags(flag_of):
            bout = client.bout(*pair, manual=True, through_round=0, language=language, **setup)
        saves = TableSaves(pack_text(bout.setup.options.edition, client), save, None, listing)
        TableSession(Replayer(client, language), TableState(bout, []), saves).run()
