"""The signals that ask a process to end. Kept light, because every command imports it."""

import signal
import sys


def ending_signals() -> list[signal.Signals]:
    """Besides Ctrl-C. Under nohup, a hangup stays ignored."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        return [signal.SIGTERM]
    return [signal.SIGTERM, signal.SIGHUP]
