"""`python -m load.drills [--short] [NAME ...]`."""

import argparse
import sys
import time
from importlib import import_module

from load.drills.drill import Drill

# Each is a module of this package with a function `run(drill)`.
DRILLS = ("workers", "replicas", "overload", "reading", "soak", "cores", "games")
# These check no answer, so a short run leaves them out.
TIMING_ONLY = ("latency",)


def main() -> None:
    known = DRILLS + TIMING_ONLY
    parser = argparse.ArgumentParser(prog="python -m load.drills")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    parser.add_argument("--short", action="store_true", help="seconds each; timings do not count")
    given = parser.parse_args()
    if unknown := set(given.names).difference(known):
        parser.error(f"no drill is named {', '.join(sorted(unknown))}")
    failed = []
    for name in given.names or (DRILLS if given.short else known):
        print(name, flush=True)
        drill, began = Drill(given.short), time.monotonic()
        import_module(f"load.drills.{name}").run(drill)
        drill.note(f"took {time.monotonic() - began:.0f} s")
        failed += [f"{name}: {claim}" for claim in drill.failures]
    if failed:
        sys.exit("\n".join(["These did not hold:", *failed]))


if __name__ == "__main__":
    main()
