"""`titlebout rules check` and `titlebout rules diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from titlebout import TitleBoutError
from titlebout_cli.backends.selection import rules_folder
from titlebout_cli.failures import FaultyFileError, naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.group import Group
from titlebout_cli.flags.roster import with_roster_flags
from titlebout_cli.inputs import RosterSource

if TYPE_CHECKING:
    from titlebout_cli.views.rules import Endings
    from titlebout_engine.charts.pack import Pack

rules_app = typer.Typer(cls=Group, rich_markup_mode=None, help="Check or compare house packs.")

_Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
_PACK_HELP = "An edition, a pack's file, or the id of a pack in --rules."


@rules_app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A pack, or a folder of them.")],
    json: _Json = False,
) -> None:
    """List every fault of a house pack."""
    from titlebout_cli.views.output import show_view
    from titlebout_cli.views.rules import packs_view, show_check
    from titlebout_engine import Fault, Refusal, read_pack, read_packs

    packs: tuple[Pack, ...] = ()
    faults: tuple[Fault, ...] = ()
    try:
        packs = read_packs(file) if Path(file).is_dir() else (read_pack(file),)
    except Refusal as refusal:
        faults = refusal.faults
    if json:
        show_check(packs, faults)
    elif packs:
        show_view(packs_view(packs))
    if faults:
        raise FaultyFileError(*map(str, faults))


@rules_app.command()
@with_roster_flags
def diff(
    before: Annotated[str, typer.Argument(metavar="A", help=_PACK_HELP)],
    after: Annotated[str, typer.Argument(metavar="B", help="The other, named in the same way.")],
    rules: options.RulesFolder = None,
    json: _Json = False,
    *,
    bouts: Annotated[
        int | None, typer.Option(metavar="N", help="Also show how N bouts end under each pack.")
    ] = None,
    source: RosterSource,
    seed: options.SeedNumber = None,
) -> None:
    """Show what differs between two packs, and what it does to the odds and to bouts."""
    from titlebout_cli.backends.in_process import listing_faults
    from titlebout_cli.views.output import show_view
    from titlebout_cli.views.rules import comparison_view, show_comparison
    from titlebout_engine.house_rules.comparison import compare

    for flag, value in (("--roster", source.path), ("--seed", seed)):
        if bouts is None and value is not None:
            raise TitleBoutError(f"{flag}: needs --bouts")
    with listing_faults():
        packs = _pack("A", before, rules), _pack("B", after, rules)
        comparison = compare(*packs)
    ended = None if bouts is None else _endings(packs, bouts, source, seed)
    if json:
        show_comparison(comparison, ended)
    else:
        show_view(comparison_view(comparison, ended))


def _endings(
    packs: tuple["Pack", "Pack"],
    bouts: int,
    source: RosterSource,
    seed: int | None,
) -> "Endings":
    from titlebout_cli.backends.in_process import error_of, say_compiling
    from titlebout_cli.inputs.files import cards_in
    from titlebout_cli.views.rules import Endings
    from titlebout_engine import Job, Refusal
    from titlebout_engine.house_rules.endings import REAL_ENDINGS, endings
    from titlebout_engine.ring.generator import new_seed

    fighters = [entry.fighter for entry in cards_in(source)]
    seed, job = new_seed() if seed is None else seed, Job(on_compile=say_compiling)
    with naming_flags("--{}".format):
        try:
            before, after = (endings(pack, fighters, bouts, seed, job) for pack in packs)
        except Refusal as refusal:
            raise error_of(refusal) from refusal
    return Endings(bouts, len(fighters), str(seed), before, after, REAL_ENDINGS)


def _pack(argument: str, name: str, rules: str | None) -> "Pack":
    from titlebout_engine import EDITIONS, read_pack, read_packs
    from titlebout_engine.charts.loader import PRINTED_EDITIONS, load_pack
    from titlebout_engine.house_rules.files import SUFFIX

    if name in PRINTED_EDITIONS:
        return load_pack(name)
    if name.lower().endswith(SUFFIX) or Path(name).name != name:
        return read_pack(name)
    folder = rules_folder(rules)
    packs = {pack.id: pack for pack in read_packs(folder)} if folder else {}
    if name in packs:
        return packs[name]
    if name in EDITIONS:
        return load_pack(name)
    if Path(name).is_file():
        return read_pack(name)
    known = ", ".join(dict.fromkeys([*EDITIONS, *packs]))
    raise TitleBoutError(f"{argument}: {name!r} is neither a file nor one of {known}")
