"""Batch checks a second, with two workers against one. Run it on an idle machine."""

from collections.abc import Sequence
from statistics import median

from load.drills.drill import Drill
from load.drills.traffic.batch_runs import METHOD, Run, send_all
from load.harness.launch import Server, running_server
from load.harness.proof import require
from load.harness.workload import Workload
from titlebout.v1.adjudication_pb2 import ResolveBatchResponse
from titlebout_server.handlers.registry import Handlers

TARGET = 1.7
PAIRS = 15
REPEATED_CALLS = 300
VARIED_CALLS = 150


def run(drill: Drill) -> None:
    workload, answer = Workload(seed=3), Handlers(cached=True).methods[METHOD].answer
    recurring = workload.batch().SerializeToString()

    def repeated() -> list[bytes]:
        return [recurring] * drill.size(REPEATED_CALLS, 20)

    def varied() -> list[bytes]:
        return [workload.batch().SerializeToString() for _ in range(drill.size(VARIED_CALLS, 10))]

    def measure(servers: Sequence[Server], batches: Sequence[bytes]) -> list[Run]:
        (first, replies), (second, others) = (send_all(server, batches) for server in servers)
        require(replies == others, "One worker and two gave different rulings")
        got, due = map(ResolveBatchResponse.FromString, (replies[-1], answer(batches[-1])))
        require(got == due, "The rulings are not those worked out in this process")
        return [first, second]

    with running_server() as one, running_server("--workers=2") as two:
        for name, batches in (("one batch repeated", repeated), ("no batch repeated", varied)):
            measure([one, two], batches())
            # The two take turns at going first.
            steps = [(-1) ** turn for turn in range(drill.size(PAIRS, 1))]
            _judge(drill, name, [measure([one, two][::step], batches())[::step] for step in steps])


def _judge(drill: Drill, name: str, pairs: Sequence[Sequence[Run]]) -> None:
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
