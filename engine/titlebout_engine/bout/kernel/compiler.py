"""Compiles the kernel with Numba and caches it. No other module imports Numba."""

import pickle
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import caching, cgutils, codegen, compiler, compiler_lock, registry, serialize
from numba.extending import intrinsic

from titlebout_engine.bout.kernel import asking, entry  # noqa: F401  It brings in every step.
from titlebout_engine.bout.kernel.records import CHECK_INPUTS, InputNumbers
from titlebout_engine.bout.kernel.steps import STEPS
from titlebout_engine.bout.kernel.tabulated_checks import EVENT_KINDS

# The kernel never allocates, so it does without reference counts, and C never calls it.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Compiler:
    """Gives `function` its machine code: from the cache, by compiling, or from another process."""

    def __init__(self, plain: Callable[..., Any], version: str) -> None:
        # Numba notices edits only in a function's own file, so the cache's name has the version.
        plain.__qualname__ = f"{plain.__name__}_{version}"
        self._plain, self._types = plain, _argument_types(plain)
        self.function: Any = numba.njit(
            nogil=True, pipeline_class=_pipeline(_WholeKernel), **_OPTIONS
        )(plain)

    def read_cache(self) -> bool:
        if self.function is self._plain:  # NUMBA_DISABLE_JIT is set.
            return True
        try:
            with compiler_lock.global_compiler_lock:
                cache = caching.FunctionCache(self._plain)
                # The public method first imports all that Numba can compile, which takes 0.3 s.
                self._install(cache._load_overload(self._types, self.function.targetctx))
        except Exception:  # An empty or damaged cache fails in many ways, and so does having none.
            return False
        return True

    def compile(self) -> str:
        """Also writes the cache. Gives the reason if that failed."""
        _declare_steps()
        self.function.compile(self._types)
        self.function.disable_compile()
        result = self.function.overloads[self._types]
        try:
            cache = caching.FunctionCache(self._plain)
            try:
                cache.save_overload(self._types, result)
            except Exception:  # The index may be damaged.
                cache.flush()
                cache.save_overload(self._types, result)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        return ""

    def export_code(self) -> bytes:
        """What `compile` made, for another process of the same program."""
        return bytes(serialize.dumps(self.function.overloads[self._types]._reduce()))

    def import_code(self, code: bytes) -> None:
        with compiler_lock.global_compiler_lock:
            context = self.function.targetctx
            context.refresh()
            self._install(compiler.CompileResult._rebuild(context, *pickle.loads(code)))

    def _install(self, result: Any) -> None:
        self.function.add_overload(result)
        self.function.disable_compile()


class _Step(codegen.JITCodeLibrary):
    """A step's code, left as it is for `_WholeKernel`.

    Numba would optimise it and make machine code of it, and do so again in each of its callers.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    # Python never calls a step, so it needs neither an address nor an environment.
    def get_pointer_to_function(self, name: str) -> int:
        return 0

    codegen: Any = SimpleNamespace(set_env=lambda *_: None)


class _WholeKernel(codegen.JITCodeLibrary):
    """Links each step once, and optimises them together."""

    def finalize(self) -> None:
        module, found = self._final_module, list(self._linking_libraries)
        self._entries = {each.name for each in module.functions if not each.is_declaration}
        linked = set()
        for library in found:  # It grows meanwhile.
            if isinstance(library, _Step) and library not in linked:
                linked.add(library)
                module.link_in(library._final_module, preserve=True)
                found += library._linking_libraries
        self._linking_libraries = [library for library in found if library not in linked]
        super().finalize()  # type: ignore[no-untyped-call]

    def _optimize_final_module(self) -> None:
        # LLVM may change the arguments and results of a function that nothing else can call.
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._entries:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Arguments(tuple[Any, ...]):
    def __repr__(self) -> str:
        """Each of Numba's passes spells its arguments out, and a bout's record takes pages."""
        return "..."


def _pipeline(library: Any) -> type:
    """Numba's own, with this kind of library for the code."""

    class Pipeline(compiler.Compiler):
        def define_pipelines(self) -> Any:
            state = self.state
            state.args = _Arguments(state.args)
            state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
            return super().define_pipelines()  # type: ignore[no-untyped-call]

    return Pipeline


def _argument_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


@cache
def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        kind, dtype = get_args(hint)
        item = numba.from_dtype(np.dtype(dtype))
        return item if kind in (Any, int) else item[::1]
    if get_origin(hint) is tuple:
        return numba.types.Tuple.from_types([_numba_type(item) for item in get_args(hint)])
    if issubclass(hint, IntEnum):
        return numba.types.IntEnumMember(hint, numba.int64)
    return {int: numba.int64, bool: numba.boolean}[hint]


def _substitute(plain: Any, compiled: Any) -> None:
    """Where compiled code names the plain function, it gets the compiled one."""
    context = registry.cpu_target.typing_context
    context.refresh()
    # Numba's own reference to it is weak.
    plain.compiled, plain._numba_type_ = compiled, context.resolve_value_type(compiled)


def _declare(step: Any, inlined: bool) -> None:
    """Have compiled code call a compiled step, made once for the types of its annotations.

    Left to itself, Numba would compile it again for each constant and each width of integer that
    it is called with, which takes minutes.
    """
    bare: Any = {"no_cpython_wrapper": True, "pipeline_class": _pipeline(_Step)}
    compiled: Any = numba.njit(forceinline=inlined, **bare, **_OPTIONS)(step)
    if compiled is not step:
        template_for = compiled.get_call_template
        compiled.get_call_template = lambda *_: template_for(_argument_types(step), {})
        _substitute(step, compiled)


def _inputs_of(typing: Any, check: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        numbers = [context.get_constant(numba.int64, 0)] * CHECK_INPUTS
        for index, value in enumerate(cgutils.unpack_tuple(builder, arguments[-1])):
            if check[index] != numba.none:
                kind = getattr(check[index], "dtype", check[index])  # An enum has a `dtype`.
                numbers[index] = context.cast(builder, value, kind, numba.int64)
        return cgutils.pack_array(builder, numbers)

    return _numba_type(InputNumbers)(check), emit


def _ask(typing: Any, bout: Any, side: Any, check: Any) -> tuple[Any, Any]:
    """Compiled from its Python for each check, `ask` would take longer to compile."""
    check_type, rules = check.instance_class, bout.typeof("rules")
    rule = asking.rule_for(check_type)._numba_type_
    outcome = rules.typeof(check_type.__name__).dtype
    first_outcome = bout.offset("rules") + rules.offset(check_type.__name__)
    rule_signature = rule.get_call_type(typing, (), {})

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = context.get_constant(numba.int64, EVENT_KINDS[check_type].value)
        inputs = _inputs_of(typing, check)[1](context, builder, signature, arguments)
        call = context.get_function(rule, rule_signature)
        found = call(builder, [arguments[0], kind, arguments[1], inputs])
        number = found.type
        offset = builder.add(number(first_outcome), builder.mul(found, number(outcome.size)))
        return cgutils.pointer_add(builder, arguments[0], offset, context.get_value_type(outcome))

    return outcome(bout, numba.int64, check), emit


@cache
def _declare_steps() -> None:
    for step, inlined in STEPS.items():
        _declare(step, inlined)
    # These two have a compiled form of their own.
    _substitute(asking.inputs_of, intrinsic(_inputs_of))
    _substitute(asking.ask, intrinsic(_ask))
