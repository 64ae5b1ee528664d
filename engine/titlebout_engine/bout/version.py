"""The kernel's version, which names its cache and must agree across a cluster."""

import hashlib
from functools import cache
from pathlib import Path

# The kernel and all that it imports. A test holds this list to the imports.
_SOURCES = (
    "bout/kernel/*.py",
    "bout/options.py",
    "charts/*.py",
    "checks/*.py",
    "faults.py",
    "ring/*.py",
    "validation/*.py",
)


def source_files() -> list[Path]:
    package = Path(__file__).parents[1]
    return sorted(path for pattern in _SOURCES for path in package.glob(pattern))


@cache
def sources_hash() -> str:
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, source_files()))).hexdigest()[:16]
