"""The shipped files for Prometheus and Grafana are valid, and fit what real servers export."""

import secrets
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml  # type: ignore[import-untyped, unused-ignore]

from load.drills.drill import Drill
from load.drills.programs.dashboard import give_work, try_dashboard
from load.drills.programs.rule_names import missing_names, selectors
from load.drills.programs.running import DEPLOY, installed, soon
from load.drills.programs.scraper import CONFIG, Prometheus, copy_deployment, running_prometheus
from load.harness.certificates import make_certificates
from load.harness.launch import PATIENCE_SECONDS, running_server

TESTS = DEPLOY / "alerts_test.yml"


def run(drill: Drill) -> None:
    with ExitStack() as stack:
        plain, locked = (Path(stack.enter_context(TemporaryDirectory())) for _ in range(2))
        certificates, key = make_certificates(locked), secrets.token_urlsafe()
        (locked / "api-key").write_text(f"{key}\n")
        locks = [*certificates.flags(mutual=True), f"--api-keys-file={locked / 'api-key'}"]
        games = [f"--games={locked / 'games.db'}", "--guests"]
        scrapers = {}
        for name, folder, flags in (
            ("one worker", plain, []),
            (
                "two workers, with games, a key and mutual TLS",
                locked,
                ["--workers=2", *locks, *games],
            ),
        ):
            server = stack.enter_context(running_server(*flags, bouts=True))
            if folder == plain:
                give_work(server)
            copy_deployment(folder, server.metrics_address, locked=folder == locked)
            scrapers[name] = stack.enter_context(running_prometheus(folder))
            _promtool(drill, f"the configuration for {name}", "check", "config", folder / CONFIG)
        _promtool(drill, "the tests of the alerts", "test", "rules", TESTS)
        for name, scraper in scrapers.items():
            _require_scraped(drill, name, scraper)
        _require_rules_fit(drill, list(scrapers.values()))
        try_dashboard(drill, scrapers["one worker"])


def _promtool(drill: Drill, what: str, *arguments: str | Path) -> None:
    command = [installed("promtool"), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE_SECONDS)
    complaint = f"\n{done.stdout}{done.stderr}" if done.returncode else ""
    drill.require(not done.returncode, f"promtool passes {what}{complaint}")


def _require_scraped(drill: Drill, name: str, scraper: Prometheus) -> None:
    is_up = soon(scraper.has_scraped) and soon(lambda: scraper.labels_of("up == 1"))
    [target] = scraper.ask("targets")["activeTargets"]
    series = scraper.labels_of('{job="titlebout"}')
    outcome = target["lastError"] or f"{len(series)} series"
    drill.require(is_up, f"Prometheus scrapes {name}: {outcome}")


def _require_rules_fit(drill: Drill, scrapers: list[Prometheus]) -> None:
    rules = [rule for group in scrapers[0].ask("rules")["groups"] for rule in group["rules"]]
    drill.require(bool(rules), f"Prometheus has loaded {len(rules)} alerts")
    fired = _fired_in_tests()
    for rule in rules:
        name, missing = rule["name"], list(missing_names(rule, scrapers))
        tests, series = fired.count(name), len(set(selectors(rule)))
        drill.require(
            bool(tests and series and not missing),
            f"{name}: tests that fire it, {tests}; series named, {series}; "
            f"missing on the servers, {'; '.join(missing) or 'none'}",
        )


def _fired_in_tests() -> list[str]:
    tests: list[dict[str, Any]] = yaml.safe_load(TESTS.read_text())["tests"]
    cases = [case for test in tests for case in test.get("alert_rule_test", ())]
    return [case["alertname"] for case in cases if case.get("exp_alerts")]
