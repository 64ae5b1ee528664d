"""Refuses a flag that is given two values, of which the parser would keep only the last."""

from copy import copy
from typing import Any

from typer.core import TyperOption


def refuse_repeats(command: Any, name: str | None, parent: Any, args: list[str]) -> None:
    """Parses the arguments beforehand, with a copy of the command that keeps every value."""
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
