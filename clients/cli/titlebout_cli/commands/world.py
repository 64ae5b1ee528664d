"""`titlebout world`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags, note
from titlebout_cli.flags import options
from titlebout_cli.flags.group import Group
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.inputs import RosterSource
from titlebout_cli.saves import destination
from titlebout_cli.views.progress import progress_bar
from titlebout_cli.wording import counted, printable

if TYPE_CHECKING:
    from titlebout.v1.world_service_pb2 import World
    from titlebout_cli.saves.worlds import SavedWorld

world_app = typer.Typer(cls=Group, help="Run a boxing world.", no_args_is_help=True)


def _option(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about)


_File = Annotated[str, typer.Argument(metavar="WORLD", help="The world's file, in JSON.")]
_LIST_HELP = "The list of bouts, in CSV; world-bouts.csv for world.json by default."
_List = Annotated[str | None, _option("FILE", _LIST_HELP)]
_Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that exists.")]


@world_app.command()
@with_roster_flags
@with_server_flags
def new(
    file: _File,
    *,
    fighters: Annotated[int | None, _option("N", "How many; 1,000 without a roster.")] = None,
    seed: options.SeedNumber = None,
    source: RosterSource,
    managed: Annotated[
        list[str] | None, _option("NAME", "A fighter whose bouts you book; may be repeated.")
    ] = None,
    overwrite: _Overwrite = False,
    edition: Annotated[str | None, _option("ID", "The pack; realistic by default.")] = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
) -> None:
    """Fill the divisions, with invented fighters or a roster's."""
    from titlebout_cli.inputs.files import cards_in
    from titlebout_cli.reports.world_page import summary
    from titlebout_cli.saves.packs import pack_text
    from titlebout_cli.saves.worlds import SavedWorld
    from titlebout_server.codec.cards import fighter_message

    destination.check_writable(file, "WORLD")
    if Path(file).exists() and not overwrite:
        raise TitleBoutError(f"WORLD: {file!r} exists; choose another name, or give --overwrite")
    roster = [fighter_message(e.fighter) for e in cards_in(source)] if source.path else []
    with backend(server, rules=rules, bouts=True) as client:
        with naming_flags(lambda field: f"--{field.partition('[')[0]}"):
            world = client.new_world(
                fighters, seed=seed, roster=roster, managed=managed or (), edition=edition
            )
        saved = SavedWorld(world, pack_text(world.edition, client))
    destination.replace_all({file: saved.text()})
    note(f"wrote {file}: {summary(world)}")


@world_app.command()
@with_server_flags
def run(
    file: _File,
    *,
    years: Annotated[int, typer.Option(metavar="N", min=0, help="Years to advance.")] = 0,
    months: Annotated[int, typer.Option(metavar="N", min=0, help="Months to advance.")] = 0,
    bouts_out: _List = None,
    server: Remote | None,
) -> None:
    """Advance a world, and add its bouts to its list."""
    from titlebout_cli.reports.world_bouts import continue_list
    from titlebout_cli.reports.world_page import summary

    if not (total := 12 * years + months):
        raise TitleBoutError("give --years or --months")
    path, done = _list_path(file, bouts_out), 0
    with _changing(file, server, months="--years" if years else "--months") as (
        client,
        world,
        begin,
    ):
        add, before = continue_list(path, world, begin), world.bouts
        with progress_bar(counted(total, "month"), total) as advance:
            for update in client.world_updates(world, total):
                add(update.bouts)
                if advance:
                    advance(update.months - done)
                done = update.months
        world.CopyFrom(update.world)
    note(f"added {counted(world.bouts - before, 'bout')} to {path}; it is {summary(world)}")


@world_app.command()
@with_server_flags
def book(
    file: _File,
    red: options.Red,
    blue: options.Blue,
    *,
    rounds: Annotated[int | None, _option("N", "Its length, from 1 to 15.")] = None,
    server: Remote | None,
) -> None:
    """Book a bout, for the first month in which both have rested."""
    from titlebout_cli.reports.world_page import month_name

    with _changing(file, server) as (client, world, _):
        world.CopyFrom(client.book_bout(world, red, blue, rounds=rounds))
    names, made = {each.id: each.card.name for each in world.fighters}, world.bookings[-1]
    note(printable(f"{names[made.red]} meets {names[made.blue]} in {month_name(made.month)}"))


@world_app.command()
@with_server_flags
def result(
    file: _File,
    red: options.Red,
    blue: options.Blue,
    *,
    method: Annotated[str, _option("WORD", "How it ended, such as KO, TKO, UD, SD or draw.")],
    winner: Annotated[str | None, _option("WORD", "red or blue, unless nobody won.")] = None,
    round: Annotated[int | None, _option("N", "The round in which it ended.")] = None,
    bouts_out: _List = None,
    server: Remote | None,
) -> None:
    """Enter the result of a bout that was played by hand."""
    from titlebout_cli.reports.world_bouts import continue_list
    from titlebout_engine.league.typed import BadRow, method_of

    try:
        ending = method_of(method, has_opponent=True).word
    except BadRow as fault:
        raise TitleBoutError(f"--method: {fault.args[1].partition(', retires')[0]}") from None
    path = _list_path(file, bouts_out)
    with _changing(file, server) as (client, world, begin):
        reply = client.enter_result(world, red, blue, winner=winner, method=ending, round=round)
        continue_list(path, world, begin)([bout := reply.bout])
        world.CopyFrom(reply.world)
    what = f"{bout.red.name} against {bout.blue.name}" + " for the title" * bool(bout.title)
    note(printable(f"added {what} to {path}, as bout {bout.number}"))


@world_app.command()
@with_server_flags
def show(
    file: _File,
    *,
    out: Annotated[
        list[str] | None,
        _option("FILE", "Write .md or .html, or this month's cards as .csv; may be repeated."),
    ] = None,
    overwrite: _Overwrite = False,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Give champions, contenders and prospects."""
    from titlebout.v1.world_service_pb2 import RankWorldResponse
    from titlebout_cli.reports.world_page import FORMATS, world_page
    from titlebout_cli.views import output
    from titlebout_cli.views.rankings import rankings_view

    formats = {path: destination.checked_format(path, FORMATS, "--out") for path in out or ()}
    with _opened(file, server) as (client, (world, _)):
        ranks = client.rank_world(world)
    for path in formats:
        if Path(path).exists() and Path(path).samefile(file):
            raise TitleBoutError(f"--out: {path!r} is the world's own file")
        if not overwrite:
            destination.check_replaceable(path, "--out")
    destination.replace_all({path: text_of(world, ranks) for path, text_of in formats.items()})
    page = world_page(world, ranks)
    output.show(RankWorldResponse(fighters=ranks), lambda _: rankings_view(page), json)


@world_app.command()
@with_server_flags
def replay(
    file: _File,
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="As in the list of bouts.")],
    *,
    bouts: _List = None,
    verbose: options.Verbose = False,
    language: options.LanguageTag = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Retell one bout of a world's list."""
    from titlebout_cli.inputs.files import deck_in
    from titlebout_cli.reports.world_bouts import listed_bout
    from titlebout_cli.views import output
    from titlebout_cli.views.bout import bout_view
    from titlebout_engine.world import RULES_YEAR

    path = _list_path(file, bouts)
    with _opened(file, server) as (client, (world, _)):
        listed = listed_bout(path, world, number)
        with naming_flags(lambda field: "--language" if field == "language" else path):
            told = client.bout(
                listed.red,
                listed.blue,
                seed=listed.seed,
                rounds=listed.rounds,
                edition=world.edition,
                year=RULES_YEAR,
                deck=deck_in(None),
                event_detail="all" if verbose or json else "highlights",
                language=language,
            )
    if (told.winner, told.method, told.round) != (listed.winner, listed.method, listed.round):
        message = f"{path}: bout {number} does not end as listed; its row or the pack has changed"
        raise TitleBoutError(message, code="FAILED_PRECONDITION")
    output.show(told, bout_view, json)


def _list_path(file: str, given: str | None) -> str:
    return f"{file.removesuffix(Path(file).suffix)}-bouts.csv" if given is None else given


@contextmanager
def _opened(
    file: str, server: Remote | None, **flags: str
) -> Iterator[tuple[BlockingMethods, "SavedWorld"]]:
    from titlebout_cli.saves.packs import saved_pack
    from titlebout_cli.saves.worlds import read_world

    def flag_of(field: str) -> str:
        named = {"red": "RED", "blue": "BLUE", "": file} | flags
        return f"{file}: {field}" if field.startswith("world") else named.get(field, f"--{field}")

    saved = read_world(file)
    pack = None if server else saved_pack(file, saved.world.edition, saved.house_rules)
    with backend(server, pack=pack, bouts=True) as client, naming_flags(flag_of):
        yield client, saved


@contextmanager
def _changing(
    file: str, server: Remote | None, **flags: str
) -> Iterator[tuple[BlockingMethods, "World", destination.Begin]]:
    """The block changes the world. It is saved with the files that the block begins, or none is."""
    destination.check_writable(file, "WORLD")
    before = Path(file).read_bytes() if Path(file).exists() else b""
    with _opened(file, server, **flags) as (client, saved), destination.replacing() as begin:
        yield client, saved.world, begin
        begin(file)(saved.text())
        if Path(file).read_bytes() != before:
            message = f"{file}: was changed by another command meanwhile, so nothing was saved"
            raise TitleBoutError(message, code="FAILED_PRECONDITION")
