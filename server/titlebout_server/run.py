"""Starts the server, and stops it on a signal."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import grpc
from prometheus_client import start_http_server

from titlebout_engine import Refusal
from titlebout_server.grpc_standard import Health, add_reflection
from titlebout_server.grpc_transport import add_handlers, server_options
from titlebout_server.handlers import Handlers
from titlebout_server.logs import Log, make_log
from titlebout_server.memory import keep_small, spare_the_collector
from titlebout_server.metrics import Metrics
from titlebout_server.observer import Observer
from titlebout_server.settings import Settings, StartError, address
from titlebout_server.workshop import Workshop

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
    stopping = _stop_signal()
    keep_small(asyncio.get_running_loop())
    log, metrics = make_log(settings.log_format), Metrics()
    try:
        handlers = Handlers(settings.limits, metrics, settings.content)
    except Refusal as refusal:
        raise StartError(str(refusal)) from None
    server, workshop = grpc.aio.server(options=server_options(handlers)), Workshop(settings.limits)
    observe = partial(Observer, metrics=metrics, log=log, log_every=settings.log_every)
    services = add_handlers(server, handlers, workshop, observe)
    health = Health(server)
    add_reflection(server, services)
    with _listening(settings.host, settings.metrics_port, "--metrics-port"):
        exporter, _ = start_http_server(settings.metrics_port, settings.host, metrics.registry)
    try:
        with _listening(settings.host, settings.port, "--port"):
            _probe(settings.host, settings.port)
            port = server.add_insecure_port(address(settings.host, settings.port))
        with_kernel = {m.service for m in handlers.methods.values() if m.needs.needs_kernel}
        for service in services:
            await health.report(service, serving=service not in with_kernel)
        await server.start()
        spare_the_collector()
        log.info(
            "serving",
            address=address(settings.host, port),
            metrics_address=address(settings.host, exporter.server_port),
        )
        preparing = asyncio.create_task(_prepare(with_kernel, workshop, health, log))
        await stopping.wait()
        log.info("stopping", grace_seconds=settings.grace_seconds)
        await health.report_stopping()
        await server.stop(settings.grace_seconds)
        preparing.cancel()
        await asyncio.wait([preparing])
        log.info("stopped")
    finally:
        exporter.shutdown()
        exporter.server_close()


async def _prepare(services: set[str], workshop: Workshop, health: Health, log: Log) -> None:
    if not services:
        return
    try:
        await workshop.prepare_kernel()
    except Exception:
        log.error("bouts failed to load", exc_info=True)
        return
    for service in services:
        await health.report(service, serving=True)
    log.info("bouts ready")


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
        cause = getattr(error, "strerror", None) or error
        where = address(host, port)
        raise StartError(f"cannot listen on {where}: {cause}; change {flag} or --host") from None


def _probe(host: str, port: int) -> None:
    """Bind once ourselves: gRPC would log a page about a port in use, and not say why."""
    for family, _, _, _, where in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM):
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
