"""Writes generated files, or with `--check` fails if the committed ones differ."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def publish(
    wanted: Mapping[Path, str], owned: Iterable[Path] = (), target: str = "generate"
) -> None:
    """Bring `wanted` up to date, and remove those of the `owned` files that are not wanted."""
    stale = [
        path
        for path in sorted({*wanted, *owned})
        if not path.exists() or path.read_text(encoding="utf-8") != wanted.get(path)
    ]
    if "--check" in sys.argv and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"Out of date: {names}. Run `make {target}`.")
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path], encoding="utf-8", newline="\n")
        else:
            path.unlink()
