"""What an operator can set. Kept light, because `titlebout --help` imports it.

Each field of `Settings`, or of a dataclass within it, is a flag of `titlebout serve` and a
variable, named after the field and described by its `About`. A field that is kept out of `repr` is
a secret. It has only the variable, because any user of the machine can read a command line.
"""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

ENV_PREFIX = "TITLEBOUT_"
KEYS_VARIABLE = f"{ENV_PREFIX}API_KEYS"
# What gRPC clients accept unless told otherwise.
MAX_REPLY_BYTES = 4 * 1024 * 1024
DAY = 86_400.0
# How long an invitation waits, and an order against the computer.
IDLE_SECONDS = 30 * DAY
_MAX_SETTING_BYTES = 1024 * 1024
_MOST_WORKERS = 1_024


class StartError(Exception):
    """The server cannot start, for a reason that fits on one line."""


class LogFormat(StrEnum):
    AUTO = "auto"
    JSON = "json"
    CONSOLE = "console"


class About(NamedTuple):
    """What `titlebout serve` needs to know of a setting, besides its name, type and default."""

    help: str
    min: float | None = None
    max: float | None = None
    metavar: str | None = None
    # Makes the value from the text, where the type alone cannot. Raises `ValueError`.
    read: Callable[[str], object] | None = None
    # A value that failed to arrive must not leave the doors open, so an empty variable is refused.
    guards: bool = False


def _port(text: str) -> About:
    return About(f"{text} 0 picks a free one.", min=0, max=65_535)


def _limit(text: str, least: int = 1) -> About:
    return About(f"Limit: {text}", min=least)


def _seconds(text: str, least: float = 0.001) -> About:
    return About(text, min=least, max=DAY)


def _guard(text: str) -> About:
    return About(text, metavar="FILE", guards=True)


def _worker_count(given: str) -> int:
    if given == "auto":
        from titlebout_engine.execution.cores import usable_cores

        return usable_cores() if sys.platform == "linux" else 1
    if not (given.isdecimal() and len(given) < 10 and 1 <= int(given) <= _MOST_WORKERS):
        raise ValueError(f"{given!r} is neither auto nor a number from 1 to {_MOST_WORKERS}")
    return int(given)


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_message_bytes: Annotated[int, _limit("bytes in a request.")] = 4 * 1024 * 1024
    max_body_seconds: Annotated[float, _seconds("Limit: seconds that an HTTP body may take.")] = (
        30.0
    )
    max_stall_seconds: Annotated[float, _seconds("Limit: seconds that a stream may go unread.")] = (
        60.0
    )
    max_batch: Annotated[int, _limit("checks in a batch.")] = 1_000
    max_lookups: Annotated[int, _limit("rolls in a LookUp.")] = 1_000_000
    max_text: Annotated[int, _limit("characters in a name or other text.")] = 200
    max_bouts: Annotated[int, _limit("bouts in a request.")] = 50_000_000
    max_entrants: Annotated[int, _limit("entrants in a tournament.")] = 10_000
    max_simulations: Annotated[int, _limit("simulations running at once.")] = 2
    max_waiting: Annotated[int, _limit("simulations waiting.", least=0)] = 16
    max_slow_readers: Annotated[int, _limit("streams that wait for their readers.")] = 16
    max_simulations_per_key: Annotated[
        int | None, _limit("simulations running or waiting for one API key.")
    ] = None
    max_bytes_in_flight: Annotated[
        int, _limit("bytes of all the requests and replies in hand.")
    ] = 64 * 1024 * 1024
    # These two are for `titlebout serve`, and for a host that takes `grpc_options`.
    max_connections: Annotated[
        int, _limit("connections to the gRPC port, and to the HTTP port.")
    ] = 10_000
    max_streams: Annotated[int, _limit("calls at once on one gRPC connection.")] = 256
    threads: Annotated[
        int | None,
        _limit("threads for one simulation; by default the cores shared among the workers."),
    ] = None

    def threads_for(self, asked: int | None) -> int | None:
        given = [count for count in (asked, self.threads) if count is not None]
        return min(given, default=None)


@dataclass(frozen=True, kw_only=True)
class Content:
    """What the server offers. Without a file, it has the sample roster and the house deck."""

    checks_only: Annotated[bool, About("Serve table checks alone, in less memory.")] = False
    rules: Annotated[Path | None, About("A folder of house rule packs.", metavar="DIR")] = None
    roster: Annotated[Path | None, About("The fighters to serve.", metavar="FILE")] = None
    sheet: Annotated[
        str | tuple[str, ...],
        About("A sheet of the roster; the flag may be repeated.", metavar="NAME"),
    ] = ""
    encoding: Annotated[
        str, About("Of files that are not Unicode, such as cp932.", metavar="NAME")
    ] = ""
    deck: Annotated[
        Path | None, About("The deck for requests that bring none.", metavar="FILE")
    ] = None
    officials: Annotated[
        tuple[Path, ...],
        About("The referees, cut men and trainers to list; may be repeated.", metavar="FILE"),
    ] = ()
    scheduler: Annotated[
        str | None, About("Run tournaments on this Dask cluster.", metavar="ADDRESS")
    ] = None
    commentary: Annotated[
        Path | None, About("A folder of commentary catalogues.", metavar="DIR")
    ] = None


@dataclass(frozen=True, kw_only=True)
class Access:
    tls_cert: Annotated[Path | None, _guard("Use TLS, with this PEM certificate chain.")] = None
    tls_key: Annotated[Path | None, _guard("The certificate's private key.")] = None
    tls_client_ca: Annotated[
        Path | None, _guard("Admit only clients certified by these authorities.")
    ] = None
    api_keys_file: Annotated[
        Path | None, _guard(f"Admit only these keys, one a line, and those in ${KEYS_VARIABLE}.")
    ] = None
    api_keys: Annotated[str | None, About("The API keys to admit, separated by commas.")] = field(
        default=None, repr=False
    )

    @property
    def wants_tls(self) -> bool:
        return bool(self.tls_cert or self.tls_key or self.tls_client_ca)


@dataclass(frozen=True, kw_only=True)
class Hosting:
    games: Annotated[
        str | None,
        About(
            "Host games in this SQLite file, or at postgresql://...",
            metavar="DATABASE",
            guards=True,
        ),
    ] = None
    guests: Annotated[bool, About("Let anyone sign in as a guest.")] = False
    jwks_url: Annotated[
        str | None, About("The key set of players' JWTs.", metavar="URL", guards=True)
    ] = None
    jwt_issuer: Annotated[str | None, About("The issuer of those JWTs.", metavar="TEXT")] = None
    jwt_audience: Annotated[str | None, About("Their audience.", metavar="TEXT")] = None
    turn_seconds: Annotated[
        float, About("The time for an order between two people.", min=0.1, max=IDLE_SECONDS)
    ] = DAY
    keep_days: Annotated[
        float | None, About("Delete games this long after their end; by default, never.", min=1)
    ] = None
    max_player_calls: Annotated[
        int, _limit("one player's stateless calls and new games in a minute.")
    ] = 600
    max_sign_ins: Annotated[int, _limit("new guests from one address in a minute.")] = 300
    max_watchers: Annotated[int, _limit("open WatchGame streams.")] = 10_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: Annotated[str, About("The address to listen on.", read=lambda text: text.strip("[]"))] = (
        "127.0.0.1"
    )
    port: Annotated[int, _port("The gRPC port.")] = 50051
    http_port: Annotated[int, _port("The port for Connect and gRPC-Web.")] = 8080
    metrics_port: Annotated[int, _port("The Prometheus port.")] = 9464
    workers: Annotated[
        int,
        About("Processes that serve; auto is one a core.", metavar="N|auto", read=_worker_count),
    ] = 1
    access: Access = Access()
    cors_origins: Annotated[
        tuple[str, ...],
        About(
            "Web pages from these origins may call; separate them by commas.",
            metavar="ORIGINS",
            read=lambda text: tuple(text.replace(",", " ").split()),
        ),
    ] = ()
    demo: Annotated[bool, About("Serve the browser example on the HTTP port.")] = False
    content: Content = Content()
    # Above the 60 s after which most load balancers drop an idle connection.
    keep_alive_seconds: Annotated[float, _seconds("How long an idle HTTP connection is kept.")] = (
        75.0
    )
    drain_seconds: Annotated[
        float, _seconds("How long to serve on, not ready, before a stop.", least=0)
    ] = 0.0
    # With the winding up, this stays under the 10 s after which Docker kills.
    grace_seconds: Annotated[
        float, _seconds("How long calls may take to finish at a stop.", least=0)
    ] = 6.0
    log_every: Annotated[int, About("Log one success in this many; 0 logs none.", min=0)] = 1_000
    log_format: Annotated[LogFormat, About("auto is console on a terminal, else json.")] = (
        LogFormat.AUTO
    )
    hosting: Hosting = Hosting()
    limits: Limits = Limits()


def forget_service_links() -> None:
    """Kubernetes sets NAME_PORT to tcp://IP:PORT for each Service, which may be named like us."""
    for name in ("PORT", "HTTP_PORT", "METRICS_PORT"):
        if os.environ.get(ENV_PREFIX + name, "").startswith(("tcp://", "udp://", "sctp://")):
            del os.environ[ENV_PREFIX + name]


def variable(name: str) -> str:
    return ENV_PREFIX + name.upper()


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def read_setting(flag: str, path: Path) -> bytes:
    """The content of a small file that a flag names. Raises `StartError`."""
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_SETTING_BYTES + 1)
    except OSError as error:
        # The path is not shown, as a secret may have been given in its place.
        raise StartError(f"{flag}: cannot read the file that it names: {error.strerror}") from None
    if len(content) > _MAX_SETTING_BYTES:
        raise StartError(f"{flag}: {path} is past the limit of {_MAX_SETTING_BYTES} bytes")
    return content
