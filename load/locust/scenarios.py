"""The scenarios, with every answer worked out beforehand in this process."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import Message

from load.harness.lookups import look_ups
from load.harness.proof import CHECKS, LOOKUPS
from load.harness.workload import BATCH_SIZE, LOOKUP_SIZE, Workload
from load.locust.scenario import Scenario
from titlebout.v1.adjudication_pb2 import ResolveRequest
from titlebout_server.handlers.registry import Handlers

SINGLE_CHECKS = 10_000
BATCHES = 20


def scenarios() -> Iterator[Scenario]:
    workload, handlers = Workload(seed=6), Handlers()

    def answered(method: str, requests: Sequence[Message]) -> list[tuple[Message, Message]]:
        return [(request, handlers.call(method, request)) for request in requests]

    singles = [ResolveRequest(check=check) for check in workload.checks(SINGLE_CHECKS)]
    yield Scenario("Resolve", 8, answered("Resolve", singles), 1, CHECKS)
    batches = [workload.batch() for _ in range(BATCHES)]
    yield Scenario("ResolveBatch", 2, answered("ResolveBatch", batches), BATCH_SIZE, CHECKS)
    yield Scenario("LookUp", 2, [*look_ups(workload, handlers)], LOOKUP_SIZE, LOOKUPS)
