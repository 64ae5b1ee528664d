"""Where a command's calls go: to the handlers in this process, or to a server."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout_cli.flags.options import COMMENTARY_VARIABLE, RULES_VARIABLE
from titlebout_cli.flags.server import Remote

_TIMEOUT_SECONDS = 5


def rules_folder(given: str | None) -> Path | None:
    """The folder of house packs that the flag names, or else the environment."""
    return _folder("--rules", given, RULES_VARIABLE)


def _folder(flag: str, given: str | None, variable: str) -> Path | None:
    if given == "":
        raise TitleBoutError(f"{flag}: is empty; name a folder")
    folder = given or os.environ.get(variable)
    return Path(folder) if folder else None


@contextmanager
def backend(
    server: Remote | None,
    *,
    rules: str | None = None,
    commentary: str | None = None,
    bouts: bool = False,
    on_progress: Callable[[int], None] | None = None,
    scheduler: str | None = None,
) -> Iterator[BlockingMethods]:
    """The SDK's methods, answered by this server or else in process.

    `bouts` adds bouts and tournaments, which take longer to load and to answer.
    """
    if server is None:
        from titlebout_cli.backends.in_process import InProcess

        catalogues = _folder("--commentary", commentary, COMMENTARY_VARIABLE)
        yield InProcess(bouts, on_progress, scheduler, rules_folder(rules), catalogues)
        return
    for flag, given in (("--rules", rules), ("--commentary", commentary)):
        if given is not None:
            raise TitleBoutError(f"{flag}: not with --server; give it to 'titlebout serve'")
    # gRPC would log a bad address to standard error, beside our one line.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from titlebout_cli.backends.remote import connected

    with connected(server, None if bouts else _TIMEOUT_SECONDS) as client:
        yield client
