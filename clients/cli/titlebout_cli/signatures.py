"""Gives a command parameters that are worked out, since Typer reads only signatures."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature


def parameter(name: str, annotation: object, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def with_parameters(
    command: Callable[..., None], parameters: Sequence[Parameter]
) -> Callable[..., None]:
    vars(command)["__signature__"] = Signature(parameters)
    command.__annotations__ = {}
    return command
