"""Starts a real `titlebout serve` on free loopback ports, for tests and load runs."""

import json
import os
import ssl
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from prometheus_client.parser import text_string_to_metric_families

TITLEBOUT = (sys.executable, "-m", "titlebout_cli")
PATIENCE_SECONDS = 30
START_SECONDS = 100
LOOPBACK = {
    "TITLEBOUT_HOST": "127.0.0.1",
    "TITLEBOUT_PORT": "0",
    "TITLEBOUT_HTTP_PORT": "0",
    "TITLEBOUT_METRICS_PORT": "0",
}


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    log_path: Path
    address: str = ""
    http_address: str = ""
    metrics_address: str = ""
    # What `metrics_text` needs to get past TLS and keys.
    tls: ssl.SSLContext | None = None
    headers: dict[str, str] = field(default_factory=dict)

    def worker_pids(self) -> list[int]:
        pids = {}
        for line in self.logs():
            if line["event"] == "worker started":
                pids[line["worker"]] = line["pid"]
            elif line["event"] == "worker died":
                pids.pop(line["worker"], None)
        return [pids[number] for number in sorted(pids)]

    def logs(self) -> list[dict[str, Any]]:
        lines = self.log_path.read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines if line[:1] + line[-1:] == "{}"]

    def metrics_text(self) -> str:
        return self.fetch(self.metrics_address, "/metrics", self.tls, self.headers).decode()

    @staticmethod
    def fetch(
        address: str,
        path: str,
        tls: ssl.SSLContext | None = None,
        headers: dict[str, str] | None = None,
    ) -> bytes:
        direct = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)
        )
        url = f"{'https' if tls else 'http'}://{address}{path}"
        with direct.open(urllib.request.Request(url, headers=headers or {}), timeout=10) as reply:
            return bytes(reply.read())

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the samples that have this name and these labels."""
        lines = (line for line in self.metrics_text().splitlines(True) if line.startswith(name))
        return sum(
            sample.value
            for family in text_string_to_metric_families("".join(lines))
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )

    def wait_for(self, event: str) -> dict[str, Any]:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            for line in self.logs():
                if line["event"] == event:
                    return line
            time.sleep(0.02)
        raise RuntimeError(f"The server did not start:\n{self.log_path.read_text()}")


def server_environment(bouts: bool = False) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("TITLEBOUT_")}
    return {**inherited, **LOOPBACK, "TITLEBOUT_CHECKS_ONLY": str(not bouts)}


@contextmanager
def running_server(
    *flags: str,
    bouts: bool = False,
    env: Mapping[str, str] | None = None,
    command: Sequence[str] = (*TITLEBOUT, "serve"),
) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        log_path = Path(folder, "server.log")
        with log_path.open("wb") as log:
            process = subprocess.Popen(
                [*command, *flags],
                env={**server_environment(bouts), **(env or {})},
                cwd=folder,
                stdout=log,
                stderr=log,
            )
        server = Server(process, log_path)
        try:
            serving = server.wait_for("serving")
            server.address, server.metrics_address = serving["address"], serving["metrics_address"]
            server.http_address = serving["http_address"]
            if bouts:
                server.wait_for("bouts ready")
            yield server
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            # The caller was told only that the log has the details, and the log is about to go.
            for line in server.logs():
                if line.get("code") == "INTERNAL":
                    print(line["exception"], file=sys.stderr)
