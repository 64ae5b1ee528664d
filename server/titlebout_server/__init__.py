"""The titlebout server. A host program embeds it through `Services`."""

from typing import TYPE_CHECKING

from titlebout_server.settings import Content, Limits

__all__ = ["Content", "Limits", "Services"]

if TYPE_CHECKING:
    from titlebout_server.services import Services
else:
    # `titlebout --help` imports this package, and must not pay for gRPC and the engine.
    def __getattr__(name: str) -> object:
        if name != "Services":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from titlebout_server.services import Services

        return Services
