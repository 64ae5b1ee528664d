"""What differs between two packs, and what that does to the odds of the checks."""

from fractions import Fraction
from typing import Any, NamedTuple

from titlebout_engine.bout.options import named_defaults
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_engine.checks.odds import odds
from titlebout_engine.house_rules.differences import (
    Differences,
    ValueChange,
    changed_values,
    differences,
)
from titlebout_engine.house_rules.probes import probes


class ChanceChange(NamedTuple):
    outcome: Any
    sentence: str
    before: Fraction
    after: Fraction


class OddsChange(NamedTuple):
    """One check, with the inputs that are not at their default, and the chances that differ."""

    check: str
    inputs: dict[str, Any]
    outcomes: list[ChanceChange]


class Comparison(NamedTuple):
    before: Pack
    after: Pack
    charts: dict[str, Differences]
    odds: list[OddsChange]
    options: list[ValueChange]


def compare(before: Pack, after: Pack) -> Comparison:
    every = {name: differences(before.charts.get(name), after.charts.get(name)) for name in KINDS}
    charts = {name: changed for name, changed in every.items() if any(changed)}
    changes = (_odds_change(check, before, after) for check in probes(charts, before, after))
    options = list(changed_values(None, named_defaults(before), named_defaults(after)))
    return Comparison(before, after, charts, [each for each in changes if each.outcomes], options)


def _odds_change(check: Any, *packs: Pack) -> OddsChange:
    before, after = (_chances(check, pack) for pack in packs)
    never = Fraction(0)
    outcomes = [
        ChanceChange(each, check.describe(each), before.get(each, never), after.get(each, never))
        for each in before | after
        if before.get(each) != after.get(each)
    ]
    defaults = check._field_defaults
    inputs = {k: v for k, v in check._asdict().items() if k not in defaults or v != defaults[k]}
    return OddsChange(DECLARATIONS[type(check)].name, inputs, outcomes)


def _chances(check: Any, pack: Pack) -> dict[Any, Fraction]:
    found = odds(check, pack)
    return {each.outcome: Fraction(each.numerator, found.denominator) for each in found.outcomes}
