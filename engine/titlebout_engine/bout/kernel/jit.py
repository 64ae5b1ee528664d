"""How the kernel is compiled and cached."""

import hashlib
import sys
import threading
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import event
from numba.extending import overload

F = TypeVar("F", bound=Callable[..., Any])

# The kernel never allocates, so it does without reference counts.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
_SOURCE_FOLDERS = ("bout", "checks", "ring", "validation")


def step(function: F) -> F:
    """A function of the kernel."""
    # Said outright, or it would inherit inlining from a hot caller.
    return _compile_once(function, forceinline=False)


def _compile_once(function: F, **options: Any) -> F:
    """Compile a function, when first needed, for the types of its annotations.

    Left to itself, Numba would compile it again for each constant and each width of integer that
    it is called with, which takes minutes. Under NUMBA_DISABLE_JIT it stays as it is.
    """
    jit: Any = numba.njit
    compiled = jit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS, **options)(function)
    if compiled is not function:
        template_for = compiled.get_call_template
        compiled.get_call_template = lambda *_: template_for(_argument_types(function), {})
    return cast(F, compiled)


def hot_step(function: F) -> F:
    """A small step on the path of every card, which is always inlined."""
    return _compile_once(function, forceinline=True)


def offer_the_core() -> None:
    """Compiled on Linux, this lets a waiting thread run.

    A low priority alone may leave that thread waiting for the scheduler's next tick, 4 ms away.
    """


@overload(offer_the_core, jit_options=_OPTIONS)
def _compiled_offer() -> Callable[[], object]:
    sched_yield: Any = numba.types.ExternalFunction("sched_yield", numba.int32())
    return (lambda: sched_yield()) if sys.platform == "linux" else (lambda: None)


@cache
def _argument_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


@cache
def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return numba.from_dtype(np.dtype(get_args(hint)[1]))
    if get_origin(hint) is tuple:
        return numba.types.Tuple.from_types([_numba_type(item) for item in get_args(hint)])  # type: ignore[no-untyped-call]
    if issubclass(hint, IntEnum):
        return numba.types.IntEnumMember(hint, numba.int64)
    return {int: numba.int64, bool: numba.boolean}[hint]


@cache
def sources_hash() -> str:
    """Numba notices edits only in a function's own file, so its cache is keyed on this too."""
    package = Path(__file__).parents[2]
    files = sorted(path for name in _SOURCE_FOLDERS for path in (package / name).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


class _OnCompile(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell: Callable[[], None] | None = tell

    def on_start(self, _: Any) -> None:
        tell, self._tell = self._tell, None
        if tell:
            tell()

    def on_end(self, _: Any) -> None:
        pass


class Entry:
    """A function through which Python enters the kernel. It runs without the interpreter lock."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._function = function
        self._signature = arguments
        self._compiled: Callable[..., Any] | None = None
        self._lock = threading.Lock()

    def load(self, on_compile: Callable[[], None] | None = None) -> Callable[..., Any]:
        """The compiled function, from the cache if it is there."""
        with self._lock:
            if self._compiled is None:
                listener = _OnCompile(on_compile or (lambda: None))
                with event.install_listener("numba:compile", listener):
                    self._compiled = self._compile()
            return self._compiled

    def _compile(self) -> Any:
        self._function.__qualname__ = f"{self._function.__name__}_{sources_hash()}"
        # A damaged cache fails in many ways, and so does having nowhere to write one.
        for afresh in (False, True):
            try:
                return self._jit(cache=True, afresh=afresh)
            except numba.core.errors.NumbaError:
                raise
            except Exception:
                continue
        return self._jit(cache=False, afresh=False)

    def _jit(self, cache: bool, afresh: bool) -> Any:
        jit: Any = numba.njit
        compiled = jit(nogil=True, cache=cache, **_OPTIONS)(self._function)
        if compiled is not self._function:
            if afresh:
                compiled.recompile()  # With nothing compiled yet, this only empties the cache.
            compiled.compile(self._signature)
            compiled.disable_compile()
        return compiled


def array_of(kind: Any, dimensions: int = 1) -> Any:
    return numba.types.Array(numba.from_dtype(kind), dimensions, "C")
