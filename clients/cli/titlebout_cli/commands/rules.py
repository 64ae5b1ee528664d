"""`titlebout rules check` and `titlebout rules diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from titlebout import TitleBoutError
from titlebout_cli.commands.group import Group
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.flags import options

if TYPE_CHECKING:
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
def diff(
    before: Annotated[str, typer.Argument(metavar="A", help=_PACK_HELP)],
    after: Annotated[str, typer.Argument(metavar="B", help="The other, named in the same way.")],
    rules: options.Rules = None,
    json: _Json = False,
) -> None:
    """Show what differs between two packs, and what it does to the odds."""
    from titlebout_cli.backends.in_process import listing_faults
    from titlebout_cli.views.output import show_view
    from titlebout_cli.views.rules import comparison_view, show_comparison
    from titlebout_engine.house_rules.comparison import compare

    with listing_faults():
        comparison = compare(_pack("A", before, rules), _pack("B", after, rules))
    if json:
        show_comparison(comparison)
    else:
        show_view(comparison_view(comparison))


def _pack(argument: str, name: str, rules: str | None) -> "Pack":
    from titlebout_cli.backends.selection import rules_folder
    from titlebout_engine import EDITIONS, read_pack, read_packs
    from titlebout_engine.charts.loader import load_pack
    from titlebout_engine.house_rules.files import SUFFIX

    if name in EDITIONS:
        return load_pack(name)
    if name.lower().endswith(SUFFIX) or Path(name).name != name:
        return read_pack(name)
    folder = rules_folder(rules)
    packs = {pack.id: pack for pack in read_packs(folder)} if folder else {}
    if name in packs:
        return packs[name]
    if Path(name).is_file():
        return read_pack(name)
    known = ", ".join([*EDITIONS, *packs])
    raise TitleBoutError(f"{argument}: {name!r} is neither a file nor one of {known}")
