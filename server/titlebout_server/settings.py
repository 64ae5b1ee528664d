"""What an operator can set. Kept light, because `titlebout --help` imports it."""

import os
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

ENV_PREFIX = "TITLEBOUT_"
KEYS_VARIABLE = f"{ENV_PREFIX}API_KEYS"
# What gRPC clients accept unless told otherwise.
MAX_REPLY_BYTES = 4 * 1024 * 1024
_MAX_SETTING_BYTES = 1024 * 1024


class StartError(Exception):
    """The server cannot start, for a reason that fits on one line."""


class LogFormat(StrEnum):
    AUTO = "auto"
    JSON = "json"
    CONSOLE = "console"


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_message_bytes: int = 4 * 1024 * 1024
    max_body_seconds: float = 30.0
    max_stall_seconds: float = 60.0
    max_batch: int = 1_000
    max_lookups: int = 1_000_000
    max_text: int = 200
    max_bouts: int = 50_000_000
    max_entrants: int = 10_000
    max_simulations: int = 2
    max_waiting: int = 16
    max_slow_readers: int = 16
    max_simulations_per_key: int | None = None
    max_bytes_in_flight: int = 64 * 1024 * 1024
    # These two are for `titlebout serve`, and for a host that takes `grpc_options`.
    max_connections: int = 10_000
    max_streams: int = 256
    # For one simulation; None is one for each core.
    threads: int | None = None

    def threads_for(self, asked: int | None) -> int | None:
        given = [count for count in (asked, self.threads) if count is not None]
        return min(given, default=None)


@dataclass(frozen=True, kw_only=True)
class Content:
    """What the server offers. Without a file, it has the sample roster and the house deck."""

    checks_only: bool = False
    # A folder of house rule packs.
    rules: Path | None = None
    roster: Path | None = None
    # The roster's sheet, or several.
    sheet: str | tuple[str, ...] = ""
    # Of a roster, a deck or officials that are not Unicode.
    encoding: str = ""
    deck: Path | None = None
    officials: tuple[Path, ...] = ()
    # The address of a Dask scheduler, on whose workers tournaments then run.
    scheduler: str | None = None
    # A folder of Fluent catalogues, which reword the commentary or add languages.
    commentary: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Access:
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    api_keys_file: Path | None = None
    # Separated by commas.
    api_keys: str | None = field(default=None, repr=False)

    @property
    def wants_tls(self) -> bool:
        return bool(self.tls_cert or self.tls_key or self.tls_client_ca)


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 50051
    http_port: int = 8080
    metrics_port: int = 9464
    workers: int = 1
    # Above the 60 s after which most load balancers drop an idle connection.
    keep_alive_seconds: float = 75.0
    drain_seconds: float = 0.0
    # With the winding up, this stays under the 10 s after which Docker kills.
    grace_seconds: float = 6.0
    log_every: int = 1_000
    log_format: LogFormat = LogFormat.AUTO
    cors_origins: tuple[str, ...] = ()
    demo: bool = False
    limits: Limits = Limits()
    content: Content = Content()
    access: Access = Access()


def forget_service_links() -> None:
    """Kubernetes sets NAME_PORT to tcp://IP:PORT for each Service, which may be named like us."""
    for name in ("PORT", "HTTP_PORT", "METRICS_PORT"):
        if os.environ.get(ENV_PREFIX + name, "").startswith(("tcp://", "udp://", "sctp://")):
            del os.environ[ENV_PREFIX + name]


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
