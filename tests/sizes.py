"""With FULL_SIZE=1, the tests of limits and the fuzzers take minutes each, and go all the way."""

import os

IS_FULL = os.environ.get("FULL_SIZE") == "1"


def sized(full, short):
    return full if IS_FULL else short
