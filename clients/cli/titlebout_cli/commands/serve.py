"""`titlebout serve`, whose flags are the fields of the server's settings."""

import os
from collections.abc import Callable, Iterator
from dataclasses import Field, fields, is_dataclass
from inspect import Parameter
from typing import Annotated, Any, get_args, get_origin

import typer

from titlebout_cli.flags.signatures import parameter, with_parameters
from titlebout_cli.wording import dashed
from titlebout_server.scheduling.children import without_rich
from titlebout_server.settings import Settings, StartError, variable


def with_settings_flags(group: Any, run: Callable[[Any], None]) -> Callable[..., None]:
    """A command that has a flag for each setting of a dataclass, and runs with one of these."""

    def command(**given: Any) -> None:
        run(_gathered(group, given))

    settings = list(_settings_in(group))
    secrets = (f"${variable(s.name)}: {get_args(s.type)[1].help}" for s in settings if not s.repr)
    command.__doc__ = "\n\n".join([run.__doc__ or "", *secrets])
    return with_parameters(command, [_flag(each) for each in settings if each.repr])


def _settings_in(group: Any) -> Iterator[Field[Any]]:
    for each in fields(group):
        yield from _settings_in(each.type) if is_dataclass(each.type) else [each]


def _flag(setting: Field[Any]) -> Parameter:
    (kind, about), default = get_args(setting.type), setting.default
    spelling = f"--{dashed(setting.name)}"
    if about.read:
        kind, default = str, ",".join(default) if isinstance(default, tuple) else str(default)
    elif item := _item_type(kind):
        kind, default = list[item] | None, None  # type: ignore[valid-type]
    elif default is True:
        spelling += f"/--no-{dashed(setting.name)}"
    option = typer.Option(
        spelling,
        envvar=variable(setting.name),
        help=about.help,
        min=about.min,
        max=about.max,
        metavar=about.metavar,
    )
    return parameter(setting.name, Annotated[kind, option], default)


def _item_type(kind: Any) -> Any:
    """None, unless the setting may be a tuple."""
    tuples = (each for each in (kind, *get_args(kind)) if get_origin(each) is tuple)
    return next((get_args(each)[0] for each in tuples), None)


def _gathered(group: Any, given: dict[str, Any]) -> Any:
    return group(**{each.name: _value(each, given) for each in fields(group)})


def _value(setting: Field[Any], given: dict[str, Any]) -> object:
    if is_dataclass(setting.type):
        return _gathered(setting.type, given)
    (kind, about), name = get_args(setting.type), variable(setting.name)
    inherited = os.environ.get(name)
    if inherited == "" and (about.guards or not setting.repr):
        raise StartError(f"{name} is empty; give it a value or unset it")
    if not setting.repr:
        return inherited or setting.default
    value = given[setting.name]
    if about.read:
        try:
            return about.read(value)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint=f"'--{dashed(setting.name)}'") from None
    if not (item := _item_type(kind)):
        return value
    # Typer splits a variable at spaces, but it holds one text.
    if item is str and inherited and value == inherited.split():
        return (inherited,)
    return tuple(filter(None, value or ())) or setting.default


def _serve(settings: Settings) -> None:
    """Serve gRPC and HTTP until stopped."""
    # gRPC would write a line that is not JSON for every failed handshake.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    with without_rich():
        from titlebout_server.process.run import run

    run(settings)


serve = with_settings_flags(Settings, _serve)
