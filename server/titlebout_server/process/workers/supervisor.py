"""Keeps a number of workers running, and speaks for them."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

from titlebout_engine.execution.cores import usable_cores
from titlebout_server.process.compiling import compile_kernel
from titlebout_server.process.endpoint import announce, announce_stop, exporting
from titlebout_server.process.lifetime import stop_signal
from titlebout_server.process.workers.messages import Notice
from titlebout_server.process.workers.process import Pulse, Worker, running_worker
from titlebout_server.process.workers.totals import Totals
from titlebout_server.security.keys import Keys
from titlebout_server.security.tls import Tls
from titlebout_server.settings import Settings, StartError
from titlebout_server.telemetry.logs import Log, make_log
from titlebout_server.telemetry.stderr import never_wait_for_stderr
from titlebout_server.transports.ports import reserved

_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 30.0
_SETTLED_SECONDS = 30.0


class Backoff:
    """A worker is replaced at once, but ever later while its replacements die young."""

    def __init__(self) -> None:
        self._next = 0.0

    def pause_after(self, lived_seconds: float) -> float:
        pause = self._next if lived_seconds < _SETTLED_SECONDS else 0.0
        self._next = min(2 * pause or _FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
        return pause


async def supervise(settings: Settings, keys: Keys | None, tls: Tls | None) -> None:
    """Raises `StartError` if the first workers cannot all start."""
    if sys.platform != "linux":
        raise StartError(
            "--workers: only Linux spreads a port over processes; run replicas instead"
        )
    stopping, log, totals = stop_signal(), make_log(settings.log_format), Totals(settings.workers)
    never_wait_for_stderr(totals.count_dropped_lines)
    threads = settings.limits.threads or max(1, usable_cores() // settings.workers)
    async with AsyncExitStack() as held:
        settings = replace(
            settings,
            port=held.enter_context(reserved(settings.host, settings.port, "--port")),
            http_port=held.enter_context(
                reserved(settings.host, settings.http_port, "--http-port")
            ),
            metrics_port=await held.enter_async_context(
                exporting(totals.registry, settings, keys, tls, log)
            ),
            limits=replace(settings.limits, threads=threads),
        )
        supervisor = _Supervisor(settings, keys, tls, totals, log)
        await supervisor.run_until(stopping)
    log.info("stopped")


class _Supervisor:
    def __init__(
        self, settings: Settings, keys: Keys | None, tls: Tls | None, totals: Totals, log: Log
    ) -> None:
        self._settings, self._keys, self._tls = settings, keys, tls
        self._totals, self._log = totals, log
        self._numbers = range(1, settings.workers + 1)
        self._awaited = {
            notice: set(self._numbers) for notice in (Notice.LISTENING, Notice.BOUTS_READY)
        }
        self._compiling: asyncio.Task[str] | None = None

    async def run_until(self, stopping: asyncio.Event) -> None:
        waiting = asyncio.create_task(stopping.wait())
        keeping = [asyncio.create_task(self._keep(number)) for number in self._numbers]
        try:
            done, _ = await asyncio.wait([waiting, *keeping], return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            announce_stop(self._settings, self._log)
        finally:
            tasks: list[asyncio.Task[Any]] = [waiting, *keeping, *filter(None, [self._compiling])]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep(self, number: int) -> None:
        backoff = Backoff()
        while True:
            born = time.monotonic()
            try:
                death = await self._live(number)
            except OSError as error:
                death = {"error": f"cannot start a worker: {error.strerror}"}
            if self._awaited[Notice.LISTENING]:
                raise StartError(
                    death.get("error") or f"worker {number} ended with code {death['exit_code']}"
                )
            pause = backoff.pause_after(time.monotonic() - born)
            self._totals.count_death()
            self._log.error("worker died", worker=number, **death, restart_in_seconds=pause)
            await asyncio.sleep(pause)

    async def _live(self, number: int) -> dict[str, Any]:
        """Run one worker until it dies or hangs, and give what is known of its death."""
        death: dict[str, Any] = {}
        # Entered late and left last, so that the calls of its last moments are counted.
        async with (
            AsyncExitStack() as counted,
            running_worker(number, self._settings, self._keys, self._tls) as worker,
        ):

            def on_hang() -> None:
                death["error"] = f"worker {number} hung, and was killed"
                worker.kill()

            pid, pulse = worker.process.pid, Pulse()
            counted.enter_context(self._totals.including(number, pid, worker.counters, pulse))
            watching = asyncio.create_task(pulse.watch(on_hang))
            try:
                async for notice, detail in worker.notices():
                    if notice is Notice.HEARTBEAT:
                        pulse.beat()
                    elif notice is Notice.CANNOT_START:
                        death["error"] = detail
                    else:
                        self._on_notice(number, worker, notice)
                return {"pid": pid, "exit_code": await worker.process.wait(), **death}
            finally:
                # Nobody hears the beats of a worker that is being stopped.
                watching.cancel()

    def _on_notice(self, number: int, worker: Worker, notice: Notice) -> None:
        if notice is Notice.LISTENING:
            self._log.info("worker started", worker=number, pid=worker.process.pid)
            self._tell_when_compiled(worker)
        awaited = self._awaited[notice]
        was_last = awaited == {number}
        awaited.discard(number)
        if was_last and notice is Notice.LISTENING:
            announce(self._settings, self._keys, self._tls, self._log)
        elif was_last:
            self._log.info("bouts ready")

    def _tell_when_compiled(self, worker: Worker) -> None:
        """The kernel is compiled once for all, when the first of them is up."""
        if self._settings.content.checks_only:
            return
        self._compiling = self._compiling or asyncio.create_task(compile_kernel(self._log))

        def tell(compiling: asyncio.Task[str]) -> None:
            if not compiling.cancelled():
                worker.writer.write(Notice.KERNEL_COMPILED.line(compiling.result()))

        self._compiling.add_done_callback(tell)
