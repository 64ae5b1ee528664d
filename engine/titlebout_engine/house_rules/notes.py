"""Keeps the words of a changed chart true: its errata, and the texts of its rows."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Any

from titlebout_engine.charts.loader import shipped_document
from titlebout_engine.charts.schema import MAX_TEXT_BYTES, ChartEntry, ErratumEntry, ErratumKind
from titlebout_engine.house_rules.differences import AnyChart, Differences
from titlebout_engine.ring.wording import listed

HOUSE_RULE = "house-rule"
CHANGED_ROW = "A house rule changes this result."


def house_erratum(parent: str, pack_id: str, changed: Differences, why: str) -> ErratumEntry:
    def names(noun: str, found: Iterator[str | None]) -> str:
        return f"{noun} {listed(once)}" if (once := [n for n in dict.fromkeys(found) if n]) else ""

    parts = (
        names("the bands of", (row for c in changed.cells for row in (c.before, c.after))),
        names("the values of", (change.row for change in changed.values)),
        names("the setting", (change.name for change in changed.settings)),
    )
    used = f"The house rules {pack_id!r}, which change {'; '.join(filter(None, parts))}"
    return ErratumEntry.model_construct(
        kind=ErratumKind.READING,
        printed=f"The chart of the {parent} edition",
        used=shorten(used, MAX_TEXT_BYTES, placeholder=" and more"),
        why=why or "A house rule.",
    )


def errata_that_hold(base: AnyChart, changed: Differences) -> dict[str, ErratumEntry]:
    """Those of the chart's errata that nothing in their scope has changed under."""
    common = shipped_document("common")["charts"].get(base.id, {}).get("errata", {})
    return {
        name: erratum
        for name, erratum in base.entry.errata.items()
        # Both editions share these ways of working, so they depend on no numbers.
        if (erratum.case and name in common) or not _is_touched(erratum, base, changed)
    }


def with_true_texts(
    entry: ChartEntry[Any, Any], base: AnyChart, changed_rows: Collection[str | None]
) -> ChartEntry[Any, Any]:
    """The chart without the inherited text of any row that now means something else."""
    rows = dict(entry.rows)
    for name, old in base.entry.rows.items():
        if name in changed_rows and name in rows and old.text and rows[name].text == old.text:
            rows[name] = rows[name].model_copy(update={"text": CHANGED_ROW})
    return replace(entry, rows=rows)


def _is_touched(erratum: ErratumEntry, base: AnyChart, changed: Differences) -> bool:
    # One that names columns or rolls is about bands, which no setting moves.
    if changed.settings and not (erratum.columns or erratum.rolls):
        return True
    places = [(c.column, c.rolls, {c.before, c.after}) for c in changed.cells]
    places += [
        (column, band, {change.row})
        for change in changed.values
        if change.row in base.entry.rows
        for column, band in base.entry.rows[change.row].bands.items()
    ]
    return any(
        (not erratum.columns or column in erratum.columns)
        and (not erratum.rows or not rows.isdisjoint(erratum.rows))
        and (erratum.rolls is None or erratum.rolls.overlaps(rolls))
        for column, rolls, rows in places
    )
