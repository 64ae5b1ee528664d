"""Seeds like those that the server picks."""

import secrets

# JavaScript holds whole numbers exactly up to 2^53.
_SEED_BITS = 53


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)
