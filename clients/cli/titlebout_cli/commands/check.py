"""`titlebout check` and `titlebout odds`: a subcommand for each of the SDK's checks."""

import inspect
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from titlebout.toolkit import BlockingMethods
from titlebout.v1.adjudication_pb2 import Check
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import naming_flags
from titlebout_cli.flags import options
from titlebout_cli.flags.group import Group
from titlebout_cli.flags.server import with_server_flags
from titlebout_cli.flags.signatures import parameter, with_parameters

if TYPE_CHECKING:
    from titlebout_cli.flags.checks import CheckFlags

_Fingerprint = Annotated[
    str | None, typer.Option(options.FINGERPRINT_FLAG, metavar="HASH", help="Refuse other charts.")
]
_Manual = Annotated[bool, typer.Option("--manual", help="Never roll; ask for the next card.")]


class _PerCheckCommands(Group):
    """Builds its subcommands on entry, so that other commands do not wait for them."""

    rolling: tuple[inspect.Parameter, ...] = ()

    def answer(
        self, client: BlockingMethods, check: Check, as_json: bool, rules: str | None
    ) -> None:
        raise NotImplementedError

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from titlebout_cli.flags.checks import FLAGS

        app = typer.Typer(rich_markup_mode=None)
        named = FLAGS.get(args[0].replace("-", "_")) if args else None
        for flags in [named] if named else FLAGS.values():
            app.command(flags.command, help=flags.kind.about)(self._command(flags))
        self.commands = typer.main.get_group(app).commands
        if not args:
            ctx.fail(f"Name a check: {', '.join(self.commands)}.")
        return super().parse_args(ctx, args)

    def _command(self, flags: "CheckFlags") -> Any:
        def command(server: Remote | None, rules: str | None, json: bool, **values: object) -> None:

            with backend(server, rules=rules) as client, naming_flags(flags.flag_of):
                self.answer(client, flags.build(values), json, rules)

        parameters = [
            *(parameter(flag.name, flag.annotation, flag.default) for flag in flags.all),
            parameter("edition", options.EditionId),
            parameter("rules", options.RulesFolder),
            parameter("expected_fingerprint", _Fingerprint),
            *self.rolling,
            parameter("server", Remote | None),
            parameter("json", options.Json, False),
        ]
        return with_server_flags(with_parameters(command, parameters))


class CheckCommands(_PerCheckCommands):
    rolling = (parameter("seed", options.SeedNumber), parameter("manual", _Manual, False))

    def answer(
        self, client: BlockingMethods, check: Check, as_json: bool, rules: str | None
    ) -> None:
        from titlebout_cli.flags.checks import command_line
        from titlebout_cli.views.output import show
        from titlebout_cli.views.ruling import ruling_view

        view = partial(ruling_view, command_line=partial(command_line, rules=rules))
        show(client.resolve(check), view, as_json)


class OddsCommands(_PerCheckCommands):
    def answer(
        self, client: BlockingMethods, check: Check, as_json: bool, rules: str | None
    ) -> None:
        from titlebout_cli.views.output import show
        from titlebout_cli.views.ruling import odds_view

        show(client.odds(check), odds_view, as_json)
