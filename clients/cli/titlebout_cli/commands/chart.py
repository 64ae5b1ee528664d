"""`titlebout chart`."""

from typing import Annotated

import typer

from titlebout import TitleBoutError
from titlebout.v1.adjudication_pb2 import ListEditionsResponse
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.server import with_server_flags


@with_server_flags
def chart(
    name: Annotated[
        str | None, typer.Argument(metavar="CHART", help="The chart's id.", show_default=False)
    ] = None,
    *,
    edition: options.EditionId = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Show a chart and its errata, or list the charts."""
    from titlebout_cli.views.chart import chart_view, editions_view
    from titlebout_cli.views.output import show

    with backend(server, rules=rules) as client, naming_flags({"edition": "--edition"}.get):
        known = {entry.id: entry for entry in client.editions()}
        if edition and edition not in known:
            raise TitleBoutError(f"--edition: {edition!r} is not one of {', '.join(known)}")
        chosen = [known[edition]] if edition else list(known.values())
        if name is None:
            show(ListEditionsResponse(editions=chosen), editions_view, json)
            return
        is_listed = any(entry.id == name for entry in chosen[0].charts)
        found = client.chart(name if is_listed else name.replace("-", "_"), edition=edition)
        show(found, lambda found: chart_view(found, chosen[0].id), json)
