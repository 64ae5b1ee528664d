"""Reads the C# package's public names from its sources, so that `make lint` needs no .NET.

It relies on the sources' layout. A test holds it to what the compiled package shows.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.csharp import PACKAGE
from scripts.surface import REQUIRED

Entry = tuple[str, list[str]]

_NOT_DECLARATIONS = re.compile(r"^ *(//|#|\[).*\n", re.MULTILINE)
_TYPE = re.compile(r"^ {4}public ([^{]+)\{\n(.*?)^ {4}\}", re.MULTILINE | re.DOTALL)
_TYPE_HEAD = re.compile(r"([a-z ]*)\b(class|interface|enum) (\w+)(?: : (.+))?")
_MEMBER = re.compile(
    r"(?P<static>static )?(?:async )?(?:(?P<type>\S+) )?(?P<name>\w+(?:<[\w,]+>)?)"
    r"(?:\((?P<parameters>[^()]*)\)| \{ (?P<accessors>get;[^}]*)\}| =>)"
)


def csharp_names(package: Path = PACKAGE) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for path in sorted((package / "Runtime").rglob("*.cs")):
        text = _NOT_DECLARATIONS.sub("", path.read_text(encoding="utf-8"))
        (namespace,) = re.findall(r"^namespace (\S+)", text, re.MULTILINE)
        for head, body in _TYPE.findall(text):
            names.update(_type(namespace, head, body))
    return names


def _type(namespace: str, head: str, body: str) -> Iterator[Entry]:
    modifiers, kind, name, bases = _parsed(_TYPE_HEAD, head).groups()
    owner, parts = f"{namespace}.{name}", [kind, *(bases.split(",") if bases else ())]
    if kind == "enum":
        yield owner, parts + [f"{n}:{v}" for n, v in re.findall(r"(\w+) = (-?\d+)", body)]
        return
    starts = r"(?=\w)" if kind == "interface" else "public "
    found = re.finditer(rf"^ {{8}}{starts}", body, re.MULTILINE)
    members = [_parsed(_MEMBER, body[at.end() :]) for at in found]
    if kind == "interface":
        # A member that is added breaks whoever implements the interface.
        parts += [member["name"] + REQUIRED for member in members]
    elif not re.search("static|partial", modifiers) and not re.search(rf" {name}\(.*\w", body):
        yield f"{owner}.{name}()", []
    yield owner, parts
    for member in members:
        yield _member(owner, member)


def _member(owner: str, member: re.Match[str]) -> Entry:
    name = f"{owner}.{member['name']}"
    parts = [("static:" if member["static"] else "") + member["type"]] if member["type"] else []
    if member["parameters"] is None:
        return name, parts + re.findall(r"(?:^|; )(\w+)(?=;)", member["accessors"] or "get;")
    # A parameter ends at the first comma after its name.
    parameters = re.findall(r"([^ ,]\S*) (\w+)( = [^,]+)?(?:,|$)", member["parameters"].strip())
    for place, (_, called, default) in enumerate(parameters, 1):
        parts.append(f"{place}:{called}" + REQUIRED * (not default))
    return f"{name}({','.join(kind for kind, *_ in parameters)})", parts


def _parsed(pattern: re.Pattern[str], source: str) -> re.Match[str]:
    text = " ".join(source.split()).replace(", ", ",")
    if not (match := pattern.match(text)):
        raise ValueError(f"{__name__} cannot read the public declaration {text[:80]!r}")
    return match
