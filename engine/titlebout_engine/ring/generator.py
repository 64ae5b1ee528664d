"""SplitMix64. Any output can be computed directly, so nothing here holds state."""

import secrets
from typing import Annotated

from titlebout_engine.validation.terms import Span

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
MASK = 2**64 - 1
SEEDS = Span(0, MASK)

_SEED_BITS = 53


def mix(z: Annotated[int, "uint64"]) -> int:
    z = ((z ^ (z >> 30)) * FIRST_MULTIPLIER) & MASK
    z = ((z ^ (z >> 27)) * SECOND_MULTIPLIER) & MASK
    return z ^ (z >> 31)


def output(seed: int, index: int) -> int:
    """Output number `index`, from 0, of the generator that starts at `seed`."""
    return mix((seed + (index + 1) * GAMMA) & MASK)


def pick(faces: tuple[int, ...], seed: int, index: int) -> int:
    return faces[((mix((seed + (index + 1) * GAMMA) & MASK) >> 32) * len(faces)) >> 32]


def new_seed() -> int:
    """A seed that JavaScript can hold as a number."""
    return secrets.randbits(_SEED_BITS)
