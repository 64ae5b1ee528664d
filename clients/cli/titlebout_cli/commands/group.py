"""The class of every command that has subcommands."""

from typing import Any

from typer.core import TyperGroup, TyperOption

from titlebout_cli.flags.repeats import refuse_repeats


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        refuse_repeats(command, name, ctx, rest)
        return name, command, rest

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        option = super().get_help_option(ctx)
        if option:
            # Typer imports pydantic to check a default of None, which slows a subcommand's help.
            option.default = False
        return option
