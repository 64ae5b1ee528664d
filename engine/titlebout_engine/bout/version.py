"""Versions of the code: one names the kernel's cache, and one must agree across a cluster."""

import hashlib
import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Quicker than parsing each file. A test holds what this finds to the real imports.
_IMPORT = re.compile(r"^ *from (titlebout_engine[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def source_files(module: str) -> list[Path]:
    """A module's file, and those of all that it imports from the engine, however indirectly."""
    files = {_module_of(path): path for path in _PACKAGE.rglob("*.py")}
    # A frozen program has no sources.
    found, waiting = set[str](), {module} & files.keys()
    while waiting:
        found.add(importer := waiting.pop())
        for parent, names in _IMPORT.findall(files[importer].read_text("utf-8")):
            members = (f"{parent}.{name}" for name in re.findall(r"(\w+)[^,]*", names))
            waiting |= {member if member in files else parent for member in members} - found
    return [files[name] for name in sorted(found)]


def _module_of(path: Path) -> str:
    parts = path.relative_to(_PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


@cache
def sources_hash(module: str) -> str:
    sources = map(Path.read_bytes, source_files(module))
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:16]
