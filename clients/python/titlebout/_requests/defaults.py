"""What a caller may leave out: a seed, and the time that slow work adds to the deadline."""

import secrets

# A cold compile on a slow or busy machine.
COMPILE_SECONDS = 60
PARSE_SECONDS = 60
# Rates that a busy server still meets.
SECONDS_PER_BATCHED_BOUT = 0.05
SECONDS_PER_COUNTED_BOUT = 0.0002
SECONDS_PER_RATED_CARD = 2
SECONDS_PER_SWISS_PAIR = 0.00005
# The server's default limit stands for the size of a roster that only the server knows.
UNKNOWN_FIELD_SIZE = 10_000
# JavaScript holds whole numbers exactly up to 2^53.
_SEED_BITS = 53


def new_seed() -> int:
    """A seed like those that the server picks."""
    return secrets.randbits(_SEED_BITS)
