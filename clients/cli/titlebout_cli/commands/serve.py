"""`titlebout serve`."""

import os
import sys
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from titlebout_server.scheduling.children import without_rich
from titlebout_server.settings import (
    ENV_PREFIX,
    KEYS_VARIABLE,
    Access,
    Content,
    Limits,
    LogFormat,
    Settings,
    StartError,
)

_LAST_PORT = 65_535
_MOST_WORKERS = 1_024


def _setting(name: str, text: str, *flags: str, **bounds: Any) -> Any:
    return typer.Option(*flags, envvar=ENV_PREFIX + name.upper(), help=text, **bounds)


def _port(name: str, text: str) -> Any:
    return _setting(name, f"{text} 0 picks a free one.", min=0, max=_LAST_PORT)


def _limit(name: str, text: str) -> Any:
    return _setting(name, f"Limit: {text}", min=1)


def _seconds(name: str, text: str) -> Any:
    return _setting(name, f"Limit: seconds that {text}", min=0.001, max=86_400)


def _file(name: str, text: str) -> Any:
    return _setting(name, text, metavar="FILE")


def _sheets(given: list[str]) -> str | tuple[str, ...]:
    """Typer splits the variable at spaces, but it names one sheet."""
    variable = os.environ.get(f"{ENV_PREFIX}SHEET", "")
    return variable if given == variable.split() else tuple(filter(None, given))


def _worker_count(given: str) -> int:
    if given == "auto":
        from titlebout_engine.execution.cores import usable_cores

        return usable_cores() if sys.platform == "linux" else 1
    if not (given.isdecimal() and len(given) < 10 and 1 <= int(given) <= _MOST_WORKERS):
        message = f"{given!r} is neither auto nor a number from 1 to {_MOST_WORKERS}"
        raise typer.BadParameter(message, param_hint="'--workers'")
    return int(given)


def _refuse_empty_access() -> None:
    """A secret that failed to arrive must not leave the doors open."""
    for field in fields(Access):
        if os.environ.get(name := ENV_PREFIX + field.name.upper()) == "":
            raise StartError(f"{name} is empty; give it a value or unset it")


def serve(
    host: Annotated[str, _setting("host", "The address to listen on.")] = Settings.host,
    port: Annotated[int, _port("port", "The gRPC port.")] = Settings.port,
    http_port: Annotated[
        int, _port("http_port", "The port for Connect and gRPC-Web.")
    ] = Settings.http_port,
    metrics_port: Annotated[
        int, _port("metrics_port", "The Prometheus port.")
    ] = Settings.metrics_port,
    workers: Annotated[
        str, _setting("workers", "Processes that serve; auto is one a core.", metavar="N|auto")
    ] = str(Settings.workers),
    tls_cert: Annotated[
        Path | None, _file("tls_cert", "Use TLS, with this PEM certificate chain.")
    ] = None,
    tls_key: Annotated[Path | None, _file("tls_key", "The certificate's private key.")] = None,
    tls_client_ca: Annotated[
        Path | None, _file("tls_client_ca", "Admit only clients certified by these authorities.")
    ] = None,
    api_keys_file: Annotated[
        Path | None,
        _file(
            "api_keys_file", f"Admit only these keys, one a line, and those in ${KEYS_VARIABLE}."
        ),
    ] = None,
    cors_origins: Annotated[
        str,
        _setting(
            "cors_origins",
            "Web pages from these origins may call; separate them by commas.",
            metavar="ORIGINS",
        ),
    ] = "",
    demo: Annotated[
        bool, _setting("demo", "Serve the browser example on the HTTP port.", "--demo")
    ] = False,
    rules: Annotated[
        Path | None, _setting("rules", "A folder of house rule packs.", metavar="DIR")
    ] = None,
    commentary: Annotated[
        Path | None, _setting("commentary", "A folder of commentary catalogues.", metavar="DIR")
    ] = None,
    checks_only: Annotated[
        bool, _setting("checks_only", "Serve table checks alone, in less memory.", "--checks-only")
    ] = False,
    roster: Annotated[
        Path | None, _setting("roster", "The fighters to serve.", metavar="FILE")
    ] = None,
    sheet: Annotated[
        list[str] | None,
        _setting("sheet", "A sheet of the roster; the flag may be repeated.", metavar="NAME"),
    ] = None,
    encoding: Annotated[
        str, _setting("encoding", "Of files that are not Unicode, such as cp932.", metavar="NAME")
    ] = "",
    deck: Annotated[
        Path | None, _setting("deck", "The deck for requests that bring none.", metavar="FILE")
    ] = None,
    officials: Annotated[
        list[Path] | None,
        _file("officials", "The referees, cut men and trainers to list; may be repeated."),
    ] = None,
    scheduler: Annotated[
        str | None,
        _setting("scheduler", "Run tournaments on this Dask cluster.", metavar="ADDRESS"),
    ] = None,
    keep_alive_seconds: Annotated[
        float,
        _setting(
            "keep_alive_seconds", "How long an idle HTTP connection is kept.", min=0.001, max=86_400
        ),
    ] = Settings.keep_alive_seconds,
    drain_seconds: Annotated[
        float,
        _setting(
            "drain_seconds", "How long to serve on, not ready, before a stop.", min=0, max=86_400
        ),
    ] = Settings.drain_seconds,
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
    max_body_seconds: Annotated[
        float, _seconds("max_body_seconds", "an HTTP body may take.")
    ] = Limits.max_body_seconds,
    max_stall_seconds: Annotated[
        float, _seconds("max_stall_seconds", "a stream may go unread.")
    ] = Limits.max_stall_seconds,
    max_batch: Annotated[int, _limit("max_batch", "checks in a batch.")] = Limits.max_batch,
    max_lookups: Annotated[int, _limit("max_lookups", "rolls in a LookUp.")] = Limits.max_lookups,
    max_text: Annotated[
        int, _limit("max_text", "characters in a name or other text.")
    ] = Limits.max_text,
    max_bouts: Annotated[int, _limit("max_bouts", "bouts in a request.")] = Limits.max_bouts,
    max_entrants: Annotated[
        int, _limit("max_entrants", "entrants in a tournament.")
    ] = Limits.max_entrants,
    max_simulations: Annotated[
        int, _limit("max_simulations", "simulations running at once.")
    ] = Limits.max_simulations,
    max_waiting: Annotated[
        int, _setting("max_waiting", "Limit: simulations waiting.", min=0)
    ] = Limits.max_waiting,
    max_slow_readers: Annotated[
        int, _limit("max_slow_readers", "streams that wait for their readers.")
    ] = Limits.max_slow_readers,
    max_simulations_per_key: Annotated[
        int | None,
        _limit("max_simulations_per_key", "simulations running or waiting for one API key."),
    ] = None,
    max_bytes_in_flight: Annotated[
        int, _limit("max_bytes_in_flight", "bytes of all the requests and replies in hand.")
    ] = Limits.max_bytes_in_flight,
    max_connections: Annotated[
        int, _limit("max_connections", "connections to the gRPC port, and to the HTTP port.")
    ] = Limits.max_connections,
    max_streams: Annotated[
        int, _limit("max_streams", "calls at once on one gRPC connection.")
    ] = Limits.max_streams,
    threads: Annotated[
        int | None,
        _limit(
            "threads", "threads for one simulation; by default the cores shared among the workers."
        ),
    ] = None,
) -> None:
    """Serve gRPC and HTTP until stopped."""
    given = locals() | {
        "host": host.strip("[]"),
        "cors_origins": tuple(cors_origins.replace(",", " ").split()),
        "workers": _worker_count(workers),
        "sheet": _sheets(sheet or []),
        "officials": tuple(officials or ()),
        # No flag takes keys, because any user of the machine can read a command line.
        "api_keys": os.environ.get(KEYS_VARIABLE),
    }
    _refuse_empty_access()
    # NumPy's linear algebra is never used, and its thread pool costs memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # gRPC would write a line that is not JSON for every failed handshake.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    with without_rich():
        from titlebout_server.process.run import run

    def gathered(kind: Any) -> Any:
        return kind(**{field.name: given[field.name] for field in fields(kind)})

    given |= {"limits": gathered(Limits), "content": gathered(Content), "access": gathered(Access)}
    run(gathered(Settings))
