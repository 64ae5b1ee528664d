"""`titlebout tournament`."""

from functools import partial
from itertools import zip_longest
from typing import Annotated, Any, cast

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import SetupKeywords, TournamentSetup, enum_words, tournament_request
from titlebout.v1.ring_pb2 import RefereeQuality, RefereeStoppage
from titlebout.v1.tournament_service_pb2 import Pairings, Seeding, Tournament, TournamentFormat
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.commands import listing
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.flag import Flag
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.flags.setup import TACTIC_FLAG, TACTICS, flag_of, with_tournament_setup_flags
from titlebout_cli.inputs import RosterSource
from titlebout_cli.wording import dashed

_FORMATS, _SEEDINGS = (
    ", ".join(map(dashed, enum_words(enum.DESCRIPTOR))) for enum in (TournamentFormat, Seeding)
)
_OWN_FIELDS = (
    *("format", "bouts_per_pairing", "seeding", "swiss_rounds", "repeat"),
    *("pairings", "groups", "advancing", "final_rounds", "tie_breaks"),
)
_FINAL_ROUNDS = Flag(Tournament, "final_rounds", "final_rounds", "The rounds of the last stages.")
_TIE_BREAKS = Flag(Tournament, "tie_breaks", "tie_breaks", "What ranks equal points, in order.")


@with_tournament_setup_flags
@with_roster_flags
@with_server_flags
def tournament(
    *,
    context: typer.Context,
    source: RosterSource,
    format: Annotated[str, typer.Option(metavar="WORD", help=f"One of: {_FORMATS}.")],
    entrants: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...|N", help="Who enters, or the N best rated; all by default."),
    ] = None,
    pairings: Annotated[
        str | None, typer.Option(metavar="FILE", help="The fight card of the pairings format.")
    ] = None,
    date: listing.Date = None,
    bouts_per_pairing: Annotated[
        int | None, typer.Option(metavar="K", help="The bouts of each pairing; 1 by default.")
    ] = None,
    seeding: Annotated[
        str | None, typer.Option(metavar="HOW", help=f"One of: {_SEEDINGS}; rating by default.")
    ] = None,
    swiss_rounds: Annotated[
        int | None, typer.Option(metavar="R", help="The rounds of a Swiss tournament.")
    ] = None,
    groups: Annotated[
        int | None, typer.Option(metavar="G", help="How many groups; of about four by default.")
    ] = None,
    advancing: Annotated[
        int | None, typer.Option(metavar="A", help="How many of each group go on; 2 by default.")
    ] = None,
    final_rounds: _FINAL_ROUNDS.annotation = None,  # type: ignore[name-defined]
    tie_breaks: _TIE_BREAKS.annotation = None,  # type: ignore[name-defined]
    repeat: Annotated[
        int | None, typer.Option(metavar="N", help="Run it N times, for title odds.")
    ] = None,
    threads: options.ThreadCount = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Fight the bouts on this Dask cluster.")
    ] = None,
    out: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Write .csv, .json, .svg, .md or .html; may be repeated."
        ),
    ] = None,
    bouts_out: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="List every bout in this file.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a list of bouts or a saved result.")
    ] = False,
    setup: SetupKeywords,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Run a tournament, and show its standings."""
    from titlebout_cli.commands import tournament_run
    from titlebout_cli.inputs.billing import dated
    from titlebout_cli.inputs.entrants import chosen
    from titlebout_cli.inputs.files import cards_in, deck_in
    from titlebout_cli.inputs.official_names import officials_from
    from titlebout_cli.inputs.pairings import card_in
    from titlebout_cli.reports import summary_json
    from titlebout_cli.saves.packs import pack_text
    from titlebout_cli.views.output import show_view, write
    from titlebout_cli.views.tournament import tournament_view
    from titlebout_server.codec.cards import entry_message

    if scheduler is not None and server is not None:
        raise TitleBoutError("--scheduler: not with --server; give it to 'titlebout serve'")
    if entrants and pairings is not None:
        raise TitleBoutError("--entrants: not with --pairings, whose file says who fights")
    cards = chosen(cards_in(source), entrants) if entrants else cards_in(source)
    year, card = setup.get("year"), None
    billings = [dated(date, year)]
    if pairings is not None:
        # The flags have read these files, and given their warnings.
        paths = context.params["officials"]
        officials = partial(officials_from, paths, source.encoding, server, warns=False)
        card = card_in(pairings, cards, source.encoding, billings[0].date, year, officials)
        billings = card.billings
        _confine_referee(cast(dict[str, Any], setup), context.params, card.pairings)
    setup["year"] = billings[0].year or year
    entries = list(map(entry_message, card.entrants if card else cards))
    files = tournament_run.Files(out or (), bouts_out or (), overwrite)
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
        "pairings": card.pairings if card else None,
        "bouts": bool(bouts_out),
        "groups": groups,
        "advancing": advancing,
        "final_rounds": cast(list[int] | None, _FINAL_ROUNDS.parse(final_rounds)),
        "tie_breaks": cast(list[str] | None, _TIE_BREAKS.parse(tie_breaks)),
    }

    def flag_of_field(field: str) -> str | None:
        return "--scheduler" if scheduler and field == "scheduler" else _flag_of(field)

    with naming_flags(_flag_of):
        asked = tournament_request(entries, keywords).tournament
    tournament_run.check_paths(context.params, files, tournament_run.has_bracket(asked))
    keywords["bouts"] |= tournament_run.shows_bouts(asked, files)
    with (
        backend(server, rules=rules, bouts=True, scheduler=scheduler) as client,
        naming_flags(flag_of_field),
    ):
        house_rules = pack_text(asked.options.edition, client) if out else ""
        updates = client.tournament_updates(entries, **keywords)
        report = tournament_run.follow(updates, asked, files, house_rules, billings)
    if json:
        write(summary_json(report))
    else:
        show_view(tournament_view(report))


def _confine_referee(setup: dict[str, Any], given: dict[str, Any], card: Pairings) -> None:
    """The ratings of the person that --referee names are only for the rows without a referee."""
    for key, column, enum in (
        ("referee_quality", card.referee_qualities, RefereeQuality),
        ("referee_stoppage", card.referee_stoppages, RefereeStoppage),
    ):
        if card.referees and given[key] is None and (word := setup.pop(key, None)):
            rating: Any = enum_words(enum.DESCRIPTOR)[word]
            own: Any = zip_longest(card.referees, list(column), fillvalue=0)
            column[:] = [his if kind else rating for kind, his in own]


def _flag_of(field: str) -> str | None:
    inner = field.removeprefix("tournament.")
    if (own := inner.partition("[")[0]) in _OWN_FIELDS:
        return f"--{dashed(own)}"
    if inner.removeprefix("options.") in TACTICS:
        return TACTIC_FLAG.spelling
    return "--roster" if inner == "entrants" else flag_of(inner)
