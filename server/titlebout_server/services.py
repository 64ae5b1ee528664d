"""All the services, ready to be put behind our transports or a host program's."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import grpc
from prometheus_client import CollectorRegistry

from titlebout_server.handlers.registry import Handlers, RpcMethod
from titlebout_server.scheduling.executor import Executor
from titlebout_server.security.keys import Guard, Keys
from titlebout_server.settings import Content, Limits, Settings
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.exposition import registry_of
from titlebout_server.telemetry.logs import Log, silent_log
from titlebout_server.telemetry.metrics import Metrics
from titlebout_server.telemetry.observer import Observer
from titlebout_server.transports.grpc import aio as grpc_aio
from titlebout_server.transports.grpc import check_streams
from titlebout_server.transports.grpc import threaded as grpc_threaded
from titlebout_server.transports.grpc.common import add_service, server_options
from titlebout_server.transports.http.asgi import App


class BaseServices:
    def __init__(
        self,
        limits: Limits,
        content: Content | None,
        keys: Keys | None,
        counters: Counters,
        log: Log,
        log_every: int,
    ) -> None:
        self._limits = limits
        self._guard: Guard | None = keys.caller if keys else None
        self._metrics, self._registry = Metrics(counters), registry_of(counters.read)
        handlers = Handlers(limits, self._metrics, content, cached=True)
        for warning in handlers.file_warnings:
            log.warning("file", problem=warning)
        self._languages, self._executor = handlers.languages, Executor(limits, self._metrics)
        self._methods = self._offered(handlers, keys, log)
        resolve = self._methods["Resolve"]
        self._observers = {
            name: Observer(name, None if method.admit else keys, self._metrics, log, log_every)
            for name, method in (self._methods | {check_streams.NAME: resolve}).items()
        }
        observer = self._observers[check_streams.NAME]
        self._streams = check_streams.CheckStreams(resolve, observer, self._executor)

    def _offered(self, handlers: Handlers, keys: Keys | None, log: Log) -> dict[str, RpcMethod]:
        return handlers.methods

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
        return server_options(self._methods.values(), self._limits)

    def add_to(self, server: grpc.Server | grpc.aio.Server) -> None:
        """Register every RPC on a threaded or asyncio gRPC server that has not started."""
        if isinstance(server, grpc.aio.Server):
            self._register(server, grpc_aio.handler, self._streams.aio_handler())
        else:
            self._register(server, grpc_threaded.handler, self._streams.threaded_handler())

    def end_streams(self) -> None:
        """End every `ResolveStream`, and refuse new ones. An idle one would hold up a stop."""
        self._streams.end()

    def _register(
        self, server: Any, handler: Callable[[RpcMethod, Observer, Executor], Any], stream: Any
    ) -> None:
        for service in self.names:
            handlers = {
                name: handler(method, self._observers[name], self._executor)
                for name, method in self._methods.items()
                if method.service == service
            }
            if service == self._streams.method.service:
                handlers[check_streams.NAME] = stream
            add_service(server, service, handlers)

    def asgi_app(
        self,
        *,
        cors_origins: Sequence[str] = (),
        demo: bool = False,
        is_ready: Callable[[], bool] = lambda: True,
    ) -> App:
        """The RPCs as Connect and gRPC-Web, with /openapi.json, /healthz and /readyz."""
        from titlebout_server.transports.http.app import make_app
        from titlebout_server.transports.http.connect import Rpcs

        rpcs = Rpcs(self._methods, self._observers, self._executor)
        return make_app(rpcs, self._guard, is_ready, cors_origins, demo)


class Services(BaseServices):
    """Making these starts nothing. Raises `Refusal` if one of the content's files is faulty.

    With `api_keys`, every call needs one of them. `log` is a structlog logger, which gets a line
    for each failure and for one success in `log_every`. Without it nothing is logged.
    """

    def __init__(
        self,
        limits: Limits | None = None,
        content: Content | None = None,
        *,
        api_keys: Iterable[str] | None = None,
        log: Log | None = None,
        log_every: int = Settings.log_every,
    ) -> None:
        keys = None if api_keys is None else Keys(api_keys)
        super().__init__(
            limits or Limits(), content, keys, Counters(), log or silent_log(), log_every
        )
