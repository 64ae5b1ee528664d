"""A world's years against a matchup, and against ten times the fighters or the years."""

from collections.abc import Iterator

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare, cpu_side
from titlebout_engine import Simulator, world

MOST_PAIRS = 3


def _running(fighters: int, years: int, per: int = 0) -> Side:
    """In bouts, or else in units of which the whole run has `per`."""
    start = world.new_world(fighters, seed=1)

    def run(_: int) -> int:
        bouts = sum(len(month.bouts) for month in world.run(start, 12 * years))
        return per or bouts

    return cpu_side(f"{years} years of {fighters:,}", "runs" if per else "bouts", run)


def rows(bench: Bench) -> Iterator[Row]:
    pairs, (fighters, years) = min(bench.pairs, MOST_PAIRS), (24, 1) if bench.smoke else (1_000, 10)
    ring = Simulator(world.WORLD_EDITION)
    cards = [each.card for each in world.new_world(16, seed=1).fighters]
    matchups = cpu_side(
        "matchups",
        "bouts",
        lambda turn: sum(
            ring.matchup(red, blue, bench.scaled(50_000), seed=turn).bouts
            for red, blue in zip(cards[:8], cards[8:], strict=True)
        ),
    )
    yield compare("A world's century", _running(fighters, 10 * years), matchups, 0.1, pairs)
    small = _running(fighters, years, per=1)
    for name, large in ("fighters", (10 * fighters, years)), ("years", (fighters, 10 * years)):
        yield compare(f"Ten times the {name}", _running(*large, per=12), small, 1, pairs)
