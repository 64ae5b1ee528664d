"""Starts a PostgreSQL of our own on a free loopback port, for tests and drills."""

import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

PASSWORD = "a-password-for-no-log"


class Postgres:
    def __init__(self, folder: Path) -> None:
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        if not (found := shutil.which("pg_ctl") or (debians and debians[-1])):
            raise RuntimeError("This needs PostgreSQL's server programs, such as pg_ctl.")
        self._programs, self._folder = Path(found).parent, folder
        # It refuses to run as root. Given a user, `subprocess` would run gRPC's fork handlers,
        # which sometimes crash the child.
        self._as_user = ["setpriv", "--reuid=nobody"] if os.geteuid() == 0 else []
        if self._as_user:
            shutil.chown(folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        self._run("initdb", "--no-sync", "-U", "titlebout", "--pwfile=password", "--auth=md5")

    def new_database(self) -> str:
        """Its address."""
        server, name = (
            f"postgresql://titlebout:{PASSWORD}@127.0.0.1:{self.port}",
            secrets.token_hex(6),
        )
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE games_{name}".encode())
        return f"{server}/games_{name}"

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self) -> None:
        """As in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [*self._as_user, str(self._programs / program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder))
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
