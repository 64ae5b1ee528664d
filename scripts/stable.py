"""Records the public names in stable/, or with `--check` compares them. None may ever go."""

import sys
from collections.abc import Iterator, Mapping
from itertools import chain

from scripts.csharp_surface import csharp_names
from scripts.generated import ROOT, publish
from scripts.surface import REQUIRED, command_names, metric_names, python_names, variable_names
from scripts.typescript import exported_names

Names = Mapping[str, list[str]]


def breaks(recorded: Names, present: Names) -> Iterator[str]:
    for name, parts in recorded.items():
        if name not in present:
            yield f"{name} is gone"
            continue
        kept = {part.removesuffix(REQUIRED) for part in present[name]}
        for part in parts:
            if part.removesuffix(REQUIRED) not in kept:
                yield f"{name} has lost {part}"
        for part in present[name]:
            if part.endswith(REQUIRED) and part not in parts:
                yield f"{name} now requires {part}"


def _read(text: str) -> Names:
    lines = (line.partition(" =") for line in text.splitlines())
    return {name: parts.split() for name, _, parts in lines}


def _written(present: Names, recorded: Names) -> str:
    """A position is part of an argument's name, so a new order alone changes no line."""
    same = {name: was for name, was in recorded.items() if set(was) == set(present[name])}
    names = {**present, **same}
    return "".join(" ".join([name, "=", *names[name]]) + "\n" for name in sorted(names))


def main() -> None:
    surfaces = {
        ROOT / "stable/typescript.txt": exported_names(),
        ROOT / "stable/python.txt": dict(python_names()),
        ROOT / "stable/csharp.txt": csharp_names(),
        ROOT / "stable/commands.txt": dict(
            chain(command_names(), variable_names(), metric_names())
        ),
    }
    recorded = {path: _read(path.read_text(encoding="utf-8")) for path in surfaces}
    broken = [line for path in surfaces for line in breaks(recorded[path], surfaces[path])]
    if broken:
        sys.exit("\n".join(["Programs that users have written would break:", *broken]))
    publish({path: _written(surfaces[path], recorded[path]) for path in surfaces}, target="stable")


if __name__ == "__main__":
    main()
