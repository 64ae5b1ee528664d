"""LookUp against Resolve."""

from collections.abc import Iterator

from load.bench.checks.resolve import against_resolve
from load.bench.measuring.bench import Bench
from load.bench.measuring.bulk import bulk_side
from load.bench.measuring.rows import Row
from load.harness.proof import LOOKUPS
from load.harness.workload import LOOKUP_SIZE, Workload, look_ups

TARGET = 10_000
CALLS = 20


def rows(bench: Bench) -> Iterator[Row]:
    ours = bulk_side(
        bench,
        "LookUp",
        look_ups(Workload(seed=3), bench.handlers),
        calls=bench.scaled(CALLS),
        unit="rolls",
        units_a_call=LOOKUP_SIZE,
        unit_counter=LOOKUPS,
    )
    yield against_resolve(bench, f"LookUp, {LOOKUP_SIZE:,} rolls", ours, TARGET)
