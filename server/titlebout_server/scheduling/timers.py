"""Has a working thread give way to the event loop for the interpreter.

Its priority is left alone. On a busy host, a thread of low priority loses the core while it holds
the interpreter lock, and so stalls the event loop.
"""

import ctypes
import sys

# From <linux/prctl.h>.
_PR_SET_TIMERSLACK = 29
_SLACK_NANOSECONDS = 500_000


def slacken_timers() -> None:
    """A thread demands the interpreter when a timer runs out, so one with slack timers asks later.

    The threads that it starts inherit this.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(_SLACK_NANOSECONDS))
