"""Opens the database of `--games`, and brings its tables up to date."""

import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from time import perf_counter
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from titlebout_engine import Reason, Refusal
from titlebout_server.scheduling.lanes import GAME_THREADS
from titlebout_server.settings import StartError
from titlebout_server.telemetry.logs import Log
from titlebout_server.telemetry.metrics import Metrics, Series

PATIENCE_SECONDS = 3
VERSION_TABLE = "titlebout_version"
_MIGRATION_LOCK = 0x7469746C65
_ADDRESS = "a file's name, or postgresql://USER:PASSWORD@HOST/DATABASE"
# The driver's defaults would wait for minutes for a host that has vanished.
_POSTGRES_OPTIONS = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 10_000}


def unavailable() -> Refusal:
    return Refusal.of(Reason.DATABASE_DOWN, "", "the games database cannot be reached; try again")


class Database:
    def __init__(self, address: str, metrics: Metrics, log: Log) -> None:
        """Raises `StartError`, which never quotes the address, since it may hold a password."""
        self._metrics, self._log = metrics, log
        try:
            self._engine = _engine(address)
            self._is_sqlite = self._engine.name == "sqlite"
            isolation = "SERIALIZABLE" if self._is_sqlite else "READ COMMITTED"
            self._atomic = self._engine.execution_options(isolation_level=isolation)
            self._migrate()
        except sa.exc.DBAPIError as error:
            raise StartError(f"--games: cannot open the database: {_cause(error)}") from None
        except OSError as error:
            raise StartError(f"--games: cannot open the file: {error.strerror}") from None
        # SQLite has one writer, and the others would sleep and try again.
        self._writer: AbstractContextManager[Any] = (
            threading.Lock() if self._is_sqlite else nullcontext()
        )

    def rows(self, query: sa.Executable, **values: Any) -> list[sa.Row[Any]]:
        with self._watched(), self._engine.connect() as connection:
            return list(connection.execute(query, values))

    def write(self, statement: sa.Executable, **values: Any) -> int:
        """The number of rows that it changed. They are on the disk by then."""
        with self._watched(), self._writer, self._engine.connect() as connection:
            return connection.execute(statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """It is on the disk when the block ends. Only an `IntegrityError` is left to the caller."""
        with self._watched(), self._writer, self._atomic.begin() as connection:
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        began = perf_counter()
        try:
            yield
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            self._metrics.add(Series.DATABASE_ERRORS)
            self._log.error("database failed", error=_cause(error))
            raise unavailable() from None
        finally:
            self._metrics.add(Series.DATABASE_USES)
            self._metrics.add(Series.DATABASE_SECONDS, amount=perf_counter() - began)

    def _migrate(self) -> None:
        config = Config(attributes={"version_table": VERSION_TABLE})
        config.set_main_option("script_location", f"{__package__}:migrations")
        known = {each.revision for each in ScriptDirectory.from_config(config).walk_revisions()}
        with self._atomic.begin() as connection:
            # Workers and replicas may start together.
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if self._is_sqlite
                else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
            )
            found = MigrationContext.configure(connection, opts=config.attributes)
            if not known.issuperset(found.get_current_heads()):
                raise StartError("--games: a later release wrote this database; upgrade titlebout")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        if self._is_sqlite:
            # This fails at once if another worker has begun the above, and is then left to him.
            with suppress(sa.exc.OperationalError), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _engine(address: str) -> sa.Engine:
    # One connection for each thread of the calls, and two for the work between them.
    pool: dict[str, Any] = {"pool_size": GAME_THREADS + 2, "max_overflow": 0, "pool_use_lifo": True}
    pool |= {"hide_parameters": True, "pool_timeout": PATIENCE_SECONDS}
    # Nearly every use is one statement, which a transaction would make three.
    pool |= {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    if address.strip() and not re.search(r"://|^postgres(ql)?:|password=", address):
        # It holds hidden orders and invitations.
        if not (file := Path(address).expanduser().absolute()).exists():
            file.touch(0o600)
        return sa.create_engine(sa.URL.create("sqlite", database=str(file)), **pool)
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise StartError(f"--games: must be {_ADDRESS}") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StartError(f"--games: must be {_ADDRESS}")
    # Part of the password would pass for the host, and the driver's errors name that.
    if "@" in f"{url.host}{url.database}":
        raise StartError("--games: write an @ in the password as %40")
    options = {name: value for name, value in _POSTGRES_OPTIONS.items() if name not in url.query}
    try:
        url = url.set(drivername="postgresql+psycopg")
        return sa.create_engine(url, connect_args=options, **pool)
    except ImportError:
        raise StartError("--games: install titlebout with its `postgres` extra") from None


def _cause(error: Exception) -> str:
    """The driver's first line. Later ones may quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0]
