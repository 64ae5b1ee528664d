"""The class of every command that has subcommands."""

from copy import copy
from typing import Any

from typer.core import TyperGroup, TyperOption


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        _refuse_repeats(command, name, ctx, rest)
        return name, command, rest

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        option = super().get_help_option(ctx)
        if option:
            # Typer imports pydantic to check a default of None, which slows a subcommand's help.
            option.default = False
        return option


def _refuse_repeats(command: Any, name: str | None, parent: Any, args: list[str]) -> None:
    """The parser keeps only a flag's last value, so a copy that keeps them all goes first."""
    twin = copy(command)
    twin.params = [copy(each) for each in command.params if isinstance(each, TyperOption)]
    single = [option for option in twin.params if not option.multiple]
    for option in single:
        option.multiple = True
    # Any other mistake is left for the real parsing to report.
    context = twin.context_class(twin, parent, name, resilient_parsing=True)
    values, _, _ = twin.make_parser(context).parse_args(list(args))
    for option in single:
        if len(set(values.get(option.name, ()))) > 1:
            flag = "/".join([*option.opts, *option.secondary_opts])
            context.fail(f"{flag}: is given more than once, with different values; give one")
