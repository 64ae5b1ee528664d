"""Batch checks a second, with two workers against one. Run it on an idle machine."""

from collections.abc import Callable
from statistics import median

from load.drills.batch_runs import CONNECTIONS, METHOD, Run, each_once, repeated
from load.drills.drill import Drill
from load.launch import Server, running_server
from load.proof import require
from load.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveBatchResponse
from titlebout_server.handlers import Handlers

TARGET = 1.7
_WARMING_CALLS = 100


def run(drill: Drill) -> None:
    workload, answer = Workload(seed=3), Handlers().methods[METHOD].answer
    with running_server() as one, running_server("--workers=2") as two:
        batch = workload.batch().SerializeToString()
        reply_bytes = len(answer(batch))
        rate, _ = (repeated(s, batch, reply_bytes, _WARMING_CALLS).rate for s in (one, two))
        calls = CONNECTIONS * round(drill.size(3, 1) * rate / BATCH_SIZE / CONNECTIONS)

        def repeat(servers: list[Server]) -> list[Run]:
            return [repeated(server, batch, reply_bytes, calls) for server in servers]

        def vary(servers: list[Server]) -> list[Run]:
            batches = [workload.batch().SerializeToString() for _ in range(drill.size(100, 10))]
            (first, replies), (second, others) = (each_once(s, batches) for s in servers)
            require(replies == others, "One worker and two gave different rulings")
            got, due = map(ResolveBatchResponse.FromString, (replies[-1], answer(batches[-1])))
            require(got == due, "The rulings are not those worked out in this process")
            return [first, second]

        _compare(drill, "one batch repeated, by h2load", repeat, [one, two])
        _compare(drill, "batches that never repeat, by grpcio", vary, [one, two])


def _compare(
    drill: Drill, name: str, measure: Callable[[list[Server]], list[Run]], servers: list[Server]
) -> None:
    # The two take turns at going first.
    pairs = [measure(servers[::step])[::step] for step in drill.size((1, -1, 1, -1, 1), (1,))]
    ratios = sorted(two.rate / one.rate for one, two in pairs)
    drill.aim(
        median(ratios) >= TARGET,
        f"{name}: two workers do {median(ratios):.2f}x of one "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f} in {len(pairs)} pairs; aim {TARGET})",
    )
    for side, runs in zip(("one worker", "two workers"), zip(*pairs, strict=True), strict=True):
        seconds = sum(run.seconds for run in runs)
        drill.note(
            f"{side}: {median(run.rate for run in runs):,.0f} checks/s; cores used by the server "
            f"{sum(run.server_cpu for run in runs) / seconds:.2f}, "
            f"by the generator {sum(run.generator_cpu for run in runs) / seconds:.2f}"
        )
