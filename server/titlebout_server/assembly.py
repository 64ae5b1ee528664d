"""All the services, ready to be put behind any transport."""

from collections.abc import Callable, Sequence
from typing import Any

import grpc
from prometheus_client import CollectorRegistry

from titlebout_server import grpc_aio, grpc_threaded
from titlebout_server.exposition import registry_of
from titlebout_server.grpc_common import add_service, server_options
from titlebout_server.handlers import Handlers
from titlebout_server.http.asgi import App
from titlebout_server.keys import Keys
from titlebout_server.ledger import Ledger
from titlebout_server.logs import Log
from titlebout_server.metrics import Metrics
from titlebout_server.observer import Observer
from titlebout_server.settings import Content, Limits
from titlebout_server.workshop import Workshop


class Assembly:
    def __init__(
        self,
        limits: Limits,
        content: Content | None,
        keys: Keys | None,
        ledger: Ledger,
        log: Log,
        log_every: int,
    ) -> None:
        self._limits, self._keys = limits, keys
        self._metrics, self._registry = Metrics(ledger), registry_of(ledger.read)
        self._methods = Handlers(limits, self._metrics, content).methods
        self._workshop = Workshop(limits, self._metrics)
        self._observers = {
            name: Observer(name, keys, self._metrics, log, log_every) for name in self._methods
        }

    @property
    def names(self) -> list[str]:
        """The services' full names, as health and reflection want them."""
        return list(dict.fromkeys(method.service for method in self._methods.values()))

    @property
    def metrics(self) -> CollectorRegistry:
        """A registry of our own metrics alone. It can be registered in another."""
        return self._registry

    @property
    def grpc_options(self) -> list[tuple[str, int]]:
        """Options with which a gRPC server takes requests as large as the limits allow."""
        return server_options(self._methods.values())

    def add_to(self, server: grpc.Server | grpc.aio.Server) -> None:
        """Register every RPC on a threaded or asyncio gRPC server that has not started."""
        transport: Any = grpc_aio if isinstance(server, grpc.aio.Server) else grpc_threaded
        for service in self.names:
            handlers = {
                name: transport.handler(method, self._observers[name], self._workshop)
                for name, method in self._methods.items()
                if method.service == service
            }
            add_service(server, service, handlers)

    def asgi_app(
        self,
        *,
        cors_origins: Sequence[str] = (),
        demo: bool = False,
        is_ready: Callable[[], bool] = lambda: True,
    ) -> App:
        """Every RPC as Connect and gRPC-Web, with /healthz and /readyz."""
        from titlebout_server.http.app import make_app
        from titlebout_server.http.connect import Rpcs

        rpcs = Rpcs(self._methods, self._observers, self._workshop, self._limits.max_body_seconds)
        return make_app(rpcs, self._keys, is_ready, cors_origins, demo)
