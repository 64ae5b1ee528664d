"""The event loop of a process that is ours alone, and the signals that end it."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import Any

from titlebout_server.process.signals import ending_signals

_THREAD_TURN_SECONDS = 0.00002
_WINDING_UP_SECONDS = 2
_STANDARD_STREAMS = 3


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
