"""Reads house rule packs from files."""

import tomllib
from pathlib import Path

from titlebout_engine.charts.loader import build_pack, overlay, shipped_document
from titlebout_engine.charts.pack import Pack


def read_pack(path: Path) -> Pack:
    changes = tomllib.loads(path.read_text(encoding="utf-8"))
    return build_pack(path.stem, overlay(shipped_document(changes.pop("parent")), changes))


def read_packs(folder: Path) -> tuple[Pack, ...]:
    return tuple(map(read_pack, sorted(folder.glob("*.toml"))))
