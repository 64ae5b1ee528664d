"""Measures the server and the engine against their speed and memory targets."""

import argparse
import sys
from contextlib import ExitStack

from load.bench import (
    bouts,
    cards,
    dask_workers,
    fighters,
    first_bout,
    hosted,
    incidents,
    matchup,
    play,
    rankings,
    releases,
    tournaments,
    world,
)
from load.bench.checks import batch, engine, footprint, http, lookup, resolve, scaling
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import heading
from load.harness.proof import WrongAnswer

# In running order: footprint reads the shared server's memory after the others have used it.
GROUPS = {
    "resolve": resolve.rows,
    "batch": batch.rows,
    "lookup": lookup.rows,
    "http": http.rows,
    "engine": engine.rows,
    "footprint": footprint.rows,
    "bouts": bouts.rows,
    "matchup": matchup.rows,
    "incidents": incidents.rows,
    "play": play.rows,
    "hosted": hosted.rows,
    "first_bout": first_bout.rows,
    "releases": releases.rows,
    "tournaments": tournaments.rows,
    "cards": cards.rows,
    "fighters": fighters.rows,
    "rankings": rankings.rows,
    "world": world.rows,
    "scaling": scaling.rows,
    "dask": dask_workers.rows,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m load.bench", description=__doc__)
    known = ", ".join(GROUPS)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{known} (default: all)")
    parser.add_argument("--pairs", type=int, default=30, help="for each ratio (%(default)s)")
    parser.add_argument("--smoke", action="store_true", help="check answers only, briefly")
    arguments = parser.parse_args()
    for group in arguments.groups:
        if group not in GROUPS:
            parser.error(f"no group is named {group!r}; there are {known}")
    if arguments.pairs < 1:
        parser.error("--pairs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    chosen = [rows for name, rows in GROUPS.items() if name in (arguments.groups or GROUPS)]
    judged = not arguments.smoke
    missed = []
    print(heading(), flush=True)
    with ExitStack() as cleanup:
        bench = Bench(arguments.pairs if judged else 1, arguments.smoke, cleanup)
        for rows in chosen:
            for row in rows(bench):
                print(row.line(judged), flush=True)
                if judged and not row.holds:
                    missed.append(row.name)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    try:
        main()
    except WrongAnswer as error:
        sys.exit(f"Wrong answer. {error}")
