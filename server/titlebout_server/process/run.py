"""Starts the server, and stops it on a signal."""

import asyncio
import re
from dataclasses import replace
from functools import partial

from prometheus_client import ProcessCollector

from titlebout_server.process.compiling import load_or_compile_kernel
from titlebout_server.process.endpoint import announce, announce_stop, exporting
from titlebout_server.process.lifetime import fill_standard_streams, run_fast, stop_signal
from titlebout_server.security.keys import Keys, read_keys
from titlebout_server.security.tls import Tls
from titlebout_server.settings import Hosting, Settings, StartError
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.logs import make_log
from titlebout_server.telemetry.metrics import Series
from titlebout_server.telemetry.stderr import never_wait_for_stderr

_SAFE_URL = re.compile(r"https://|http://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)")


def run(settings: Settings) -> None:
    """Serve until SIGTERM, SIGHUP or SIGINT. Raises `StartError`."""
    fill_standard_streams()
    keys, tls = read_keys(settings.access), None
    if settings.access.wants_tls:
        from titlebout_server.security.tls_files import read_tls

        tls = read_tls(settings.access)
    _check_hosting(settings, keys)
    if keys and settings.demo and not settings.hosting.guests:
        raise StartError("--demo: not with API keys, since a browser cannot send one for the page")
    ports = [port for port in (settings.port, settings.http_port, settings.metrics_port) if port]
    if twice := [port for port in ports if ports.count(port) > 1]:
        raise StartError(f"--port, --http-port and --metrics-port must differ; two are {twice[0]}")
    if settings.workers == 1:
        run_fast(_serve_alone(settings, keys, tls))
    else:
        from titlebout_server.process.workers.supervisor import supervise

        asyncio.run(supervise(settings, keys, tls))


def _check_hosting(settings: Settings, keys: Keys | None) -> None:
    hosting = settings.hosting
    if hosting.games is None:
        # Or a server that was meant to ask for tokens would be open to all.
        if given := [
            name for name, value in vars(hosting).items() if value != getattr(Hosting, name)
        ]:
            raise StartError(f"--{given[0].replace('_', '-')}: needs --games")
        return
    if settings.content.checks_only:
        raise StartError("--games: not with --checks-only, since a game needs bouts")
    signed = hosting.jwks_url, hosting.jwt_issuer, hosting.jwt_audience
    if any(each is not None for each in signed) and not all(signed):
        raise StartError("--jwks-url, --jwt-issuer and --jwt-audience: give all three, or none")
    if hosting.jwks_url and not _SAFE_URL.match(hosting.jwks_url):
        raise StartError("--jwks-url: must begin with https://, or anyone could swap the keys")
    if not (hosting.guests or hosting.jwks_url or keys):
        raise StartError("--games: nobody could play; add --guests, --jwks-url or API keys")
    if settings.demo and not hosting.guests:
        raise StartError("--demo: with --games it needs --guests, as the page signs in as one")


async def _serve_alone(settings: Settings, keys: Keys | None, tls: Tls | None) -> None:
    stopping, log, counters = stop_signal(), make_log(settings.log_format), Counters()
    never_wait_for_stderr(partial(counters.add, (Series.LOG_LINES_DROPPED,)))
    # Here, because a supervisor has no use for gRPC.
    from titlebout_server.process.listeners import Listeners

    listeners = Listeners(settings, keys, tls, counters, log)
    counters.add((Series.WORKERS,))
    ProcessCollector(registry=listeners.metrics)
    async with exporting(listeners.metrics, settings, keys, tls, log) as metrics_port:
        await listeners.start(lambda: load_or_compile_kernel(log), lambda: log.info("bouts ready"))
        taken = replace(
            settings, port=listeners.port, http_port=listeners.http_port, metrics_port=metrics_port
        )
        announce(taken, keys, tls, log)
        await stopping.wait()
        announce_stop(settings, log)
        await listeners.stop()
    log.info("stopped")
