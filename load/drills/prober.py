"""Times checks and health calls from a process of its own, which a load generator cannot stall."""

import asyncio
import math
import multiprocessing
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse

from load.harness.proof import require
from load.harness.wire import DEADLINE_SECONDS, path_of
from load.harness.workload import Workload
from titlebout.v1.adjudication_pb2 import ResolveRequest
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content

_SECONDS_BETWEEN_CALLS = 0.005
_CHECKS = 100
_WARMING_SECONDS = 2 * _CHECKS * _SECONDS_BETWEEN_CALLS
_HEALTH = "/grpc.health.v1.Health/Check"

Latencies = dict[str, list[float]]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.nan


@contextmanager
def prober(address: str) -> Iterator[Callable[[float], Future[Latencies]]]:
    """Gives a function that starts probing for so many seconds."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        process.submit(_probe, address, _WARMING_SECONDS).result()
        yield lambda seconds: process.submit(_probe, address, seconds)


def _probe(address: str, seconds: float) -> Latencies:
    return asyncio.run(_probe_in_open_loop(address, seconds))


async def _probe_in_open_loop(address: str, seconds: float) -> Latencies:
    """Each call goes when it is due, so a stall shows in every call that it holds up."""
    latencies: Latencies = {"check": [], "health": []}

    async def send(kind: str, path: str, request: bytes, expected: bytes) -> None:
        rpc: Any = channel.unary_unary(path)
        began = time.perf_counter()
        reply = await rpc(request, timeout=DEADLINE_SECONDS)
        latencies[kind].append(time.perf_counter() - began)
        require(reply == expected, f"A {kind} probe got a wrong answer")

    probes = islice(cycle(_probes()), round(seconds / _SECONDS_BETWEEN_CALLS))
    async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        await channel.channel_ready()
        began = time.perf_counter()
        async with asyncio.TaskGroup() as sending:
            for number, probe in enumerate(probes):
                await asyncio.sleep(began + number * _SECONDS_BETWEEN_CALLS - time.perf_counter())
                sending.create_task(send(*probe))
    return latencies


@cache
def _probes() -> list[tuple[str, str, bytes, bytes]]:
    # Bytes are compared, and a template has its own order of fields.
    resolve = Handlers(content=Content(checks_only=True), cached=True).methods["Resolve"]
    serving = HealthCheckResponse(status=HealthCheckResponse.SERVING).SerializeToString()
    probes = []
    for check in Workload(seed=7).checks(_CHECKS):
        request = ResolveRequest(check=check).SerializeToString()
        probes.append(("check", path_of("Resolve"), request, resolve.answer(request)))
        probes.append(("health", _HEALTH, b"", serving))
    return probes
