"""Where a command's calls go: to the handlers in this process, or to a server."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from titlebout import TitleBoutError
from titlebout._methods import BlockingMethods
from titlebout_cli.options import RULES_VARIABLE

_UNANSWERED = ("UNAVAILABLE", "DEADLINE_EXCEEDED")
_TIMEOUT_SECONDS = 5


def rules_folder(given: str | None) -> Path | None:
    """The folder of house packs that the flag names, or else the environment."""
    if given == "":
        raise TitleBoutError("--rules: is empty; name a folder")
    folder = given or os.environ.get(RULES_VARIABLE)
    return Path(folder) if folder else None


@contextmanager
def backend(
    server: str | None,
    *,
    rules: str | None = None,
    bouts: bool = False,
    on_progress: Callable[[int], None] | None = None,
    scheduler: str | None = None,
) -> Iterator[BlockingMethods]:
    """The SDK's methods, answered by the server at this address or else in process.

    `bouts` adds bouts and tournaments, which take longer to load and to answer.
    """
    if server is None:
        from titlebout_cli.in_process import InProcess

        yield InProcess(bouts, on_progress, scheduler, rules_folder(rules))
        return
    if rules is not None:
        raise TitleBoutError("--rules: not with --server; give it to 'titlebout serve'")
    # gRPC would log a bad address to standard error, beside our one line.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from titlebout import Client

    timeout = None if bouts else _TIMEOUT_SECONDS
    try:
        with Client(server, timeout=timeout, retry=False) as client:
            yield client
    except TitleBoutError as error:
        if error.fields == ("address",):
            raise TitleBoutError(f"--server: {error.faults[0].message}") from error
        if error.code == "UNIMPLEMENTED":
            message = f"--server: {server} does not offer this call; was it given --checks-only?"
            raise TitleBoutError(message, code=error.code) from error
        if error.code not in _UNANSWERED or error.reason == "CLUSTER_FAILED":
            raise
        message = f"--server: no answer from {server}; is 'titlebout serve' running there?"
        raise TitleBoutError(message, code=error.code) from error
