"""Reads the defaults that a house pack sets for a bout's options."""

from typing import Any

from titlebout_engine.bout.options import OUR_SWITCHES, PACK_OPTIONS, BoutOptions
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import PackProblem, place, unknown
from titlebout_engine.charts.schema import HouseHead
from titlebout_engine.faults import Fault, quoted
from titlebout_engine.validation.hints import rules_of


def default_options(head: HouseHead, parent: Pack, problems: list[PackProblem]) -> dict[str, Any]:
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
