"""Where a command's calls go: to the handlers in this process, or to a server."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout_cli.flags.options import RULES_VARIABLE
from titlebout_cli.flags.server import Remote

_TIMEOUT_SECONDS = 5


def rules_folder(given: str | None) -> Path | None:
    """The folder of house packs that the flag names, or else the environment."""
    if given == "":
        raise TitleBoutError("--rules: is empty; name a folder")
    folder = given or os.environ.get(RULES_VARIABLE)
    return Path(folder) if folder else None


@contextmanager
def backend(
    server: Remote | None,
    *,
    rules: str | None = None,
    bouts: bool = False,
    on_progress: Callable[[int], None] | None = None,
    scheduler: str | None = None,
) -> Iterator[BlockingMethods]:
    """The SDK's methods, answered by this server or else in process.

    `bouts` adds bouts and tournaments, which take longer to load and to answer.
    """
    if server is None:
        from titlebout_cli.backends.in_process import InProcess

        yield InProcess(bouts, on_progress, scheduler, rules_folder(rules))
        return
    if rules is not None:
        raise TitleBoutError("--rules: not with --server; give it to 'titlebout serve'")
    # gRPC would log a bad address to standard error, beside our one line.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from titlebout_cli.backends.remote import connected

    with connected(server, None if bouts else _TIMEOUT_SECONDS) as client:
        yield client
