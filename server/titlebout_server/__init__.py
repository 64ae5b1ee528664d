"""The titlebout server. A host program embeds it through `Services`."""

from importlib import import_module
from typing import TYPE_CHECKING

from titlebout_server.settings import Content, Limits

__all__ = ["Content", "Limits", "Services", "from_message", "to_message"]

if TYPE_CHECKING:
    from titlebout_server.codec.conversion import from_message, to_message
    from titlebout_server.services import Services
else:
    # `titlebout --help` imports this package, and must not pay for gRPC and the engine.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "services" if name == "Services" else "codec.conversion"
        return getattr(import_module(f"{__name__}.{module}"), name)
