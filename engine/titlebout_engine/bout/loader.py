"""Gets the compiled kernel into this process, and stands in for it until it is here."""

import atexit
import json
import os
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from titlebout_engine.bout.version import sources_hash

# A program that has fought this many single bouts is likely to fight many more.
BOUTS_BEFORE_LOADING = 10
# The longest that an exit waits for the cache to be read.
_EXIT_SECONDS = 3
# Beside bouts that never pause, a thread takes 15 s to import Numba, against 1 s alone.
_PAUSE_SECONDS = 0.3
_COMPILER = "titlebout_engine.bout.kernel.compiler"

Kernel = Callable[..., None]
OnCompile = Callable[[], None] | None


class Handover(NamedTuple):
    """What a child process that compiled tells its parent. Empty if the cache has the kernel."""

    why_not_cached: str = ""
    code: str = ""


class CompilingChild:
    """A process that compiles the kernel, unless the cache has it. Raises `OSError`."""

    def __init__(self) -> None:
        if getattr(sys, "frozen", False):
            raise OSError("a frozen program would start itself")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as m; m.compile_for_parent()"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C in an interactive session is not meant for it.
        )

    def wait(self) -> Handover:
        """Empty if the child failed. `load` then compiles, or says what is wrong."""
        with self._process as process, suppress(IndexError, ValueError):
            assert process.stdout
            return Handover(*json.loads(process.stdout.readlines()[-1]))
        return Handover()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


def _end_with_parent() -> None:
    """The parent writes nothing, so this read returns when it has gone, even if it was killed."""
    os.read(0, 1)
    os._exit(1)


def compile_for_parent() -> None:
    """The whole work of a `CompilingChild`."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    compiler, handover = _compiler(), Handover()
    if not compiler.read_cache() and (reason := compiler.compile()):
        handover = Handover(reason, b64encode(compiler.export_code()).decode())
    print(json.dumps(handover))


def _compiler() -> Any:
    from titlebout_engine.bout.kernel.compiler import Compiler
    from titlebout_engine.bout.kernel.entry import play

    return Compiler(play, sources_hash(_COMPILER))


def seems_cached() -> bool:
    """A guess that needs no Numba, whose import would slow the first bouts of a cold start."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or Path(__file__).with_name("kernel"))
    return any(folder.glob(f"*/*_{sources_hash(_COMPILER)}-*.nbi"))


class Loader:
    def __init__(self) -> None:
        self.compiled: Kernel | None = None
        # Turned off by a program that calls `load` at a time of its own choosing.
        self.loads_itself = True
        self._lock = threading.RLock()
        # By process, since a forked one has no thread of its parent's.
        self._bouts: dict[int, Iterator[int]] = defaultdict(count)
        self._reading_cache = False
        self._child: CompilingChild | None = None

    def load(self, on_compile: OnCompile = None, code: str = "") -> Kernel:
        """Wait for the compiled kernel: from a `Handover`'s code, the cache or the compiler."""
        with self._lock:
            if self.compiled is None:
                compiler = _compiler()
                if code:
                    compiler.import_code(b64decode(code))
                elif not compiler.read_cache():
                    if on_compile:
                        on_compile()
                    compiler.compile()
                self.compiled = compiler.function
            return self.compiled

    def load_from_cache(self) -> bool:
        with self._lock:
            self._reading_cache = True
            try:
                if self.compiled is None and (compiler := _compiler()).read_cache():
                    self.compiled = compiler.function
            finally:
                self._reading_cache = False
            return self.compiled is not None

    def without_waiting(self, on_compile: OnCompile = None) -> Kernel:
        """The kernel for one bout: compiled if that is here, and else interpreted."""
        from titlebout_engine.bout.kernel.entry import play

        is_due = next(self._bouts[os.getpid()]) == BOUTS_BEFORE_LOADING
        if is_due and self.loads_itself and not self.compiled:
            self._start_loading(on_compile)
        if self._reading_cache and self._lock.acquire(timeout=_PAUSE_SECONDS):
            self._lock.release()
        return self.compiled or play

    def _start_loading(self, on_compile: OnCompile) -> None:
        atexit.register(self._stop_loading)
        if hasattr(os, "register_at_fork"):
            # A process that was forked in the middle of a load would have Numba's locks for good.
            lock = self._lock
            os.register_at_fork(
                before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
            )
        threading.Thread(target=self._load_aside, args=[on_compile], daemon=True).start()

    def _load_aside(self, on_compile: OnCompile) -> None:
        """A child process compiles, since a thread would slow the bouts and cannot be stopped."""
        if self.load_from_cache():
            return
        if on_compile:
            on_compile()
        handover = Handover()
        # Without a child, this thread compiles after all.
        with suppress(OSError):
            with self._lock:
                self._child = CompilingChild()
            handover = self._child.wait()
        self.load(code=handover.code)

    def _stop_loading(self) -> None:
        # LLVM may crash if the process ends under it, so a load may finish and none may begin.
        self._lock.acquire(timeout=_EXIT_SECONDS)
        if self._child:
            self._child.stop()


KERNEL = Loader()
