"""A loopback port that stands for a proxy. It answers nothing, and tells whether it was called."""

import os
import select
import socket
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def mock_proxy(*variables):
    """Makes these the environment's only proxy settings, and yields `was_called`."""
    kept = {name: value for name, value in os.environ.items() if "_proxy" not in name.lower()}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        own = dict.fromkeys(variables, f"http://127.0.0.1:{listener.getsockname()[1]}")
        with patch.dict(os.environ, kept | own, clear=True):
            yield lambda: bool(select.select([listener], [], [], 0)[0])
