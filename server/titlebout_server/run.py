"""Starts the server, and stops it on a signal."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import grpc
from prometheus_client import ProcessCollector, start_http_server

from titlebout_engine import Reason, Refusal
from titlebout_server.grpc_standard import Health, add_reflection
from titlebout_server.http.listener import Listener
from titlebout_server.logs import Log, make_log
from titlebout_server.memory import keep_small, spare_the_collector
from titlebout_server.services import Services
from titlebout_server.settings import Settings, StartError, address

_THREAD_TURN_SECONDS = 0.0002


def run(settings: Settings) -> None:
    """Serve until SIGTERM or SIGINT. Raises `StartError`."""
    # A thread that is building a reply must soon let the event loop have the interpreter.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        runner.run(_serve(settings))


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop


async def _serve(settings: Settings) -> None:
    stopping, ready = _stop_signal(), asyncio.Event()
    keep_small(asyncio.get_running_loop())
    log, host = make_log(settings.log_format), settings.host
    try:
        services = Services(
            settings.limits, settings.content, log=log, log_every=settings.log_every
        )
    except Refusal as refusal:
        hint = " (see 'titlebout rules check')" if refusal.reason is Reason.INVALID_PACK else ""
        raise StartError(f"{refusal}{hint}") from None
    server = grpc.aio.server(options=services.grpc_options)
    services.add_to(server)
    health = Health(server)
    add_reflection(server, services.names)
    app = services.asgi_app(
        cors_origins=settings.cors_origins,
        demo=settings.demo,
        is_ready=lambda: ready.is_set() and not stopping.is_set(),
    )
    with _listening(host, settings.port, "--port"):
        _probe(host, settings.port)
        port = server.add_insecure_port(address(host, settings.port))
    with _listening(host, settings.http_port, "--http-port"):
        http = Listener(app, host, settings.http_port, settings.grace_seconds, log)
    with _exporting(services, host, settings.metrics_port) as metrics_port:
        reporting = asyncio.create_task(_report_readiness(services, health, ready, log))
        await server.start()
        http.start()
        spare_the_collector()
        log.info(
            "serving",
            address=address(host, port),
            http_address=address(host, http.port),
            metrics_address=address(host, metrics_port),
        )
        await stopping.wait()
        log.info("stopping", grace_seconds=settings.grace_seconds)
        await health.report_stopping()
        await asyncio.gather(server.stop(settings.grace_seconds), http.stop())
        reporting.cancel()
        await asyncio.wait([reporting])
        log.info("stopped")


async def _report_readiness(
    services: Services, health: Health, ready: asyncio.Event, log: Log
) -> None:
    waiting, kernel = services._prepare_kernel()
    for service in services.names:
        await health.report(service, serving=service not in waiting)
    if kernel:
        try:
            await kernel
        except Exception:
            log.error("bouts failed to load", exc_info=True)
            return
        for service in waiting:
            await health.report(service, serving=True)
        log.info("bouts ready")
    ready.set()


@contextmanager
def _exporting(services: Services, host: str, port: int) -> Iterator[int]:
    ProcessCollector(registry=services.metrics)
    with _listening(host, port, "--metrics-port"):
        exporter, _ = start_http_server(port, host, services.metrics)
    try:
        yield exporter.server_port
    finally:
        exporter.shutdown()
        exporter.server_close()


def _stop_signal() -> asyncio.Event:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


@contextmanager
def _listening(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        where = address(host, port)
        raise StartError(f"cannot listen on {where}: {cause}; change {flag} or --host") from None


def _probe(host: str, port: int) -> None:
    """Bind once ourselves: gRPC would log a page about a port in use, and not say why."""
    for family, _, _, _, where in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM):
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
