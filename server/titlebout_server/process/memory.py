"""Tunes the allocator and the garbage collector, for a process that is ours alone."""

import asyncio
import ctypes
import gc
import platform

# From <malloc.h>.
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8

_OWN_MAPPING_FROM_BYTES = 512 * 1024
_TRIM_EVERY_SECONDS = 0.25
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def spare_the_collector() -> None:
    """What exists at the start lives for good, and a batch's objects die without help."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def keep_small(loop: asyncio.AbstractEventLoop) -> None:
    """With glibc, each of gRPC's threads keeps the most memory that it has ever needed."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)
    libc.mallopt(_M_MMAP_THRESHOLD, _OWN_MAPPING_FROM_BYTES)

    def trim() -> None:
        libc.malloc_trim(0)
        loop.call_later(_TRIM_EVERY_SECONDS, trim)

    trim()
