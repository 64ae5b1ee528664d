"""Proof that a server did the work that was timed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from load.harness.launch import Server

CHECKS = "titlebout_checks_total"
LOOKUPS = "titlebout_lookups_total"
BOUTS = "titlebout_bouts_total"
CALLS = "titlebout_calls_total"


class WrongAnswer(Exception):
    """The work was not done, or not done right, so its timing means nothing."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise WrongAnswer(complaint)


def counters(server: Server, methods: Collection[str], unit_counter: str) -> dict[str, int]:
    return {
        "calls": round(sum(server.metric(CALLS, method=name) for name in methods)),
        "OK calls": round(sum(server.metric(CALLS, method=name, code="OK") for name in methods)),
        "units": round(server.metric(unit_counter)),
    }


def growth(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    return {name: after[name] - before[name] for name in after}


def require_counted(counted: Mapping[str, int], method: str, calls: int, units: int) -> None:
    sent = {"calls": calls, "OK calls": calls, "units": units}
    require(counted == sent, f"{method}: the server counted {counted}, but {sent} were due")


@contextmanager
def counting(
    server: Server, method: str, unit_counter: str, calls: int, units: int
) -> Iterator[None]:
    """Require the server to count exactly this many good calls, and checks or rolls, meanwhile."""
    before = counters(server, [method], unit_counter)
    yield
    require_counted(growth(before, counters(server, [method], unit_counter)), method, calls, units)
