"""Compiles the bout kernel in a child process, since a thread would stall checks."""

import asyncio
from contextlib import suppress

from titlebout_engine.bout.loader import Handover, compile_for_parent
from titlebout_server.scheduling.children import child_command, child_environment
from titlebout_server.telemetry.logs import Log


async def compile_kernel(log: Log) -> str:
    """Gives the kernel's code if it is not in the cache. Loading it reports any failure."""
    output = b""
    with suppress(OSError):
        child = await asyncio.create_subprocess_exec(
            *child_command(compile_for_parent.__module__, compile_for_parent.__name__),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env=child_environment(),
        )
        try:
            output, _ = await child.communicate()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
    handover = Handover.read(output)
    if handover.why_not_cached:
        hint = "every start compiles it; set NUMBA_CACHE_DIR to a folder that can be written"
        log.warning("kernel not cached", reason=handover.why_not_cached, hint=hint)
    return handover.code
