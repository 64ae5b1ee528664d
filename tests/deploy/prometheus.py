"""Runs the real Prometheus on a copy of deploy/, with one target."""

import json
import re
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from urllib.error import HTTPError
from urllib.parse import urlencode

from load.harness.launch import Server
from load.harness.programs import DEPLOY, listening, reserved_address

_GROUPING = re.compile(r"\b(?:by|on|without|ignoring) ?\((.*?)\)")
_SELECTOR = re.compile(r"\b(?!(?:and|or|unless)\b)([a-zA-Z_]\w*)\b(?! *\()(?:\{(.*?)\})?")
_MATCHER = re.compile(r'(\w+)(=~?)"(.*?)"')
_IN_TEMPLATE = re.compile(r"\$labels\.(\w+)")


def selectors(rule):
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


def missing_names(rule, scrapers):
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


CONFIG = "prometheus.yml"
# A remark has a space and a capital after its mark; a setting that is switched off has not.
_SWITCHED_OFF = re.compile(r"^( +)#(?! [A-Z])", re.MULTILINE)


@dataclass
class Prometheus:
    address: str

    def ask(self, topic, **parameters):
        path = f"/api/v1/{topic}?{urlencode(parameters)}"
        return json.loads(Server.fetch(self.address, path))["data"]

    def labels_of(self, selector):
        return [series["metric"] for series in self.ask("query", query=selector)["result"]]

    def has_scraped(self):
        try:
            return bool(self.labels_of("up"))
        except HTTPError:  # It is still starting.
            return False


def copy_deployment(folder, target, locked):
    """`locked` switches on the key and TLS, whose files the caller puts in the folder."""
    shutil.copytree(DEPLOY, folder, dirs_exist_ok=True)
    (folder / "targets.yml").write_text(json.dumps([{"targets": [target]}]))
    if locked:
        (folder / CONFIG).write_text(_SWITCHED_OFF.sub(r"\1", (folder / CONFIG).read_text()))


@contextmanager
def running_prometheus(folder):
    with reserved_address() as address:
        flags = f"--config.file={folder / CONFIG}", f"--web.listen-address={address}"
        with listening("prometheus", *flags, address=address, log=folder / "prometheus.log"):
            yield Prometheus(address)
