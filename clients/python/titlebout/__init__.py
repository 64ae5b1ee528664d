"""The Python SDK of titlebout. Only the names in `__all__`, and `titlebout.v1`, are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from titlebout._errors import Fault, TitleBoutError

__all__ = [
    "AsyncClient",
    "Client",
    "Fault",
    "Guest",
    "TitleBoutError",
    "Tls",
    "TournamentResult",
    "bout_request",
    "checks",
]

if TYPE_CHECKING:
    from titlebout import checks
    from titlebout._calls.games import Guest
    from titlebout._calls.tournaments import TournamentResult
    from titlebout._connection.clients import AsyncClient, Client
    from titlebout._connection.tls import Tls
    from titlebout._requests.bouts import bout_request
else:
    _HOMES = {
        "AsyncClient": "_connection.clients",
        "Client": "_connection.clients",
        "Guest": "_calls.games",
        "Tls": "_connection.tls",
        "TournamentResult": "_calls.tournaments",
        "bout_request": "_requests.bouts",
    }

    # gRPC is slow to import, and a program that wants only the messages should not pay for it.
    def __getattr__(name: str) -> object:
        if name == "checks":
            return import_module("titlebout.checks")
        if name in _HOMES:
            return getattr(import_module(f"titlebout.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
