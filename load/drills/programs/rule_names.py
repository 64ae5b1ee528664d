"""The metrics, labels and label values that an alert rule names, and a server may lack."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from load.drills.programs.scraper import Prometheus

_GROUPING = re.compile(r"\b(?:by|on|without|ignoring) ?\((.*?)\)")
_SELECTOR = re.compile(r"\b(?!(?:and|or|unless)\b)([a-zA-Z_]\w*)\b(?! *\()(?:\{(.*?)\})?")
_MATCHER = re.compile(r'(\w+)(=~?)"(.*?)"')
_IN_TEMPLATE = re.compile(r"\$labels\.(\w+)")


def selectors(rule: dict[str, Any]) -> Iterator[str]:
    """One for each value that the rule matches: `m{a=~"x|y"}` gives `m{a="x"}` and `m{a="y"}`."""
    for metric, matchers in _SELECTOR.findall(_GROUPING.sub("", rule["query"])):
        choices = [
            [f'{label}="{value}"' for value in values.split("|")]
            for label, _, values in _MATCHER.findall(matchers)
        ]
        if len(choices) != len(re.findall(r'".*?"', matchers)):
            raise ValueError(f"{rule['name']}: only = and =~ can be looked up, not {matchers}")
        for chosen in product(*choices):
            yield f"{metric}{{{','.join(chosen)}}}"


def missing_names(rule: dict[str, Any], scrapers: list[Prometheus]) -> Iterator[str]:
    """What the rule names, and none of the scrapers has."""
    labels = {
        *re.findall(r"\w+", " ".join(_GROUPING.findall(rule["query"]))),
        *_IN_TEMPLATE.findall(" ".join(rule["annotations"].values())),
    }
    for selector in selectors(rule):
        found = [series for scraper in scrapers for series in scraper.labels_of(selector)]
        if not found:
            yield selector
        elif lacking := labels.difference(*found):
            yield f"{', '.join(sorted(lacking))} of {selector}"
