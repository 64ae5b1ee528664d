"""Generating cards against reading them, and rating them against a matchup."""

from collections.abc import Iterator

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, compare, cpu_side
from titlebout_cli.reports.roster_file import roster_csv
from titlebout_engine import Simulator
from titlebout_engine.fighters import generate, rate
from titlebout_engine.rosters import parse_roster
from titlebout_server.codec.cards import fighter_message

MOST_PAIRS = 5


def rows(bench: Bench) -> Iterator[Row]:
    pairs, count = min(bench.pairs, MOST_PAIRS), 2_000 if bench.smoke else 100_000
    # One file cannot hold them all, so half of them are read twice.
    half = roster_csv(map(fighter_message, generate(count // 2, seed=1))).encode()
    making = cpu_side("generating", "cards", lambda turn: len(generate(count, seed=turn)))
    reading = cpu_side("reading", "cards", lambda _: sum(len(parse_roster(half)[0]) for _ in "ab"))
    yield compare(f"Generating {count:,} cards", making, reading, 1, pairs)

    cards, simulator = generate(bench.scaled(200), seed=1), Simulator()
    rating = cpu_side("rating", "bouts", lambda turn: sum(s.bouts for s in rate(cards, seed=turn)))
    matchups = cpu_side(
        "matchups",
        "bouts",
        lambda turn: sum(
            simulator.matchup(red, blue, bench.scaled(50_000), seed=turn).bouts
            for red, blue in zip(cards[:8], cards[8:16], strict=True)
        ),
    )
    yield compare(f"Rating {len(cards)} cards", rating, matchups, 0.7, pairs)
