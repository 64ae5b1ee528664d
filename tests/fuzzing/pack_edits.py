"""Edits of a house pack that are mostly well formed, and so reach the rules behind the types."""

import json
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

from tests.fuzzing.values import NUMBERS, mutate_tree, mutated_text
from titlebout_engine import EDITIONS
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.loader import Document, chart_tables, overlay, shipped_document
from titlebout_engine.charts.schema import parse_band

TABLES = {edition: chart_tables(shipped_document(edition)) for edition in EDITIONS}


def edited(document: Document, random: Random) -> Document:
    if random.random() < 0.25:
        mutate_tree(document, random)
        return document
    # Edits of one chart must meet to find what only their sum does.
    name = random.choice(list(random.choice([document.get("charts") or KINDS, KINDS])))
    if random.random() < 0.08:
        return overlay(document, {"borrows": {name: random.choice(EDITIONS)}})
    edition = document.get("borrows", {}).get(name, document["parent"])
    table = TABLES[edition].get(name) or _either(name, random)
    table = overlay(table, document.get("charts", {}).get(name, {}))
    edit = random.choice([_value, _value, _value, _setting, _new_row, _lost_row, _columns, _whole])
    return overlay(document, {"charts": {name: deepcopy(edit(name, table, random))}})


def _either(name: str, random: Random) -> Document:
    table: Document = random.choice([each[name] for each in TABLES.values() if name in each])
    return {key: value for key, value in table.items() if key != "errata"}


def _value(name: str, table: Document, random: Random) -> Document:
    field = random.choice([key for key in KINDS[name].row.model_fields if key != "bands"])
    value = _like(random.choice(_used(name, field)), random)
    return {"rows": {random.choice(list(table["rows"])): {field: value}}}


@cache
def _used(name: str, field: str) -> list[Any]:
    rows = [row for each in TABLES.values() if name in each for row in each[name]["rows"].values()]
    return [row[field] for row in rows if field in row] or [0, False]


def _like(value: Any, random: Random) -> Any:
    match value:
        case bool():
            return random.random() < 0.5
        case int():
            return random.choice([value - 1, value + 1, random.choice(NUMBERS)])
        case dict():
            key = random.choice(list(value))
            return {**value, key: _like(value[key], random)}
        case list():
            return [_like(item, random) for item in value]
    return value if random.random() < 0.8 else mutated_text(value, random)


def _setting(name: str, table: Document, random: Random) -> Document:
    if "settings" in table:
        return {"settings": _like(table["settings"], random)}
    return {"why": mutated_text("Our way.", random), "key": random.choice(list(KINDS[name].keys))}


def _split(text: str, random: Random) -> tuple[str, str]:
    low, high = parse_band(text)
    middle = random.randint(low, low + random.choice(NUMBERS[:-3]) if high is None else high - 1)
    return f"{low}-{middle}", f"{middle + 1}+" if high is None else f"{middle + 1}-{high}"


def _new_row(name: str, table: Document, random: Random) -> Document:
    """A row of either edition, which takes part of another's band."""
    old = random.choice(list(table["rows"]))
    column, band = random.choice(list(table["rows"][old]["bands"].items()))
    kept, taken = random.sample(_split(band, random), 2)
    row = {**random.choice(list(_either(name, random)["rows"].values())), "bands": {column: taken}}
    return {"rows": {old: {"bands": {column: kept}}, mutated_text("new", random): row}}


def _lost_row(name: str, table: Document, random: Random) -> Document:
    """A row goes, and the row above it in each column takes its band."""
    lost = random.choice(list(table["rows"]))
    rows: Document = {lost: {"remove": True}}
    for column, text in table["rows"][lost]["bands"].items():
        low, high = parse_band(text)
        for row_id, row in table["rows"].items():
            band = row.get("bands", {}).get(column)
            if band and parse_band(band).high == low - 1:
                wider = f"{parse_band(band).low}{'+' if high is None else f'-{high}'}"
                rows = overlay(rows, {row_id: {"bands": {column: wider}}})
    return {"rows": rows}


def _columns(name: str, table: Document, random: Random) -> Document:
    """A column is split or doubled, and the columns may change places."""
    columns = list(table.get("columns", ["any"]))
    old = random.choice(columns)
    if old[0].isdigit():
        columns.remove(old)
        new = list(_split(old, random))
    else:
        new = [random.choice([*table["rows"], mutated_text(old, random)])]
    rows = {
        row_id: {"bands": dict.fromkeys(new, row["bands"][old])}
        for row_id, row in table["rows"].items()
        if old in row["bands"]
    }
    return {"columns": sorted(columns + new, key=lambda _: random.random()), "rows": rows}


def _whole(name: str, table: Document, random: Random) -> Document:
    return {"remove": True} if random.random() < 0.2 else {**_either(name, random), "replace": True}


def as_toml(table: Document, path: str = "") -> str:
    return "".join(
        as_toml(value, f"{path}{_inline(key)}.")
        if value and isinstance(value, dict)
        else f"{path}{_inline(key)} = {_inline(value)}\n"
        for key, value in table.items()
    )


def _inline(value: Any) -> str:
    match value:
        case dict():
            return f"{{{', '.join(f'{_inline(k)} = {_inline(v)}' for k, v in value.items())}}}"
        case list():
            return f"[{', '.join(map(_inline, value))}]"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False)
    # TOML has no null, but it has dates.
    return "1975-10-01" if value is None else str(value)
