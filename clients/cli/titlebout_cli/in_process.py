"""The SDK's methods, answered by the server's handlers in this process."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

from google.protobuf.message import Message
from google.rpc.code_pb2 import Code

from titlebout import Fault, TitleBoutError
from titlebout._methods import BlockingMethods
from titlebout._plans import Call
from titlebout_cli.failures import note
from titlebout_engine import Job, Refusal
from titlebout_server.errors import call_status
from titlebout_server.handlers import Handlers
from titlebout_server.settings import Content, Limits

# All that the request's field can hold: here there are no other callers to protect.
_MOST_BOUTS = 2**31 - 1


class InProcess(BlockingMethods):
    def __init__(self, bouts: bool, on_progress: Callable[[int], None] | None = None) -> None:
        self._handlers = Handlers(
            Limits(max_bouts=_MOST_BOUTS), content=Content(checks_only=not bouts)
        )
        self._on_progress = on_progress

    def _answer(self, call: Call) -> Message | TitleBoutError:
        job = Job(on_progress=self._on_progress, on_compile=_say_compiling)
        reply: Future[Message] = Future()

        def work() -> None:
            try:
                reply.set_result(self._handlers.call(call.method, call.request, job))
            except BaseException as error:
                reply.set_exception(error)

        # Compiled code and the compiler are deaf to Ctrl-C, so the main thread only waits.
        try:
            Thread(target=work, daemon=True).start()
            return reply.result()
        except Refusal as refusal:
            return error_of(refusal)
        except KeyboardInterrupt:
            job.cancel()
            raise


def error_of(refusal: Refusal) -> TitleBoutError:
    """The error that a server would have sent."""
    return TitleBoutError(
        str(refusal),
        code=Code.Name(call_status(refusal).code),
        reason=refusal.reason,
        faults=[Fault(f.field, f.message, f.reason) for f in refusal.faults],
        metadata=refusal.metadata,
    )


def _say_compiling() -> None:
    note("compiling the rules for this first run; later runs start at once")
