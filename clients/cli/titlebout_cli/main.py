"""The `titlebout` command. Its modules import anything slow only when a command runs."""

import gc
import os
import sys
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer

from titlebout_cli.commands.bout import bout
from titlebout_cli.commands.chart import chart
from titlebout_cli.commands.check import CheckCommands, OddsCommands
from titlebout_cli.commands.fighters import age, generate, rate
from titlebout_cli.commands.matchup import matchup
from titlebout_cli.commands.officials import officials
from titlebout_cli.commands.play import play
from titlebout_cli.commands.rankings import rankings
from titlebout_cli.commands.replay import replay
from titlebout_cli.commands.roster import roster
from titlebout_cli.commands.rules import rules_app
from titlebout_cli.commands.serve import serve
from titlebout_cli.commands.table import table
from titlebout_cli.commands.tournament import tournament
from titlebout_cli.commands.world import world_app
from titlebout_cli.failures import exit_status
from titlebout_cli.flags.group import Group
from titlebout_cli.interrupts import unwind_on_signals
from titlebout_server.settings import forget_service_links

_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    cls=Group,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "token_normalize_func": lambda word: word.replace("_", "-"),
    },
)
app.command("serve")(serve)
app.add_typer(typer.Typer(), name="check", cls=CheckCommands, help="Resolve a table check.")
app.add_typer(typer.Typer(), name="odds", cls=OddsCommands, help="Give a check's exact odds.")
app.command()(chart)
app.command()(bout)
app.command()(play)
app.command()(table)
app.command()(matchup)
app.command()(tournament)
app.command()(replay)
app.command()(rankings)
app.command()(roster)
app.command()(generate)
app.command()(rate)
app.command()(age)
app.command()(officials)
app.add_typer(world_app, name="world")
app.add_typer(rules_app, name="rules")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("titlebout", version("titlebout"))
        raise typer.Exit


@app.callback(invoke_without_command=True)
def titlebout(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """An unofficial referee for the tabletop boxing game Title Bout II."""
    if context.invoked_subcommand is None:
        print(context.get_help())


@cache
def _command() -> Any:
    return typer.main.get_command(app)


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line, and gives its exit status."""
    forget_service_links()
    return exit_status(lambda: _command().main(arguments, "titlebout", standalone_mode=False))


def main() -> None:
    unwind_on_signals()
    # NumPy's linear algebra is never used, and its thread pool costs memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects that all last, and looking through them takes a seventh of a start.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = run()
    # Collecting Numba's objects on the way out would take a fifth of a bout's run.
    gc.freeze()
    sys.exit(status)
