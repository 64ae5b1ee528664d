"""Every limit of the server, at the limit and one past it, under a memory cap."""

from dataclasses import fields

from load.drills.drill import Drill
from load.drills.edges import callers, files, queues, sizes, times
from load.drills.edges.memory import capped_server, show_that_the_cap_holds
from load.drills.edges.trial import Trial
from load.harness.wire import connect
from titlebout_server.settings import Limits

_FULL = Limits(max_body_seconds=10, max_stall_seconds=10)
_SHORT = Limits(max_body_seconds=2, max_stall_seconds=2, max_bouts=20_000, max_entrants=2_001)


def run(drill: Drill) -> None:
    show_that_the_cap_holds(drill)
    tried: set[str] = set()
    limits = drill.size(_FULL, _SHORT)
    with capped_server(drill, limits) as server, connect(server.address) as channel:
        server.wait_for("bouts ready")
        trial = Trial(drill, server, channel, limits, tried)
        for cases in (sizes, files, times):
            cases.run(trial)
    # Queues are held full with more work, and for longer, than the lowered limits would allow.
    slow_readers = drill.size(Limits.max_slow_readers, 4)
    limits = Limits(threads=1, max_streams=2_000, max_slow_readers=slow_readers)
    with capped_server(drill, limits) as server, connect(server.address) as channel:
        queues.run(Trial(drill, server, channel, limits, tried))
    callers.run(drill, tried)
    untried = ", ".join(field.name for field in fields(Limits) if field.name not in tried)
    drill.require(
        not untried, f"{len(tried)} limits tried; settings without a case: {untried or 0}"
    )
