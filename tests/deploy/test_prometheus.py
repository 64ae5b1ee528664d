"""The shipped files for Prometheus and Grafana are valid, and fit what real servers export."""

import json
import re
import secrets
import subprocess

import pytest
import yaml

from load.harness.certificates import make_certificates
from load.harness.launch import running_server
from load.harness.programs import DEPLOY, installed
from load.harness.watching import soon
from tests.deploy.prometheus import (
    CONFIG,
    copy_deployment,
    missing_names,
    running_prometheus,
    selectors,
)
from titlebout import Client

pytestmark = pytest.mark.slow
ALERT_TESTS = DEPLOY / "alerts_test.yml"


def promtool(*arguments):
    subprocess.run([installed("promtool"), *arguments], check=True)


@pytest.fixture(scope="module")
def scrapers(tmp_path_factory):
    """Of one plain worker, and of two workers with a key and mutual TLS."""
    plain, locked = map(tmp_path_factory.mktemp, ("plain", "locked"))
    (key := locked / "api-key").write_text(f"{secrets.token_urlsafe()}\n")
    locks = [*make_certificates(locked).flags(mutual=True), f"--api-keys-file={key}"]
    games = [f"--games={locked / 'games.db'}", "--guests", "--workers=2", *locks]
    with running_server(bouts=True) as one, running_server(*games, bouts=True) as two:
        # Some series begin with the first call that counts in them.
        with Client(one.address) as client:
            client.knockdown(kd1=3)
            client.bout("Granberry", "Crane")
        for folder, server in ((plain, one), (locked, two)):
            copy_deployment(folder, server.metrics_address, locked=folder == locked)
            promtool("check", "config", folder / CONFIG)
        with running_prometheus(plain) as first, running_prometheus(locked) as second:
            for each in (first, second):
                assert soon(each.has_scraped)
                assert soon(lambda each=each: each.labels_of("up == 1")), each.ask("targets")
            yield [first, second]


def test_the_alerts_pass_their_own_tests():
    promtool("test", "rules", ALERT_TESTS)


def test_each_alert_fires_in_a_test_and_names_only_what_servers_export(scrapers):
    tests = yaml.safe_load(ALERT_TESTS.read_text())["tests"]
    cases = [case for test in tests for case in test.get("alert_rule_test", ())]
    fired = {case["alertname"] for case in cases if case.get("exp_alerts")}
    rules = [rule for group in scrapers[0].ask("rules")["groups"] for rule in group["rules"]]
    assert rules
    for rule in rules:
        assert rule["name"] in fired
        assert list(selectors(rule))
        assert not list(missing_names(rule, scrapers))


def test_each_query_of_the_dashboard_gives_series_with_the_labels_that_it_names(scrapers):
    scraper, panels = scrapers[0], json.loads((DEPLOY / "grafana.json").read_text())["panels"]
    # A rate needs two scrapes.
    assert soon(lambda: scraper.labels_of("rate(titlebout_bouts_total[1m])"))
    assert panels
    for target in (target for panel in panels for target in panel["targets"]):
        query = target["expr"].replace("$__rate_interval", "1m")
        assert (found := scraper.labels_of(query)), query
        assert not set(re.findall(r"\{\{(\w+)\}\}", target["legendFormat"])).difference(*found)
        assert not list(
            missing_names({"name": query, "query": query, "annotations": {}}, [scraper])
        )
