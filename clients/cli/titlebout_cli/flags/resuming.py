"""What `play` and `table` share, since each starts a bout or goes on with a saved one."""

from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout.toolkit import SetupKeywords
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import NAMES
from titlebout_cli.wording import SIDES, dashed

Red = Annotated[
    str | None, typer.Argument(metavar="RED", help=options.RED_HELP, show_default=False)
]
Blue = Annotated[
    str | None, typer.Argument(metavar="BLUE", help=options.BLUE_HELP, show_default=False)
]
NO_FIGHTERS = "Name two fighters, as 'titlebout roster' lists them, or give --resume."


def refuse_beside_resume(context: typer.Context, setup: SetupKeywords) -> None:
    saved = {*SIDES, "side", "officials", *NAMES, *setup}
    for name in context.params:
        source = context.get_parameter_source(name)
        if name in saved and source and source.name == "COMMANDLINE":
            given = name.upper() if name in SIDES else f"--{dashed(name)}"
            raise TitleBoutError(f"{given}: not with --resume, since the saved game holds it")


def in_the_save(file: str, field: str) -> str:
    """Where a field of the request came from."""
    return "--language" if field == "language" else f"{file}: {field.replace('resume', 'setup', 1)}"
