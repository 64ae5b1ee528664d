"""Runs every query of deploy/grafana.json on a real Prometheus."""

import json
import re
from urllib.error import HTTPError

from load.drills.drill import Drill
from load.drills.programs.rule_names import missing_names
from load.drills.programs.running import DEPLOY, soon
from load.drills.programs.scraper import Prometheus
from load.harness.launch import Server
from titlebout import Client


def give_work(server: Server) -> None:
    """Some series begin with the first call that counts in them."""
    with Client(server.address) as client:
        client.knockdown(kd1=3)
        client.bout("Granberry", "Crane")


def try_dashboard(drill: Drill, scraper: Prometheus) -> None:
    # A rate needs two scrapes.
    soon(lambda: scraper.labels_of("rate(titlebout_bouts_total[1m])"))
    panels = json.loads((DEPLOY / "grafana.json").read_text())["panels"]
    drill.require(bool(panels), f"the dashboard has {len(panels)} panels")
    for panel in panels:
        faults = [fault for target in panel["targets"] if (fault := _fault(target, scraper))]
        outcome = "; ".join(faults) or "each gives series, and names only what exists"
        drill.require(not faults, f"{panel['title']}: queries, {len(panel['targets'])}; {outcome}")


def _fault(target: dict[str, str], scraper: Prometheus) -> str:
    query = target["expr"].replace("$__rate_interval", "1m")
    try:
        found = scraper.labels_of(query)
    except HTTPError as error:
        return f"{query} is refused: {error.read().decode()}"
    missing = [*missing_names({"name": query, "query": query, "annotations": {}}, [scraper])]
    missing += set(re.findall(r"\{\{(\w+)\}\}", target["legendFormat"])).difference(*found)
    return f"{query} lacks {', '.join(missing) or 'data'}" if missing or not found else ""
