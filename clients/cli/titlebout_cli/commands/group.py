"""The class of every command that has subcommands."""

from typing import Any

from typer.core import TyperGroup, TyperOption


class Group(TyperGroup):
    def get_help_option(self, ctx: Any) -> TyperOption | None:
        option = super().get_help_option(ctx)
        if option:
            # Typer imports pydantic to check a default of None, which slows a subcommand's help.
            option.default = False
        return option
