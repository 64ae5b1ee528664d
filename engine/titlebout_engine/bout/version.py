"""The kernel's version, which names its cache and must agree across a cluster."""

import hashlib
from functools import cache
from pathlib import Path

# Nothing in these folders is compiled. Any other counts, so that a new one is not forgotten.
_NEVER_COMPILED = {"execution", "house_rules", "rosters", "tournament"}


def source_files() -> list[Path]:
    package = Path(__file__).parents[1]
    files = sorted(package.rglob("*.py"))
    return [path for path in files if path.relative_to(package).parts[0] not in _NEVER_COMPILED]


@cache
def sources_hash() -> str:
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, source_files()))).hexdigest()[:16]
