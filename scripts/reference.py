"""Generates the docs pages that list the packs' errata and the checks' fields."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from scripts.generated import ROOT, publish
from titlebout.v1.adjudication_pb2 import Check, Ruling
from titlebout_engine import EDITIONS
from titlebout_engine.charts.chart import Erratum
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.schema import ErratumKind

MARK = "<!-- `make generate` writes the rest of this page. -->"

_ERRATA_HEADINGS = {
    ErratumKind.CORRECTED: "Corrected",
    ErratumKind.FLAGGED: "As printed, but flagged",
    ErratumKind.READING: "Read as follows",
}


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    names = list(head)
    for cells in (names, ["---"] * len(names), *rows):
        yield "| " + " | ".join(cell.replace("*", r"\*") for cell in cells) + " |"
    yield ""


def errata() -> Iterator[str]:
    editions: dict[tuple[str, Erratum], list[str]] = {}
    for pack in map(load_pack, EDITIONS):
        for chart in pack.charts.values():
            for erratum in chart.errata:
                if not chart.borrowed_from or erratum.id == "borrowed":
                    editions.setdefault((chart.id, erratum), []).append(pack.id)
    for kind, heading in _ERRATA_HEADINGS.items():
        yield from (f"## {heading}", "")
        rows = [
            [
                "all" if len(ids) == len(EDITIONS) else ", ".join(ids),
                f"`{chart}`",
                e.id,
                e.printed,
                e.used,
                e.why,
            ]
            for (chart, e), ids in sorted(editions.items())
            if e.kind is kind
        ]
        yield from table(["Edition", "Chart", "Id", "Printed", "Used", "Why"], rows)


@cache
def proto_comments() -> dict[str, str]:
    """The comment on each message and field, by `Message` and `Message.field`."""
    text = (ROOT / "proto/titlebout/v1/checks.proto").read_text(encoding="utf-8")
    comments, message = {}, ""
    for comment, line in re.findall(r"((?:^ *//.*\n)+)(.*)", text, re.MULTILINE):
        if line.startswith(("message", "enum")):
            name = message = line.split()[1]
        else:
            name = f"{message}.{line.split(' = ')[0].split()[-1]}"
        comments[name] = " ".join(comment.replace("//", " ").split())
    return comments


def field_rows(direction: str, message: Any, comments: dict[str, str]) -> Iterator[list[str]]:
    for field in message.fields:
        meaning = comments[f"{message.name}.{field.name}"]
        if field.enum_type:
            unspecified, *values = field.enum_type.values
            prefix = unspecified.name.removesuffix("UNSPECIFIED")
            meaning += " " + ", ".join(f"`{v.name.removeprefix(prefix)}`" for v in values)
        elif field.message_type and field.message_type.name in comments:
            meaning += " Has " + ", ".join(f"`{f.name}`" for f in field.message_type.fields) + "."
        yield [direction, f"`{field.name}`", meaning]


def checks() -> Iterator[str]:
    comments = proto_comments()
    members: Any = Check.DESCRIPTOR.oneofs_by_name["kind"].fields
    for member in members:
        outcome = Ruling.DESCRIPTOR.fields_by_name[member.name].message_type
        yield from (f"### `{member.name}`", "", comments[member.message_type.name], "")
        rows = [
            *field_rows("in", member.message_type, comments),
            *field_rows("out", outcome, comments),
        ]
        yield from table(["", "Field", "Meaning"], rows)


def main() -> None:
    wanted = {}
    for name, lines in (("errata.md", errata()), ("checks.md", checks())):
        path = ROOT / "docs" / name
        written_by_hand = path.read_text(encoding="utf-8").partition(MARK)[0]
        wanted[path] = "\n".join([written_by_hand + MARK, "", *lines])
    publish(wanted)


if __name__ == "__main__":
    main()
