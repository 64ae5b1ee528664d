"""A worker is killed under load, another is frozen, and then their supervisor is killed."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import psutil
from prometheus_client.parser import text_string_to_metric_families

from load.drills.drill import Drill
from load.drills.sdk_load import SdkLoad, WatchedClient
from load.drills.seeded_calls import SeededCalls, long_stream
from load.harness.launch import Server, running_server
from load.harness.programs import port_of
from load.harness.proof import CALLS, WrongAnswer
from load.harness.watching import soon

WORKERS = 2
REPLACED_SECONDS = 2
HUNG_SECONDS = 20
_SCRAPE_PAUSE_SECONDS = 0.1
_TRIES = 40


def run(drill: Drill) -> None:
    calls, seconds = SeededCalls(), drill.size(5, 1)
    with ExitStack() as stack:
        server = stack.enter_context(running_server(f"--workers={WORKERS}", bouts=True))
        pids = server.worker_pids()
        load = SdkLoad(calls, [_client_of(server, pid, stack) for pid in pids])
        victims = pids[: drill.size(WORKERS, 1)]
        readers = [_client_of(server, pid, stack) for pid in victims]
        with _counters_watched(drill, server), load.running():
            load.go_on(seconds)
            for pid, reader in zip(victims, readers, strict=True):
                with load.half_read(drill, [reader]):
                    _await_replacement(drill, server, pid, load.kill_in_flight(drill, pid))
                load.go_on(seconds)
        load.report(drill)
        _require_counted(drill, server, Counter(load.answered), len(victims))
        _freeze_worker(drill, server)
        _kill_supervisor(drill, server, readers[0])


def _client_of(server: Server, pid: int, stack: ExitStack) -> WatchedClient:
    """The kernel picks a connection's worker by a hash, so this takes some tries."""

    def peers() -> set[object]:
        connections = psutil.Process(pid).net_connections("tcp")
        return {each.raddr for each in connections if each.laddr.port == port_of(server.address)}

    for _ in range(_TRIES):
        before, client = peers(), WatchedClient(server.address)
        client.editions()
        if peers() - before:
            return stack.enter_context(client)
        client.close()
    raise WrongAnswer(f"None of {_TRIES} connections reached the worker {pid}")


def _await_replacement(drill: Drill, server: Server, pid: int, killed: float) -> None:
    replaced = soon(lambda: len(set(server.worker_pids()) - {pid}) == WORKERS)
    listening = time.monotonic() - killed
    ready = replaced and soon(lambda: server.metric("titlebout_workers_ready") == WORKERS)
    drill.aim(listening <= REPLACED_SECONDS, f"a new worker listens after {listening:.2f} s")
    drill.require(ready, f"it is ready for bouts after {time.monotonic() - killed:.2f} s")


@contextmanager
def _counters_watched(drill: Drill, server: Server) -> Iterator[None]:
    ending = Event()

    def watch() -> tuple[int, set[str]]:
        scrapes, fallen, last = 0, set[str](), _counters(server)
        while not ending.wait(_SCRAPE_PAUSE_SECONDS):
            now = _counters(server)
            fallen.update(name for name, value in last.items() if now.get(name, -1) < value)
            scrapes, last = scrapes + 1, now
        return scrapes, fallen

    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(watch)
        try:
            yield
        finally:
            ending.set()
    scrapes, fallen = watching.result()
    drill.require(
        scrapes > 0 and not fallen,
        "; ".join([f"{len(fallen)} counters went back in {scrapes} scrapes", *sorted(fallen)[:3]]),
    )


def _counters(server: Server) -> dict[str, float]:
    return {
        f"{sample.name}{sample.labels}": sample.value
        for family in text_string_to_metric_families(server.metrics_text())
        if family.name.startswith("titlebout_") and family.type in ("counter", "histogram")
        for sample in family.samples
    }


def _require_counted(drill: Drill, server: Server, answered: Counter[str], kills: int) -> None:
    """The server may count more: a reply can die with its worker."""
    counted = {method: round(server.metric(CALLS, method=method, code="OK")) for method in answered}
    drill.require(
        all(counted[method] >= calls for method, calls in answered.items()),
        f"the counters hold {sum(counted.values())} calls for {answered.total()} answers",
    )
    restarts = round(server.metric("titlebout_worker_restarts_total"))
    drill.require(restarts == kills, f"{restarts} restarts are counted for {kills} kills")


def _freeze_worker(drill: Drill, server: Server) -> None:
    def ready() -> float:
        return server.metric("titlebout_workers_ready")

    pid, restarts = server.worker_pids()[0], server.metric("titlebout_worker_restarts_total")
    psutil.Process(pid).suspend()
    frozen = time.monotonic()
    noticed = soon(lambda: ready() == WORKERS - 1) and pid in server.worker_pids()
    drill.require(noticed, f"a frozen worker is not ready after {time.monotonic() - frozen:.1f} s")
    killed = soon(lambda: not psutil.pid_exists(pid))
    seconds = time.monotonic() - frozen
    drill.aim(seconds <= HUNG_SECONDS, f"it is killed after {seconds:.1f} s")
    replaced = killed and soon(lambda: ready() == WORKERS)
    counted = server.metric("titlebout_worker_restarts_total") - restarts
    drill.require(replaced and counted == 1, f"it is replaced, and counted {counted:.0f} time")


def _kill_supervisor(drill: Drill, server: Server, reader: WatchedClient) -> None:
    # A worker in the middle of a call has the most reason to stay.
    stream = long_stream(reader)
    next(stream)
    family = psutil.Process(server.process.pid).children(recursive=True)
    server.process.kill()
    killed = time.monotonic()
    soon(lambda: not any(map(_is_alive, family)), seconds=5)
    seconds, left = time.monotonic() - killed, list(filter(_is_alive, family))
    stream.close()
    drill.require(
        len(family) >= WORKERS and not left,
        f"{len(left)} of {len(family)} descendants remain {seconds:.2f} s after SIGKILL of the "
        "supervisor",
    )
    for process in left:
        process.kill()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
