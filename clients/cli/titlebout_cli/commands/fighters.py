"""`titlebout generate`, `rate` and `age`."""

import re
from typing import Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods, misfit
from titlebout.v1.ring_pb2 import Fighter
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags, note
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import roster_source
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.inputs import RosterSource
from titlebout_cli.saves.destination import check_replaceable, check_writable, replace_all
from titlebout_cli.views.progress import progress_bar
from titlebout_cli.wording import counted, dashed

# More would make a file that is too large to be read as a roster.
_MOST_IN_A_FILE = 50_000


def _text(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about)


_Roster = Annotated[
    str | None,
    typer.Argument(metavar="ROSTER", help="The fighters; otherwise the samples, or the server's."),
]
_Out = Annotated[str | None, _text("FILE", "Write the cards as a roster, in CSV.")]
_Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that exists.")]


@with_server_flags
def generate(
    *,
    count: Annotated[int, _text("N", "How many cards to make.")] = 16,
    seed: options.SeedNumber = None,
    overall: Annotated[str | None, _text("N", "OR from 1 to 12, or a range such as 3-6.")] = None,
    style: Annotated[str | None, _text("WORD", "One of: boxer, slugger, either.")] = None,
    division: Annotated[str | None, _text("WORD", "From flyweight to heavyweight.")] = None,
    stoppage_share: Annotated[
        float | None, _text("SHARE", "The share of bouts won by stoppage, 0 to 1. It sets KP.")
    ] = None,
    fix: Annotated[
        list[str] | None, _text("RATING=N", "Fix a rating, as in KP=9; may be repeated.")
    ] = None,
    out: _Out = None,
    overwrite: _Overwrite = False,
    edition: options.EditionId = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Invent fighters."""
    from titlebout_cli.inputs.ratings import fixed_ratings, read_as_cell

    _check_out(out, overwrite, count)
    with backend(server, rules=rules, bouts=True) as client, naming_flags(_flag_of):
        made = client.generate(
            count,
            seed=seed,
            overall=None if overall is None else _overalls(overall),
            style=read_as_cell("style", style),
            division=read_as_cell("division", division),
            stoppage_share=stoppage_share,
            fixed=fixed_ratings(fix or ()),
            edition=edition,
        )
    _deliver(made, f"from seed {made.seed}", out, json)


@with_server_flags
def rate(
    roster: _Roster = None,
    *,
    margin: Annotated[int | None, _text("N", "Measure to within N points; 15 by default.")] = None,
    seed: Annotated[int | None, _text("N", "Decides the bouts; 0 by default.")] = None,
    threads: options.ThreadCount = None,
    sheet: options.SheetNames = None,
    encoding: options.Encoding = None,
    edition: options.EditionId = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Measure each fighter's strength."""
    from titlebout_cli.views.output import show
    from titlebout_cli.views.roster import strengths_view
    from titlebout_engine.fighters import MAX_RATED

    with backend(server, rules=rules, bouts=True) as client:
        cards = _cards(roster_source(roster, sheet, encoding), client)
        _check_count("ROSTER", len(cards), MAX_RATED, "that can be rated at once")
        with progress_bar(counted(len(cards), "fighter"), None), naming_flags(_flag_of):
            rated = client.rate(cards, edition=edition, margin=margin, seed=seed, threads=threads)
    show(rated, strengths_view, json)


@with_server_flags
def age(
    roster: _Roster = None,
    *,
    age: Annotated[int | None, _text("YEARS", "Everyone's age, from 15 to 70.")] = None,
    stage: Annotated[
        str | None, _text("WORD", "One of: beginning, pre-prime, prime, post-prime, end.")
    ] = None,
    out: _Out = None,
    overwrite: _Overwrite = False,
    sheet: options.SheetNames = None,
    encoding: options.Encoding = None,
    edition: options.EditionId = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Give the cards that fight at an age, or at a stage of a career."""
    from titlebout_engine import CareerStage

    with backend(server, rules=rules, bouts=True) as client:
        cards = _cards(roster_source(roster, sheet, encoding), client)
        _check_out(out, overwrite, len(cards))
        with naming_flags(_flag_of):
            aged = client.age(cards, age, stage=stage, edition=edition)
    _deliver(aged, f"at the stage {dashed(CareerStage(aged.stage).word)}", out, json)


def _flag_of(field: str) -> str | None:
    head, rating = re.sub(r"\[\d+]", "", field).partition(".")[::2]
    return {"fixed": f"--fix {rating}".strip(), "fighters": field}.get(head, f"--{dashed(head)}")


def _overalls(text: str) -> range:
    found = re.fullmatch(r"\s*(\d\d?)\s*(?:[-\u2013]\s*(\d\d?)\s*)?", text)
    if not found or not (each := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise misfit("--overall", "a number, or a range such as 3-6, lowest first", text)
    return each


def _cards(source: RosterSource, client: BlockingMethods) -> list[Fighter]:
    from titlebout_cli.inputs.files import cards_in
    from titlebout_server.codec.cards import fighter_message

    if source.path is None:
        return [entry.fighter for entry in client.fighters()]
    return [fighter_message(entry.fighter) for entry in cards_in(source)]


def _check_count(flag: str, count: int, most: int, what: str) -> None:
    if count > most:
        raise TitleBoutError(f"{flag}: {count:,} fighters is past the limit of {most:,} {what}")


def _check_out(out: str | None, overwrite: bool, count: int) -> None:
    if out is None:
        return
    check_writable(out, "--out")
    if not out.lower().endswith(".csv"):
        raise TitleBoutError(f"--out: {out!r} must end in .csv")
    if not overwrite:
        check_replaceable(out, "--out")
    _check_count("--out", count, _MOST_IN_A_FILE, "in a roster file")


def _deliver(reply: Any, origin: str, out: str | None, json: bool) -> None:
    from titlebout_cli.reports.roster_file import roster_csv
    from titlebout_cli.views.output import show
    from titlebout_cli.views.roster import cards_view

    summary = f"{counted(len(reply.fighters), 'fighter')} {origin}"
    if out is not None:
        replace_all({out: roster_csv(reply.fighters)})
        note(f"wrote {summary} to {out}")
    if json or out is None:
        show(reply, lambda reply: cards_view(reply.fighters, summary), json)
