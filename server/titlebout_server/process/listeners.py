"""The gRPC and HTTP listeners of one process, from their start to their stop."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import grpc

from titlebout_engine import Reason, Refusal
from titlebout_engine.bout.loader import KERNEL
from titlebout_server.handlers.registry import Handlers, RpcMethod
from titlebout_server.process.lifetime import keep_small, spare_the_collector
from titlebout_server.process.preloading import preload_bouts, preload_checks
from titlebout_server.security.keys import Keys
from titlebout_server.security.tls import Tls
from titlebout_server.services import BaseServices
from titlebout_server.settings import Settings, StartError, address
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.logs import Log
from titlebout_server.telemetry.metrics import Series
from titlebout_server.transports.grpc import admitting
from titlebout_server.transports.grpc.peers import disconnect
from titlebout_server.transports.grpc.standard import Health, add_reflection
from titlebout_server.transports.http.listener import Listener
from titlebout_server.transports.ports import listening, probe

if TYPE_CHECKING:
    from titlebout_server.games.host import Host


class Listeners(BaseServices):
    port: int

    def __init__(
        self, settings: Settings, keys: Keys | None, tls: Tls | None, counters: Counters, log: Log
    ) -> None:
        """Binds the ports, which it shares if there are other workers. Raises `StartError`."""
        keep_small(asyncio.get_running_loop())
        self._log, self._settings, self._ready = log, settings, False
        self._games: Host | None = None
        try:
            super().__init__(
                settings.limits, settings.content, keys, counters, log, settings.log_every
            )
        except Refusal as refusal:
            hint = " (see 'titlebout rules check')" if refusal.reason is Reason.INVALID_PACK else ""
            raise StartError(f"{refusal}{hint}") from None
        host, shared = settings.host, settings.workers > 1
        # By default a second server would silently share the port.
        self._grpc = grpc.aio.server(
            options=[*self.grpc_options, ("grpc.so_reuseport", int(shared))]
        )
        handler = partial(admitting.handler, self._disconnect)
        self._register(self._grpc, handler, self._streams.aio_handler(self._disconnect))
        self._health = Health(self._grpc)
        add_reflection(self._grpc, self.names, self._guard)
        with listening(host, settings.port, "--port"):
            if not shared:
                probe(host, settings.port)
            self.port = _add_port(self._grpc, address(host, settings.port), tls)
        app = self.asgi_app(
            cors_origins=settings.cors_origins, demo=settings.demo, is_ready=self._is_ready
        )
        with listening(host, settings.http_port, "--http-port"):
            self._http = Listener(app, settings, settings.http_port, tls, log, shared)
        self.http_port = self._http.port

    def _offered(self, handlers: Handlers, keys: Keys | None, log: Log) -> dict[str, RpcMethod]:
        if self._settings.hosting.games is None:
            return handlers.methods
        from titlebout_server.games.host import Host

        self._games = Host(self._settings, handlers, self._executor, keys, self._metrics, log)
        self._guard = self._games.gate.caller
        return self._games.methods

    def _disconnect(self, peer: str) -> None:
        disconnect(peer, self.port)

    def _is_ready(self) -> bool:
        return self._ready and (self._games is None or self._games.is_up)

    async def start(
        self, compiled: Callable[[], Awaitable[str]], on_ready: Callable[[], object]
    ) -> None:
        """Checks and single bouts are served at once, and the rest when the kernel is loaded."""
        KERNEL.loads_itself = False
        preload_checks()
        waiting = {m.service for m in self._methods.values() if m.needs.needs_kernel}
        for service in self.names:
            self._health.report(service, serving=service not in waiting)
        if self._games:
            self._games.start(partial(self._health.report, self._games.service_name))
        self._preparing = asyncio.create_task(self._prepare(waiting, compiled, on_ready))
        self._executor.wait_for_kernel(self._preparing)
        await self._grpc.start()
        self._http.start()
        spare_the_collector()

    async def _prepare(
        self,
        waiting: set[str],
        compiled: Callable[[], Awaitable[str]],
        on_ready: Callable[[], object],
    ) -> None:
        if waiting:
            try:
                await asyncio.to_thread(KERNEL.load, code=await compiled())
                await asyncio.to_thread(preload_bouts, self._languages)
            except Exception:
                self._log.error("bouts failed to load", exc_info=True)
                return
            spare_the_collector()
        for service in waiting:
            self._health.report(service, serving=True)
        self._set_ready(not self._health.is_stopping)
        if waiting:
            on_ready()

    def _set_ready(self, ready: bool) -> None:
        self._metrics.add(Series.WORKERS_READY, amount=ready - self._ready)
        self._ready = ready

    async def stop(self) -> None:
        self._health.report_stopping()
        self._set_ready(False)
        # Calls are served as ever, until a load balancer has noticed and sends no more.
        await asyncio.sleep(self._settings.drain_seconds)
        self._health.end_watches()
        self.end_streams()
        if self._games:
            self._games.end_watches()
        await asyncio.gather(self._grpc.stop(self._settings.grace_seconds), self._http.stop())
        if self._games:
            self._games.stop()
        self._preparing.cancel()
        await asyncio.wait([self._preparing])


def _add_port(server: grpc.aio.Server, where: str, tls: Tls | None) -> int:
    if tls is None:
        return server.add_insecure_port(where)
    mutual = tls.client_ca is not None
    credentials = grpc.ssl_server_credentials([(tls.key, tls.cert)], tls.client_ca, mutual)
    return server.add_secure_port(where, credentials)
