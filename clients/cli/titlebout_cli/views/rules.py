"""House packs and their differences, for people and as JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from titlebout_cli.views.output import View, definitions, heading, plain, table, unwrapped, write
from titlebout_cli.wording import counted, dashed
from titlebout_engine import Fault
from titlebout_engine.charts.pack import Pack
from titlebout_engine.house_rules.comparison import Comparison, OddsChange
from titlebout_engine.house_rules.differences import Differences, Value
from titlebout_engine.house_rules.notes import HOUSE_RULE
from titlebout_engine.validation.terms import Term

_ENDING_NAMES = {"ko": "KO", "tko": "TKO, with cuts"}


class Endings(NamedTuple):
    """The bouts that ended in each way under two packs."""

    bouts: int
    fighters: int
    # A text, as in the API's JSON, since JavaScript would round a large number.
    seed: str
    before: dict[str, int]
    after: dict[str, int]
    real_percent: dict[str, float]


def packs_view(packs: Iterable[Pack]) -> View:
    for pack in packs:
        yield plain(f"{pack.id}: no faults", "bold")
        changes = ", ".join(_changed_charts(pack)) or "no chart"
        rows = [("name", pack.name), ("fingerprint", pack.fingerprint), ("changes", changes)]
        options = ", ".join(f"{name} {_shown(to)}" for name, to in pack.named_options.items())
        rows += [("numbers", ", ".join(pack.number_changes))] * bool(pack.number_changes)
        yield definitions(rows + [("options", options)] * bool(options))


def show_check(packs: Iterable[Pack], faults: Iterable[Fault]) -> None:
    listed = {
        "packs": [_identity(pack) | {"changed_charts": _changed_charts(pack)} for pack in packs],
        "faults": [{"place": fault.field, "message": fault.message} for fault in faults],
    }
    write(json.dumps(listed, indent=2))


def comparison_view(comparison: Comparison, ended: Endings | None = None) -> View:
    before, after, charts, odds, options = comparison
    for label, pack in (("Before", before), ("After", after)):
        yield unwrapped(f"{label}: {pack.id}, fingerprint {pack.fingerprint}")
    if before.number_changes != after.number_changes:
        yield "They change different numbers under [numbers], which decide no bout."
    elif not charts and not options:
        yield "No cell, value or setting differs."
    if options:
        yield from heading("Default options")
        rows = ((name, _shown(old), _shown(new)) for _, name, old, new in options)
        yield table(("Option", "Before", "After"), rows)
    for name, changed in charts.items():
        yield from heading(f"Chart {name}")
        yield table(("Where", "Before", "After"), _changes(changed))
    for change in odds:
        yield from heading(f"Odds of {_asked(change)}")
        yield table(("Before", "After", "Outcome"), _chances(change))
    if ended:
        yield from heading("How bouts end")
        yield table(("Ending", "Before", " After", "  Real"), _ending_rows(ended))
        among = f"{counted(ended.bouts, 'bout')} among {ended.fighters:,} fighters"
        yield plain(f"Each pack had the same {among}, with seed {ended.seed}.", "dim")


def _ending_rows(ended: Endings) -> Iterator[tuple[str, ...]]:
    for name in ended.before:
        shares = (f"{counts[name] / ended.bouts:6.1%}" for counts in (ended.before, ended.after))
        real = f"{ended.real_percent[name]}%" if name in ended.real_percent else "-"
        yield _ENDING_NAMES.get(name, name.capitalize()), *shares, f"{real:>6}"


def show_comparison(comparison: Comparison, ended: Endings | None = None) -> None:
    before, after, charts, odds, options = comparison
    whole = {
        "before": _identity(before),
        "after": _identity(after),
        "charts": [{"chart": name, **_data(changed)} for name, changed in charts.items()],
        "odds": _data(odds),
        "options": _data(options),
    }
    if ended:
        whole["endings"] = _data(ended)
    write(json.dumps(whole, indent=2))


def _identity(pack: Pack) -> dict[str, Any]:
    return {"id": pack.id, "name": pack.name, "fingerprint": pack.fingerprint}


def _changed_charts(pack: Pack) -> list[str]:
    return [name for name, chart in pack.charts.items() if HOUSE_RULE in chart.entry.errata]


def _data(value: Any) -> Any:
    if isinstance(value, Term):
        return value.word
    if isinstance(value, Fraction):
        return {"numerator": value.numerator, "denominator": value.denominator}
    if hasattr(value, "_asdict"):
        return _data(value._asdict())
    if isinstance(value, dict):
        return {name: _data(item) for name, item in value.items()}
    return [_data(item) for item in value] if isinstance(value, list | tuple) else value


def _changes(changed: Differences) -> Iterator[tuple[str, str, str]]:
    for cell in changed.cells:
        yield f"column {cell.column}, {cell.rolls}", _shown(cell.before), _shown(cell.after)
    for row, name, before, after in (*changed.values, *changed.settings):
        yield f"row {row}, {name}" if row else f"setting {name}", _shown(before), _shown(after)


def _shown(value: Value) -> str:
    return (
        "-" if value is None else "yes" if value is True else "no" if value is False else str(value)
    )


def _asked(change: OddsChange) -> str:
    inputs = (_phrase(name, value) for name, value in _data(change.inputs).items())
    return ": ".join(filter(None, (dashed(change.check), ", ".join(inputs))))


def _phrase(name: str, value: Any) -> str:
    if value is True:
        return name
    return f"{name} {'+'.join(map(str, value)) if isinstance(value, list) else value}"


def _chances(change: OddsChange) -> Iterator[tuple[str, str, str]]:
    told = Counter(chance.sentence for chance in change.outcomes)
    for outcome, sentence, before, after in change.outcomes:
        # A sentence may leave out the very value that differs.
        values = ", ".join(_phrase(*item) for item in _data(outcome).items() if item[1])
        text = f"{sentence} ({values})" if told[sentence] > 1 else sentence
        yield f"{before} ({float(before):.1%})", f"{after} ({float(after):.1%})", text
