"""The Python SDK of titlebout: `Client`, `AsyncClient`, `checks`, `bout_request` and errors."""

from importlib import import_module
from typing import TYPE_CHECKING

from titlebout._errors import Fault, TitleBoutError

__all__ = [
    "AsyncClient",
    "Client",
    "Fault",
    "TitleBoutError",
    "TournamentResult",
    "bout_request",
    "checks",
]

if TYPE_CHECKING:
    from titlebout import checks
    from titlebout._bout_requests import bout_request
    from titlebout._clients import AsyncClient, Client
    from titlebout._tournament_results import TournamentResult
else:
    # gRPC is slow to import, and a program that wants only the messages should not pay for it.
    def __getattr__(name: str) -> object:
        if name == "checks":
            return import_module("titlebout.checks")
        if name == "bout_request":
            return import_module("titlebout._bout_requests").bout_request
        if name == "TournamentResult":
            return import_module("titlebout._tournament_results").TournamentResult
        if name in __all__:
            return getattr(import_module("titlebout._clients"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
