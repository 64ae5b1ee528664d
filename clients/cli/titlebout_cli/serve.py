"""`titlebout serve`."""

import os
from typing import Annotated, Any

import typer

from titlebout_server.settings import ENV_PREFIX, Limits, LogFormat, Settings

_LAST_PORT = 65_535


def _setting(name: str, text: str, **bounds: Any) -> Any:
    return typer.Option(envvar=ENV_PREFIX + name.upper(), help=text, **bounds)


def _port(name: str, text: str) -> Any:
    return _setting(name, f"{text} 0 picks a free one.", min=0, max=_LAST_PORT)


def _limit(name: str, text: str) -> Any:
    return _setting(name, f"Limit: {text}", min=1)


def serve(
    host: Annotated[str, _setting("host", "The address to listen on.")] = Settings.host,
    port: Annotated[int, _port("port", "The gRPC port.")] = Settings.port,
    metrics_port: Annotated[
        int, _port("metrics_port", "The Prometheus port.")
    ] = Settings.metrics_port,
    grace_seconds: Annotated[
        float,
        _setting(
            "grace_seconds", "How long calls may take to finish at a stop.", min=0, max=86_400
        ),
    ] = Settings.grace_seconds,
    log_every: Annotated[
        int, _setting("log_every", "Log one success in this many; 0 logs none.", min=0)
    ] = Settings.log_every,
    log_format: Annotated[
        LogFormat, _setting("log_format", "auto is console on a terminal, else json.")
    ] = Settings.log_format,
    max_message_bytes: Annotated[
        int, _limit("max_message_bytes", "bytes in a request.")
    ] = Limits.max_message_bytes,
    max_batch: Annotated[int, _limit("max_batch", "checks in a batch.")] = Limits.max_batch,
    max_lookups: Annotated[int, _limit("max_lookups", "rolls in a LookUp.")] = Limits.max_lookups,
    max_text: Annotated[
        int, _limit("max_text", "characters in a name or other text.")
    ] = Limits.max_text,
) -> None:
    """Serve gRPC until stopped."""
    # NumPy's linear algebra is never used, and its thread pool costs memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from titlebout_server.run import run

    limits = Limits(max_message_bytes, max_batch, max_lookups, max_text)
    run(
        Settings(host.strip("[]"), port, metrics_port, grace_seconds, log_every, log_format, limits)
    )
