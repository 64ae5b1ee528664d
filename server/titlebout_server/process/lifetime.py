"""Sets up a process that is ours alone: its event loop, its memory and the signals that end it."""

import asyncio
import ctypes
import gc
import os
import platform
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import Any

from titlebout_server.process.signals import ending_signals

_THREAD_TURN_SECONDS = 0.00002
_WINDING_UP_SECONDS = 2
_STANDARD_STREAMS = 3
# From <malloc.h>.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8

_OWN_MAPPING_FROM_BYTES = 512 * 1024
_TRIM_EVERY_SECONDS = 0.25
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def fill_standard_streams() -> None:
    """A socket would take the number of a closed stream, and get what is written there."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) < _STANDARD_STREAMS:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    # A thread that is building a reply must soon let the event loop have the interpreter.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        runner.run(main)
        # A thread that compiles the kernel cannot be stopped, and must not hold up the exit.
        impatience = threading.Timer(_WINDING_UP_SECONDS, os._exit, [0])
        impatience.daemon = True
        impatience.start()


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop


def stop_signal() -> asyncio.Event:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (*ending_signals(), signal.SIGINT):
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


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
    # Or the pages of each large reply would be given back, and be asked for again by the next.
    libc.mallopt(_M_TRIM_THRESHOLD, -1)

    def trim() -> None:
        libc.malloc_trim(0)
        loop.call_later(_TRIM_EVERY_SECONDS, trim)

    trim()
