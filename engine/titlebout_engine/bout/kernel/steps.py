"""Marks the kernel's functions. They stay plain Python, and `compiler` compiles them besides."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

# Each function of the kernel, and whether it is always inlined.
STEPS: dict[Callable[..., Any], bool] = {}

# Unlike `int`, this widens a number both when compiled and when interpreted.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
# An index that Numba need not test for counting from the end. Signed, a bout is 6% slower,
# and 24% if `ACTION_CARD`'s padding and `size_up_again` go too: the three pay together.
at: Callable[[Any], int] = np.uint64  # type: ignore[assignment]


def step(function: F) -> F:
    STEPS[function] = False
    return function


def hot_step(function: F) -> F:
    """A small step on the path of every card. Not inlined, these make a bout 50% slower."""
    STEPS[function] = True
    return function
