"""The options that several commands share."""

from typing import Annotated

import typer

from titlebout_cli.backends.selection import COMMENTARY_VARIABLE, RULES_VARIABLE

FINGERPRINT_FLAG = "--expected-fingerprint"

RulesFolder = Annotated[
    str | None,
    typer.Option(metavar="DIR", help=f"A folder of house rule packs; otherwise ${RULES_VARIABLE}."),
]
EditionId = Annotated[
    str | None,
    typer.Option(metavar="ID", help="The edition: revised, classic, realistic or a house pack."),
]
LanguageTag = Annotated[
    str | None, typer.Option(metavar="TAG", help="Of the commentary: en, the default, or es.")
]
CommentaryFolder = Annotated[
    str | None,
    typer.Option(metavar="DIR", help=f"A folder of catalogues; otherwise ${COMMENTARY_VARIABLE}."),
]
SeedNumber = Annotated[int | None, typer.Option(metavar="N", help="Makes the rolls repeatable.")]
ThreadCount = Annotated[
    int | None, typer.Option(metavar="T", help="Use at most T threads; the result is the same.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the API's message as JSON.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Tell every event.")]
RED_HELP = "A name, an unambiguous part of a name or nickname, or row:N."
BLUE_HELP = "The opponent, picked in the same way."
Red = Annotated[str, typer.Argument(metavar="RED", help=RED_HELP)]
Blue = Annotated[str, typer.Argument(metavar="BLUE", help=BLUE_HELP)]
RosterFile = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The fighters; otherwise the samples, or the server's."),
]
SheetNames = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="A sheet of a workbook; may be repeated.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of a file that is not Unicode, such as cp932.")
]
