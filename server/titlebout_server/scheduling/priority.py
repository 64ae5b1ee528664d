"""Has a working thread give way to the event loop, for a core and for the interpreter."""

import ctypes
import sys

from titlebout_engine.execution.jobs import lower_priority

# From <linux/prctl.h>.
_PR_SET_TIMERSLACK = 29
_SLACK_NANOSECONDS = 500_000
_MOST_NICENESS = 19


def give_way() -> None:
    """A thread demands the interpreter when a timer runs out, so one with slack timers asks later.

    The threads that it starts inherit this.
    """
    lower_priority(_MOST_NICENESS)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(_SLACK_NANOSECONDS))
