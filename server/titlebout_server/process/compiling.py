"""Compiles the bout kernel in a child process, since a thread would stall checks."""

import asyncio

from titlebout_engine.bout.loader import KERNEL, CompilingChild, seems_cached
from titlebout_server.telemetry.logs import Log


async def load_or_compile_kernel(log: Log) -> str:
    """For a process that serves bouts itself, which needs no child to read the cache."""
    if await asyncio.to_thread(lambda: seems_cached() and KERNEL.load_from_cache()):
        return ""
    return await compile_kernel(log)


async def compile_kernel(log: Log) -> str:
    """Gives the kernel's code if it is not in the cache. Loading it reports any failure."""
    try:
        child = CompilingChild()
    except OSError:
        return ""
    try:
        handover = await asyncio.to_thread(child.wait)
    finally:
        child.stop()
    if handover.why_not_cached:
        hint = "every start compiles it; set NUMBA_CACHE_DIR to a folder that can be written"
        log.warning("kernel not cached", reason=handover.why_not_cached, hint=hint)
    return handover.code
