from load.harness.watching import soon
from tests.server.calling import PATIENCE_SECONDS


def eventually(find, seconds=PATIENCE_SECONDS):
    found = soon(find, seconds)
    assert found, f"It did not happen within {seconds} s."
    return found
