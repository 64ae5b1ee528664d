"""Reads packs from TOML."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.draft import Draft
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import PackProblem, place, refusal, suggestion, under
from titlebout_engine.charts.schema import FORMAT, PackEntry
from titlebout_engine.charts.validator import chart_problems, second_card_problems
from titlebout_engine.faults import Reason, unknown_name

DEFAULT_EDITION = "revised"
PRINTED_EDITIONS = (DEFAULT_EDITION, "classic")
EDITIONS = (*PRINTED_EDITIONS, "realistic")

Document = dict[str, Any]


def load_pack(edition: str = DEFAULT_EDITION) -> Pack:
    """One of the editions that come with the engine."""
    if edition not in EDITIONS:
        raise unknown_name(Reason.UNKNOWN_EDITION, "edition", edition, EDITIONS)
    return _load_once(edition)


@cache
def _load_once(edition: str) -> Pack:
    source = f'format = {FORMAT}\nparent = "{edition}"\n'
    return build_pack(edition, shipped_document(edition), source)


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


def build_pack(pack_id: str, document: Document, source: str = "") -> Pack:
    """Validate a whole pack. A refusal lists every fault."""
    pack = PackEntry.model_validate(document)
    drafts, problems = read_charts(chart_tables(document))
    if pack.format != FORMAT:
        problems.append(("format", f"must be {FORMAT}"))
    if problems:
        raise refusal(problems)
    charts = {
        name: Chart(draft.kind, draft.entry(), "" if name in pack.charts else pack.borrows[name])
        for name, draft in drafts.items()
    }
    return Pack(pack_id, pack.name, charts, source, pack.options)


def chart_tables(document: Document) -> Document:
    """A whole pack's charts, with those that it borrows."""
    borrows = document.get("borrows", {})
    return {**{name: _borrowed(name, of) for name, of in borrows.items()}, **document["charts"]}


def read_charts(
    tables: Document, usual_rows: Mapping[str, Iterable[str]] | None = None
) -> tuple[dict[str, Draft], list[PackProblem]]:
    """All that can be read of each chart, and every fault."""
    problems = [
        (place("charts", name), f"no check reads it{suggestion(name, KINDS)}")
        for name in tables
        if name not in KINDS
    ]
    drafts: dict[str, Draft] = {}
    for name, kind in KINDS.items():
        if name in tables:
            drafts[name] = draft = Draft(kind, tables[name])
            found = [*draft.problems, *chart_problems(draft, (usual_rows or {}).get(name, ()))]
            problems += under(f"charts.{name}", found)
        elif not kind.optional:
            problems.append((f"charts.{name}", "is missing"))
    return drafts, problems + under("charts", second_card_problems(drafts))


def _borrowed(chart_id: str, lender: str) -> Document:
    erratum = {
        "kind": "reading",
        "printed": "No such chart",
        "used": f"The chart of the {lender} edition",
        "why": "Every check works in every edition.",
    }
    return overlay(shipped_document(lender)["charts"][chart_id], {"errata": {"borrowed": erratum}})
