"""What the server's child processes need."""

import os
import sys


def child_environment() -> dict[str, str]:
    """A child must find the same packages, however this process found them."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
