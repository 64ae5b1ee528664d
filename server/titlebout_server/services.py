"""All the services, ready to be put behind any transport."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import grpc
from prometheus_client import CollectorRegistry

from titlebout_server import grpc_aio, grpc_threaded
from titlebout_server.grpc_common import add_service, server_options
from titlebout_server.handlers import Handlers
from titlebout_server.http.asgi import App
from titlebout_server.logs import Log, silent_log
from titlebout_server.metrics import Metrics
from titlebout_server.observer import Observer
from titlebout_server.settings import Content, Limits, Settings
from titlebout_server.workshop import Workshop


class Services:
    """Making these starts nothing. Raises `Refusal` if one of the content's files is faulty.

    `log` is a structlog logger, which gets a line for each failure and for one success in
    `log_every`. Without it nothing is logged.
    """

    def __init__(
        self,
        limits: Limits | None = None,
        content: Content | None = None,
        *,
        log: Log | None = None,
        log_every: int = Settings.log_every,
    ) -> None:
        self._limits = limits or Limits()
        self._metrics = Metrics()
        self._methods = Handlers(self._limits, self._metrics, content).methods
        self._workshop = Workshop(self._limits)
        log = log or silent_log()
        self._observers = {
            name: Observer(name, self._metrics, log, log_every) for name in self._methods
        }

    @property
    def names(self) -> list[str]:
        """The services' full names, as health and reflection want them."""
        return list(dict.fromkeys(method.service for method in self._methods.values()))

    @property
    def metrics(self) -> CollectorRegistry:
        """A registry of our own metrics alone. It can be registered in another."""
        return self._metrics.registry

    @property
    def grpc_options(self) -> list[tuple[str, int]]:
        """Options with which a gRPC server takes requests as large as the limits allow."""
        return server_options(self._methods.values())

    def _prepare_kernel(self) -> tuple[set[str], asyncio.Task[None] | None]:
        """For `titlebout serve`: the services that must wait for the kernel, and its loading."""
        waiting = {m.service for m in self._methods.values() if m.needs.needs_kernel}
        return waiting, self._workshop.prepare_kernel() if waiting else None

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
        return make_app(rpcs, is_ready, cors_origins, demo)
