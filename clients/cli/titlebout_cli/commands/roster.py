"""`titlebout roster`."""

from itertools import islice
from json import JSONEncoder
from typing import Annotated

import typer

from titlebout.toolkit import BlockingMethods
from titlebout.v1.bout_service_pb2 import ParseRosterResponse
from titlebout.v1.rosters_pb2 import FileProblem
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.flags import options
from titlebout_cli.flags.roster import roster_source
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.inputs import RosterSource

_PIECES_AT_ONCE = 2**16


@with_server_flags
def roster(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="CSV, TSV, XLSX or JSON; otherwise the samples, or the server's."
        ),
    ] = None,
    *,
    sheet: options.SheetNames = None,
    encoding: options.Encoding = None,
    edition: options.EditionId = None,
    rules: options.RulesFolder = None,
    server: Remote | None,
    json: options.Json = False,
) -> None:
    """Validate a roster, and list its fighters."""
    from titlebout_cli.inputs.files import problem_line, warn
    from titlebout_cli.saves.packs import pack_in_use
    from titlebout_cli.views.output import show_view
    from titlebout_cli.views.roster import roster_view

    source = roster_source(file, sheet, encoding)
    with backend(server, rules=rules, bouts=server is not None) as client:
        pack = pack_in_use(edition or "", client)
        found = _read_here(source) if server is None else _ask(client, source)
    if json:
        _write_json(found)
    elif not found.faults:
        show_view(roster_view(found, pack))
    name = file or "the roster"
    for warning in found.warnings:
        warn(name, warning)
    faults = [problem_line(name, fault) for fault in found.faults]
    if unsent := found.fault_count - len(faults):
        faults.append(f"{name}: and {unsent} more faults, which are listed without --server")
    if faults:
        raise FaultyFileError(*faults)


def _write_json(found: ParseRosterResponse) -> None:
    """One card at a time: as objects and then as pieces of text, they take ten times the output."""
    from titlebout_cli.views.output import as_object, write

    # With one card left in, the keys come in the order of the whole message's.
    fields = {field.name: value for field, value in found.ListFields()}
    fields["fighters"] = found.fighters[:1]
    shown = as_object(ParseRosterResponse(**fields))
    encoder = JSONEncoder(indent=2, default=as_object)
    pieces = encoder.iterencode(shown | {"fighters": list(found.fighters)})
    while text := "".join(islice(pieces, _PIECES_AT_ONCE)):
        write(text, end="")
    write("")


def _read_here(source: RosterSource) -> ParseRosterResponse:
    """Not through the handlers, whose replies come in pages and leave out faults past a limit."""
    from titlebout_cli.inputs.files import roster_in
    from titlebout_engine.rosters import sample_roster
    from titlebout_server.codec.cards import entry_message

    read = sample_roster() if source.path is None else roster_in(source)
    return ParseRosterResponse(
        fighters=map(entry_message, read.entries),
        warnings=[FileProblem(**warning._asdict()) for warning in read.warnings],
        faults=[FileProblem(**fault._asdict()) for fault in read.faults],
        warning_count=len(read.warnings),
        fault_count=len(read.faults),
    )


def _ask(client: BlockingMethods, source: RosterSource) -> ParseRosterResponse:
    from titlebout_cli.inputs.files import content_of

    if source.path is None:
        return ParseRosterResponse(fighters=client.fighters())
    return client.parse_roster(
        content_of(source.path), sheet=source.sheets, encoding=source.encoding
    )
