"""Reads packs from TOML."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.schema import FORMAT, ChartEntry, PackEntry
from titlebout_engine.charts.validator import (
    AnyEntry,
    Problem,
    chart_problems,
    second_card_problems,
)
from titlebout_engine.faults import Fault, Reason, Refusal, unknown_name

DEFAULT_EDITION = "revised"
EDITIONS = (DEFAULT_EDITION, "classic")

Document = dict[str, Any]


def load_pack(edition: str = DEFAULT_EDITION) -> Pack:
    """One of the editions that come with the engine."""
    if edition not in EDITIONS:
        raise unknown_name(Reason.UNKNOWN_EDITION, "edition", edition, EDITIONS)
    return _load_once(edition)


@cache
def _load_once(edition: str) -> Pack:
    return build_pack(edition, shipped_document(edition))


@cache
def shipped_document(name: str) -> Document:
    """A pack file of the package, laid over its parent."""
    text = files("titlebout_engine").joinpath("packs", f"{name}.toml").read_text(encoding="utf-8")
    document = tomllib.loads(text)
    parent = document.pop("parent", None)
    return overlay(shipped_document(parent), document) if parent else document


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Document:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def build_pack(pack_id: str, document: Document) -> Pack:
    """Validate a whole pack. A refusal lists every fault."""
    try:
        pack = PackEntry.model_validate(document)
    except ValidationError as error:
        raise _refusal(list(_type_problems("", error))) from None
    tables = {name: _borrowed(name, lender) for name, lender in pack.borrows.items()} | pack.charts
    problems = [(f"charts.{name}", "no check reads it") for name in tables if name not in KINDS]
    if pack.format != FORMAT:
        problems.append(("format", f"must be {FORMAT}"))
    entries: dict[str, AnyEntry] = {}
    for kind in KINDS.values():
        where = f"charts.{kind.id}"
        if kind.id not in tables:
            problems += [] if kind.optional else [(where, "is missing")]
            continue
        model: Any = ChartEntry.__class_getitem__((kind.row, kind.settings))
        try:
            entries[kind.id] = model.model_validate({"settings": {}, **tables[kind.id]})
        except ValidationError as error:
            problems += _type_problems(f"{where}.", error)
        else:
            problems += [(f"{where}.{at}", p) for at, p in chart_problems(kind, entries[kind.id])]
    problems += [(f"charts.{name}", p) for name, p in second_card_problems(entries)]
    if problems:
        raise _refusal(problems)
    charts = {
        name: Chart(KINDS[name], entry, "" if name in pack.charts else pack.borrows[name])
        for name, entry in entries.items()
    }
    return Pack(pack_id, pack.name, charts)


def _borrowed(chart_id: str, lender: str) -> Document:
    erratum = {
        "kind": "reading",
        "printed": "No such chart",
        "used": f"The chart of the {lender} edition",
        "why": "Every check works in both editions.",
    }
    return overlay(shipped_document(lender)["charts"][chart_id], {"errata": {"borrowed": erratum}})


def _type_problems(prefix: str, error: ValidationError) -> Iterator[Problem]:
    for item in error.errors():
        yield prefix + ".".join(map(str, item["loc"])), item["msg"]


def _refusal(problems: list[Problem]) -> Refusal:
    return Refusal(Fault(Reason.INVALID_PACK, where, what) for where, what in problems)
