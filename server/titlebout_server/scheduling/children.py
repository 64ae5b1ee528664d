"""What the server's own processes need."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

_PARENT_VARIABLE = "_TITLEBOUT_PARENT"
# From <linux/prctl.h>.
_PR_SET_PDEATHSIG = 1


def child_environment() -> dict[str, str]:
    """A child must find the same packages, however this process found them."""
    path = os.pathsep.join(filter(None, sys.path))
    return os.environ | {"PYTHONPATH": path, _PARENT_VARIABLE: str(os.getpid())}


def child_command(module: str, function: str) -> list[str]:
    """Runs a function in a process that, on Linux, dies with the thread that starts it."""
    return [sys.executable, "-P", "-m", __name__, module, function]


@contextmanager
def without_rich() -> Iterator[None]:
    """structlog would load Rich, for 4 MB of tracebacks that the server does not use."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault("rich", None)
    try:
        yield
    finally:
        if modules["rich"] is None:
            del modules["rich"]


def _die_with_parent() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != int(os.environ[_PARENT_VARIABLE]):
            sys.exit(1)


def _main(module: str, function: str) -> None:
    _die_with_parent()
    with without_rich():
        entry = getattr(import_module(module), function)
    entry()


if __name__ == "__main__":
    _main(*sys.argv[1:])
