"""Where a command's calls go: to the handlers in this process, or to a server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from google.protobuf.message import Message

from titlebout import Fault, TitleBoutError
from titlebout._methods import BlockingMethods
from titlebout._plans import Call

_UNANSWERED = ("UNAVAILABLE", "DEADLINE_EXCEEDED")
_TIMEOUT_SECONDS = 5


class _InProcess(BlockingMethods):
    def __init__(self) -> None:
        from titlebout_server.handlers import Handlers

        self._handlers = Handlers()

    def _answer(self, call: Call) -> Message | TitleBoutError:
        from titlebout_engine import Refusal

        try:
            reply: Message = self._handlers.call(call.method, call.request)
            return reply
        except Refusal as refusal:
            too_much = refusal.reason == "LIMIT_EXCEEDED"
            return TitleBoutError(
                str(refusal),
                code="RESOURCE_EXHAUSTED" if too_much else "INVALID_ARGUMENT",
                reason=refusal.reason,
                faults=[Fault(f.field, f.message, f.reason) for f in refusal.faults],
                metadata=refusal.metadata,
            )


@contextmanager
def backend(server: str | None) -> Iterator[BlockingMethods]:
    """The SDK's methods, answered by the server at this address or else in process."""
    if server is None:
        yield _InProcess()
        return
    # gRPC would log a bad address to standard error, beside our one line.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from titlebout import Client

    try:
        with Client(server, timeout=_TIMEOUT_SECONDS, retry=False) as client:
            yield client
    except TitleBoutError as error:
        if error.fields == ("address",):
            raise TitleBoutError(f"--server: {error.faults[0].message}") from error
        if error.code not in _UNANSWERED:
            raise
        message = f"--server: no answer from {server}; is 'titlebout serve' running there?"
        raise TitleBoutError(message, code=error.code) from error
