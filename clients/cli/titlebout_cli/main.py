"""The `titlebout` command."""

import sys

import typer

from titlebout_cli.serve import serve
from titlebout_server.settings import StartError

app = typer.Typer(add_completion=False, rich_markup_mode=None)
app.command()(serve)


@app.callback()
def titlebout() -> None:
    """An unofficial referee for the tabletop boxing game Title Bout II."""


def main() -> None:
    try:
        sys.exit(typer.main.get_command(app).main(prog_name="titlebout", standalone_mode=False))
    except StartError as error:
        sys.exit(f"titlebout: {error}")
    except typer.TyperException as error:
        print(f"titlebout: {error.format_message()}", file=sys.stderr)
        sys.exit(error.exit_code)
