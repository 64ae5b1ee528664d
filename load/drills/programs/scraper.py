"""Runs the real Prometheus on a copy of deploy/, with one target."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode

from load.drills.programs.running import DEPLOY, listening, reserved_address
from load.harness.launch import Server

CONFIG = "prometheus.yml"
# A remark has a space and a capital after its mark; a setting that is switched off has not.
_SWITCHED_OFF = re.compile(r"^( +)#(?! [A-Z])", re.MULTILINE)


@dataclass
class Prometheus:
    address: str

    def ask(self, topic: str, **parameters: str) -> Any:
        path = f"/api/v1/{topic}?{urlencode(parameters)}"
        return json.loads(Server.fetch(self.address, path))["data"]

    def labels_of(self, selector: str) -> list[dict[str, str]]:
        return [series["metric"] for series in self.ask("query", query=selector)["result"]]

    def has_scraped(self) -> bool:
        try:
            return bool(self.labels_of("up"))
        except HTTPError:  # It is still starting.
            return False


def copy_deployment(folder: Path, target: str, locked: bool) -> None:
    """`locked` switches on the key and TLS, whose files the caller puts in the folder."""
    shutil.copytree(DEPLOY, folder, dirs_exist_ok=True)
    (folder / "targets.yml").write_text(json.dumps([{"targets": [target]}]))
    if locked:
        (folder / CONFIG).write_text(_SWITCHED_OFF.sub(r"\1", (folder / CONFIG).read_text()))


@contextmanager
def running_prometheus(folder: Path) -> Iterator[Prometheus]:
    with reserved_address() as address:
        flags = f"--config.file={folder / CONFIG}", f"--web.listen-address={address}"
        with listening("prometheus", *flags, address=address, log=folder / "prometheus.log"):
            yield Prometheus(address)
