"""Builds a pack from a parent edition and what a house file changes."""

from dataclasses import replace
from typing import Any

from titlebout_engine.bout.options import OUR_SWITCHES, PACK_OPTIONS, BoutOptions
from titlebout_engine.charts import kinds
from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.draft import Draft, sound_part
from titlebout_engine.charts.loader import (
    DEFAULT_EDITION,
    EDITIONS,
    Document,
    chart_tables,
    load_pack,
    read_charts,
    shipped_document,
)
from titlebout_engine.charts.numbers import number_problems
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import (
    NOT_A_TABLE,
    PackProblem,
    closest,
    place,
    under,
    unknown,
)
from titlebout_engine.charts.schema import FORMAT, FORMATS, Entry, HouseHead, Text
from titlebout_engine.faults import Fault, quoted
from titlebout_engine.house_rules.differences import AnyChart, differences
from titlebout_engine.house_rules.notes import (
    HOUSE_RULE,
    errata_that_hold,
    house_erratum,
    with_true_texts,
)
from titlebout_engine.house_rules.overrides import changed_chart
from titlebout_engine.house_rules.playable import play_problems
from titlebout_engine.validation.hints import rules_of

_TO_ADD = {
    "format": f"; begin the file with format = {FORMAT}",
    "parent": f"; name the edition to start from, one of {', '.join(EDITIONS)}",
}


class _Reason(Entry):
    why: Text = ""


class HousePack:
    """Reads a file's document. If it has no `problems`, `build` gives the pack."""

    def __init__(self, document: Document) -> None:
        stand_ins = {"format": FORMAT, "parent": DEFAULT_EDITION}
        self._head, faulty, self.problems = sound_part(HouseHead, document, stand_ins)
        self.problems = [
            (key, what if key in document else what + _TO_ADD.get(key, ""))
            for key, what in self.problems
        ]
        if self._head.format > FORMAT:
            # Its other keys may mean anything.
            later = f"is {self._head.format}, and this version reads {FORMAT}; upgrade titlebout"
            self.problems = [("format", later)]
            return
        if self._head.format not in FORMATS:
            self.problems.append(("format", f"must be {FORMATS[0]}-{FORMAT}"))
        self._parent = self._find_parent("parent" in faulty)
        # The edition from which each chart starts.
        self._sources = dict.fromkeys(load_pack(self._parent).charts, self._parent)
        self._borrow()
        self._reasons: dict[str, str] = {}
        tables = {name: _table(edition, name) for name, edition in self._sources.items()}
        usual_rows = {name: list(table["rows"]) for name, table in tables.items()}
        for name, changes in self._head.charts.items():
            self._change(tables, name, changes)
        self._drafts, found = read_charts(tables, usual_rows)
        self.problems += [
            *found,
            *play_problems(self._drafts),
            *number_problems(self._head.numbers),
        ]
        self._options = _default_options(self._head, load_pack(self._parent), self.problems)

    def build(self, pack_id: str, source: str) -> Pack:
        charts = {name: self._chart(pack_id, draft) for name, draft in self._drafts.items()}
        name = self._head.name or pack_id
        return Pack(pack_id, name, charts, source, self._options, self._head.numbers)

    def _find_parent(self, is_faulty: bool) -> str:
        given = self._head.parent
        if given in EDITIONS and not is_faulty:
            return given
        guess = closest(given, EDITIONS) or DEFAULT_EDITION
        note = f" (the charts were checked against {guess})" if self._head.charts else ""
        if not is_faulty:
            self.problems.append(("parent", unknown(given, EDITIONS)))
        self.problems = [(at, what + note * (at == "parent")) for at, what in self.problems]
        return guess

    def _borrow(self) -> None:
        for name, lender in self._head.borrows.items():
            if not isinstance(lender, str) or lender not in EDITIONS:
                self.problems.append((place("borrows", name), unknown(lender, EDITIONS)))
            elif name not in load_pack(lender).charts:
                self.problems.append(("borrows", unknown(name, load_pack(lender).charts)))
            else:
                self._sources[name] = lender

    def _change(self, tables: Document, name: str, changes: object) -> None:
        where = place("charts", name)
        if not isinstance(changes, dict):
            self.problems.append((where, NOT_A_TABLE))
            return
        changes = dict(changes)
        reason, _, found = sound_part(_Reason, {"why": changes.pop("why", "")}, {})
        self._reasons[name] = reason.why
        if changes.pop("errata", None) is not None:
            found.append(("errata", "belong to the printed editions; give a reason with `why`"))
        self.problems += under(where, found)
        if (table := changed_chart(name, tables.get(name), changes, self.problems)) is None:
            tables.pop(name, None)
        else:
            tables[name] = table

    def _chart(self, pack_id: str, draft: Draft) -> AnyChart:
        name, entry = draft.kind.id, draft.entry()
        bare, borrowed_from = Chart(draft.kind, entry), ""
        if source := self._sources.get(name):
            base = load_pack(source).charts[name]
            changed = differences(base, bare)
            rows = {change.row for change in changed.values} | self._other_odds(name, source)
            entry = with_true_texts(entry, base, rows)
            entry = replace(entry, errata=errata_that_hold(base, changed))
            if not any(changed):
                borrowed_from = source
        changed = differences(load_pack(self._parent).charts.get(name), bare)
        if not any(changed):
            borrowed_from = load_pack(self._parent).charts[name].borrowed_from
        else:
            note = house_erratum(self._parent, pack_id, changed, self._reasons.get(name, ""))
            entry = replace(entry, errata={HOUSE_RULE: note, **entry.errata})
        return Chart(draft.kind, entry, borrowed_from)

    def _other_odds(self, name: str, source: str) -> set[str]:
        """The rows of a chart whose second card now reads differently."""
        for first, second, _ in kinds.SECOND_CARDS:
            if first.id == name and second.id in self._drafts:
                now: Chart[Any, Any] = Chart(second, self._drafts[second.id].entry())
                changed = differences(load_pack(source).charts.get(second.id), now)
                return set(now.columns) if changed.values else {c.column for c in changed.cells}
        return set()


def _table(edition: str, chart: str) -> Document:
    """Without its errata, which may name rows that are gone; those that hold come back later."""
    table = chart_tables(shipped_document(edition))[chart]
    return {key: value for key, value in table.items() if key != "errata"}


def _default_options(head: HouseHead, parent: Pack, problems: list[PackProblem]) -> dict[str, Any]:
    """The parent's, with the pack's own over them. Faulty ones are added to `problems`."""
    options = dict(parent.options)
    # Whoever borrows or changes one of these charts means to use it.
    for chart, switch in kinds.SWITCHED.items():
        if chart in head.borrows or chart in head.charts:
            options[switch] = True
    for name, value in head.options.items():
        if name not in PACK_OPTIONS:
            is_option = name in BoutOptions._fields
            one_corner = f"{quoted(name)} is one corner's option, which a pack cannot set"
            problems.append(("options", one_corner if is_option else unknown(name, PACK_OPTIONS)))
            continue
        rule, faults = rules_of(BoutOptions)[name], list[Fault]()
        options[name] = valid = rule.apply(value, name, faults)
        # Python would take true for 1, and 2 for the second word of a list.
        if faults or valid is None or type(value) is not type(getattr(valid, "word", valid)):
            allowed = rule.allowed.lower()
            problems.append((place("options", name), f"is {quoted(value)}; must be {allowed}"))
    return {name: value for name, value in options.items() if value or name not in OUR_SWITCHES}
