"""What an operator sees of a server, however many processes it has: metrics, start and stop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime

from prometheus_client import CollectorRegistry, Gauge, make_asgi_app

from titlebout_server.security.keys import Keys
from titlebout_server.security.tls import Tls
from titlebout_server.settings import KEYS_VARIABLE, Settings, address
from titlebout_server.telemetry.logs import Log
from titlebout_server.transports.http.asgi import App, Receive, Scope, Send, respond
from titlebout_server.transports.http.guard import guarded
from titlebout_server.transports.http.listener import Listener
from titlebout_server.transports.ports import is_loopback, listening

# This listener stops last, and an idle TLS connection holds it for all of its grace time.
_SCRAPE_GRACE_SECONDS = 1
EXPIRY_METRIC = "titlebout_certificate_expiry_seconds"


@asynccontextmanager
async def exporting(
    registry: CollectorRegistry, settings: Settings, keys: Keys | None, tls: Tls | None, log: Log
) -> AsyncIterator[int]:
    if tls:
        text = "When it expires, in Unix time."
        Gauge(EXPIRY_METRIC, text, registry=registry).set(tls.expires.timestamp())
    app = guarded(_metrics_page(registry), keys.caller if keys else None)
    with listening(settings.host, settings.metrics_port, "--metrics-port"):
        brief = replace(settings, grace_seconds=min(settings.grace_seconds, _SCRAPE_GRACE_SECONDS))
        exporter = Listener(app, brief, settings.metrics_port, tls, log)
    exporter.start()
    try:
        yield exporter.port
    finally:
        await exporter.stop()


def _metrics_page(registry: CollectorRegistry) -> App:
    page = make_asgi_app(registry)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if (scope["method"], scope["path"]) != ("GET", "/metrics"):
            return await respond(send, 404, "This port serves only GET /metrics.")
        # The library fails on a header that is not text.
        headers = [(name, value) for name, value in scope["headers"] if value.isascii()]
        await page({**scope, "headers": headers}, receive, send)
        return None

    return app


def announce(settings: Settings, keys: Keys | None, tls: Tls | None, log: Log) -> None:
    """`settings` has the ports that were really taken."""
    host = settings.host
    if keys is None and not is_loopback(host):
        callers = "with a trusted certificate" if tls and tls.client_ca else "who can reach it"
        log.warning(
            "listening beyond loopback without API keys",
            open_to=f"anyone {callers}" + (", for the metrics" if settings.hosting.games else ""),
            remedy=f"set --api-keys-file or {KEYS_VARIABLE}",
        )
    if tls and tls.expires < datetime.now(UTC):
        log.warning("the certificate has expired", on=tls.expires.isoformat())
    log.info(
        "serving",
        address=address(host, settings.port),
        http_address=address(host, settings.http_port),
        metrics_address=address(host, settings.metrics_port),
        workers=settings.workers,
        tls=tls is not None,
        keys_needed=keys is not None,
    )


def announce_stop(settings: Settings, log: Log) -> None:
    log.info("stopping", drain_seconds=settings.drain_seconds, grace_seconds=settings.grace_seconds)
