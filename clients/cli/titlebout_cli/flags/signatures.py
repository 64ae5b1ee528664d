"""Gives a command parameters that are worked out, since Typer reads only signatures."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from typing import Any


def parameter(name: str, annotation: object, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def with_parameters(
    command: Callable[..., None], parameters: Sequence[Parameter]
) -> Callable[..., None]:
    vars(command)["__signature__"] = Signature(parameters)
    command.__annotations__ = {}
    return command


def with_flags_for(
    keyword: str,
    command: Callable[..., None],
    flags: Sequence[Parameter],
    gather: Callable[[dict[str, Any]], object],
) -> Callable[..., None]:
    """Puts flags in place of a command's keyword, which gets what `gather` makes of them."""

    def with_flags(**values: Any) -> None:
        given = {each.name: values.pop(each.name) for each in flags}
        command(**values, **{keyword: gather(given)})

    with_flags.__name__, with_flags.__doc__ = command.__name__, command.__doc__
    own = signature(command).parameters.values()
    parameters = [new for old in own for new in (flags if old.name == keyword else [old])]
    return with_parameters(with_flags, parameters)
