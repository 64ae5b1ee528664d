"""The flags of every command that can ask a server: where it is, and how to be let in."""

import os
from collections.abc import Callable
from typing import Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout_cli.backends.access import KEY_VARIABLE, Given, Remote
from titlebout_cli.flags.signatures import parameter, with_flags_for
from titlebout_cli.wording import dashed
from titlebout_server.settings import variable

_TLS_FILES = {
    "ca_file": "Trust this authority instead of the system's",
    "client_cert": "The certificate to show, for mutual TLS",
    "client_key": "That certificate's private key",
}


def _file_flag(about: str, otherwise: str) -> object:
    option = typer.Option(metavar="FILE", help=f"{about}; otherwise ${otherwise}.")
    return Annotated[str | None, option]


VARIABLES = (KEY_VARIABLE, *map(variable, _TLS_FILES))

_Server = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="Ask a server; otherwise run in process.")
]
_Tls = Annotated[bool, typer.Option("--tls", help="Use TLS, as each of the next three does.")]
_PARAMETERS = [
    parameter("server", _Server),
    parameter("tls", _Tls, False),
    *(parameter(name, _file_flag(about, variable(name))) for name, about in _TLS_FILES.items()),
    parameter("api_key_file", _file_flag("Send the API key in this file", KEY_VARIABLE)),
]


def with_server_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in place of a command's keyword `server`, which gets a `Remote` or None."""
    return with_flags_for("server", command, _PARAMETERS, _remote)


def remote_in(values: dict[str, Any]) -> Remote | None:
    """The server that a command's flags name."""
    return _remote({each.name: values[each.name] for each in _PARAMETERS})


def _remote(flags: dict[str, Any]) -> Remote | None:
    if flags["server"] is None:
        for name, value in flags.items():
            if value not in (None, False):
                raise TitleBoutError(f"--{dashed(name)}: needs --server")
        return None
    files = {name: _given(name, flags[name]) for name in _TLS_FILES}
    tls = flags["tls"] or any(file.value is not None for file in files.values())
    return Remote(flags["server"], tls, api_key_file=flags["api_key_file"], **files)


def _given(name: str, typed: str | None) -> Given:
    if typed is None and (inherited := os.environ.get(variable(name))):
        return Given(variable(name), inherited)
    return Given(f"--{dashed(name)}", typed)
