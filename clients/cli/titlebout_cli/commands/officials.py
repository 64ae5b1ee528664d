"""`titlebout officials`."""

from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout_cli.backends.access import Remote
from titlebout_cli.flags import options
from titlebout_cli.flags.server import with_server_flags


@with_server_flags
def officials(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="A workbook or CSV files; otherwise the server's."),
    ] = None,
    *,
    encoding: options.Encoding = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """List referees, cut men and trainers."""
    from titlebout_cli.inputs.official_names import officials_from
    from titlebout_cli.views.output import show
    from titlebout_cli.views.roster import officials_view

    if not (files or server):
        raise TitleBoutError("FILE: is missing; name a file of officials, or give --server")
    show(officials_from(files, encoding, server), officials_view, json)
