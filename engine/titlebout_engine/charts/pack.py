"""A pack: every chart of one edition."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from titlebout_engine.charts.chart import Chart, named_values
from titlebout_engine.charts.kinds import KNOCKDOWN, SECOND_CARDS, SWITCHED, ChartKind
from titlebout_engine.charts.schema import Entry, RowT, SettingsT
from titlebout_engine.faults import Reason, Refusal, unknown_name

# Raise this whenever code, rather than a pack, changes what a check gives for some seed or cards.
CHECKS_VERSION = 1
# The charts that the first release lacked, each with the hash of its first numbers. With those it
# stays out of the fingerprint, so that released fingerprints hold.
_ADDED_LATER = {
    "tactic": "010842e3f8a6ef2a",
    "tactic_effects": "02e6a32e4a141490",
    "computer_plan": "5c35cfb48bdb7538",
    "distress": "5b086957686c39d5",
    "retirement": "1cc3b927094e8e0d",
    "form": "b0fb69afa2c7310a",
    "traits": "37b4dc798aeb111f",
    "injury": "afbb91bc68e50c55",
    "injury_second_card": "05e93d0d1c440489",
    "special_action": "bf61335e8b27b66f",
}


class Pack:
    def __init__(
        self,
        pack_id: str,
        name: str,
        charts: Mapping[str, Chart[Any, Any]],
        source: str,
        options: Mapping[str, Any] | None = None,
        numbers: Mapping[str, Any] | None = None,
    ) -> None:
        self.id = pack_id
        self.name = name
        self.charts = charts
        # The text from which `parse_pack` makes it again. An edition's names it as the parent.
        self.source = source
        # The defaults that it sets for a bout's options.
        self.options = dict(options or {})
        # What it changes of the numbers that decide no bout. `numbers_of` gives them whole.
        self.number_changes = dict(numbers or {})
        self.fingerprint = _fingerprint(charts, self.options)
        self.reads_power = any(row.power or row.knockout == "power" for row in self[KNOCKDOWN].rows)

    def __getitem__(self, kind: ChartKind[RowT, SettingsT]) -> Chart[RowT, SettingsT]:
        return self.charts[kind.id]

    @property
    def named_options(self) -> dict[str, int | bool | str]:
        """As a pack's file gives them."""
        return {name: getattr(value, "word", value) for name, value in self.options.items()}

    def uses(self, chart_id: str) -> bool:
        """False for a chart that only an option brings into a bout, unless the pack sets that."""
        return chart_id not in SWITCHED or self.options.get(SWITCHED[chart_id], False)

    def chart(self, chart_id: str) -> Chart[Any, Any]:
        if chart_id not in self.charts:
            raise unknown_name(Reason.UNKNOWN_CHART, "chart", chart_id, self.charts)
        return self.charts[chart_id]


def _fingerprint(charts: Mapping[str, Chart[Any, Any]], options: Mapping[str, Any]) -> str:
    """A hash of all that decides an outcome. Wording and errata are left out."""
    content: dict[str, list[object]] = {
        chart.id: [
            chart.key,
            _chosen(chart.settings),
            [named_values(row) for row in chart.rows],
            [(column.id, column.cells) for column in chart.columns.values()],
        ]
        for chart in charts.values()
    }
    # A row finds its second card's column by its id, which counts once their orders differ.
    for first, second, asks in SECOND_CARDS:
        askers = [name for name, row in charts[first.id].entry.rows.items() if asks(row)]
        if askers and askers != list(charts[second.id].columns):
            content[second.id].append(askers)
    for name, first_numbers in _ADDED_LATER.items():
        if digest(content[name]) == first_numbers:
            del content[name]
    if options:
        content["options"] = [options]
    return digest([CHECKS_VERSION, content])


def _chosen(settings: Entry) -> dict[str, object]:
    """A setting that a chart gained later has a default, with which released fingerprints hold."""
    defaults = {name: field.default for name, field in type(settings).model_fields.items()}
    return {
        name: each for name, each in named_values(settings).items() if each != defaults.get(name)
    }


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def expect_fingerprint(expected: str, fingerprint: str, what: str) -> None:
    if expected not in ("", fingerprint):
        message = f"differs from {fingerprint}: {what} is not the one that you expect"
        field = "expected_fingerprint"
        raise Refusal.of(Reason.FINGERPRINT_MISMATCH, field, message, fingerprint=fingerprint)
