"""Kernel: what it asks of the compiler. Each of these also works when nothing is compiled."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

# Unlike `int`, this widens a number both when compiled and when interpreted.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
# An index that is unsigned, and so is not tested for counting from the end.
at: Callable[[Any], int] = np.uint64  # type: ignore[assignment]


def _compiled_as(instruction: Callable[..., Any], plain: Callable[..., Any]) -> Any:
    config: Any = numba.config
    return plain if config.DISABLE_JIT else intrinsic(instruction)


def _expect_false(_: Any, condition: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        truth = context.is_true(builder, condition, arguments[0])
        bit = truth.type
        takes_two = ir.FunctionType(bit, [bit, bit])
        expect = builder.module.declare_intrinsic("llvm.expect", [bit], takes_two)
        return builder.call(expect, [truth, bit(0)])

    return numba.boolean(condition), emit


def _count_trailing_zeros(_: Any, word: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


def _load_word(_: Any, array: Any, index: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        word = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(64).as_pointer())
        return builder.load(word, align=1)

    return numba.int64(array, numba.int64), emit


# `bool`, with a hint to keep what depends on it out of the way of the usual path.
rarely: Callable[[Any], bool] = _compiled_as(_expect_false, bool)
# The position of a word's lowest bit that is set, or 64.
lowest_bit: Callable[[int], int] = _compiled_as(
    _count_trailing_zeros, lambda word: int(word & -word).bit_length() - 1 if word else 64
)
# Eight bytes of an array as one number, the first of them lowest.
word_at: Callable[[Any, int], int] = _compiled_as(
    _load_word, lambda array, index: int.from_bytes(array[index : index + 8], "little")
)
