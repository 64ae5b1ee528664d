"""Compiles the bout kernel into its cache in a child process, since a thread would stall checks."""

import asyncio
from contextlib import suppress

from titlebout_engine.simulator import load_kernel
from titlebout_server.scheduling.children import child_command, child_environment


async def compile_kernel() -> None:
    """A failure is not reported: the attempt to load the kernel will say what is wrong."""
    silent = asyncio.subprocess.DEVNULL
    with suppress(OSError):
        child = await asyncio.create_subprocess_exec(
            *child_command(load_kernel.__module__, load_kernel.__name__),
            stdin=silent,
            stdout=silent,
            stderr=silent,
            env=child_environment(),
        )
        try:
            await child.wait()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
