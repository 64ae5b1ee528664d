"""Where a command's calls go: to the handlers in this process, or to a server."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout_cli.backends.access import Remote
from titlebout_server.settings import variable

if TYPE_CHECKING:
    from titlebout_engine.charts.pack import Pack

RULES_VARIABLE = variable("rules")
COMMENTARY_VARIABLE = variable("commentary")
_TIMEOUT_SECONDS = 5


def rules_folder(given: str | None) -> Path | None:
    """The folder of house packs that the flag names, or else the environment."""
    return _folder("--rules", given, RULES_VARIABLE)


def _folder(flag: str, given: str | None, otherwise: str) -> Path | None:
    if given == "":
        raise TitleBoutError(f"{flag}: is empty; name a folder")
    folder = given or os.environ.get(otherwise)
    return Path(folder) if folder else None


@contextmanager
def backend(
    server: Remote | None,
    *,
    rules: str | None = None,
    pack: "Pack | None" = None,
    commentary: str | None = None,
    bouts: bool = False,
    on_progress: Callable[[int], None] | None = None,
    scheduler: str | None = None,
) -> Iterator[BlockingMethods]:
    """The SDK's methods, answered by this server or else in process.

    `bouts` adds bouts and tournaments, which take longer to load and to answer. `pack`, from a
    saved file, takes the place of the folder `rules`.
    """
    if server is None:
        from titlebout_cli.backends.in_process import InProcess

        catalogues = _folder("--commentary", commentary, COMMENTARY_VARIABLE)
        yield InProcess(bouts, on_progress, scheduler, rules_folder(rules), catalogues, pack)
        return
    for flag, given in (("--rules", rules), ("--commentary", commentary)):
        if given is not None:
            raise TitleBoutError(f"{flag}: not with --server; give it to 'titlebout serve'")
    # gRPC would log a bad address to standard error, beside our one line.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from titlebout_cli.backends.remote import connected

    with connected(server, None if bouts else _TIMEOUT_SECONDS) as client:
        yield client
