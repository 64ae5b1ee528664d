"""The options that several commands share."""

from typing import Annotated

import typer

from titlebout_server.settings import ENV_PREFIX

RULES_VARIABLE = f"{ENV_PREFIX}RULES"
COMMENTARY_VARIABLE = f"{ENV_PREFIX}COMMENTARY"
FINGERPRINT_FLAG = "--expected-fingerprint"

Rules = Annotated[
    str | None,
    typer.Option(metavar="DIR", help=f"A folder of house rule packs; otherwise ${RULES_VARIABLE}."),
]
Edition = Annotated[
    str | None,
    typer.Option(metavar="ID", help="The edition: revised, classic, realistic or a house pack."),
]
Language = Annotated[
    str | None, typer.Option(metavar="TAG", help="Of the commentary: en, the default, or es.")
]
Commentary = Annotated[
    str | None,
    typer.Option(metavar="DIR", help=f"A folder of catalogues; otherwise ${COMMENTARY_VARIABLE}."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the rolls repeatable.")]
Threads = Annotated[
    int | None, typer.Option(metavar="T", help="Use at most T threads; the result is the same.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the API's message as JSON.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Tell every event.")]
RED_HELP = "A name, an unambiguous part of a name or nickname, or row:N."
BLUE_HELP = "The opponent, picked in the same way."
Red = Annotated[str, typer.Argument(metavar="RED", help=RED_HELP)]
Blue = Annotated[str, typer.Argument(metavar="BLUE", help=BLUE_HELP)]
Roster = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The fighters; otherwise the samples, or the server's."),
]
Sheet = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="A sheet of a workbook; may be repeated.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of a file that is not Unicode, such as cp932.")
]
