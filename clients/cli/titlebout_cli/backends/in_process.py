"""The SDK's methods, answered by the server's handlers in this process."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Full, Queue
from threading import Thread
from typing import Any

from google.protobuf.message import Message
from google.rpc.code_pb2 import Code

from titlebout import Fault, TitleBoutError
from titlebout.toolkit import BlockingMethods, Call, Updates
from titlebout_cli.failures import FaultyFileError, note
from titlebout_engine import Job, Refusal
from titlebout_engine.charts.pack import Pack
from titlebout_server.errors import code_of
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content, Limits

# All that a request can hold: here there are no other callers to protect.
_LARGEST = 2**31 - 1
_LIMITS = Limits(max_message_bytes=_LARGEST, max_bouts=_LARGEST, max_entrants=100_000)
# Keeps memory flat when the bouts come faster than they can be written.
_UPDATES_AHEAD = 4
_POLL_SECONDS = 0.05
_TIDYING_SECONDS = 0.5


class InProcess(BlockingMethods):
    def __init__(
        self,
        bouts: bool,
        on_progress: Callable[[int], None] | None = None,
        scheduler: str | None = None,
        rules: Path | None = None,
        commentary: Path | None = None,
        pack: Pack | None = None,
    ) -> None:
        content = Content(
            checks_only=not bouts, scheduler=scheduler, rules=rules, commentary=commentary
        )
        with listing_faults():
            self._handlers = Handlers(_LIMITS, content=content, house_packs=(pack,) if pack else ())
        self._on_progress = on_progress

    def _answer(self, call: Call) -> Message | TitleBoutError:
        job = Job(on_progress=self._on_progress, on_compile=say_compiling)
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

    def _updates(self, call: Call) -> Updates:
        job = Job(on_compile=say_compiling)
        ready: Queue[Any] = Queue(_UPDATES_AHEAD)
        worker = Thread(target=self._stream_into, args=(ready, call, job), daemon=True)
        worker.start()
        try:
            while (update := ready.get()) is not None:
                if isinstance(update, Refusal):
                    raise error_of(update) from update
                if isinstance(update, BaseException):
                    raise update
                yield update
        finally:
            job.cancel()
            # Time to end a child process or leave a cluster, but not to finish compiling.
            worker.join(_TIDYING_SECONDS)

    def _stream_into(self, ready: Queue[Any], call: Call, job: Job) -> None:
        """Queues the updates, and then None or the exception that ended them."""

        def hand_over(item: object) -> None:
            while not job.cancelled:
                with suppress(Full):
                    ready.put(item, timeout=_POLL_SECONDS)
                    break

        try:
            with closing(self._handlers.stream(call.method, call.request, job)) as updates:
                for update in updates:
                    hand_over(update)
                    job.advance()
            hand_over(None)
        except BaseException as error:
            hand_over(error)


@contextmanager
def listing_faults() -> Iterator[None]:
    """Reports a refused pack like any faulty file."""
    try:
        yield
    except Refusal as refusal:
        raise FaultyFileError(*map(str, refusal.faults)) from refusal


def error_of(refusal: Refusal) -> TitleBoutError:
    """The error that a server would have sent."""
    return TitleBoutError(
        str(refusal),
        code=Code.Name(code_of(refusal)),
        reason=refusal.reason,
        faults=[Fault(f.field, f.message, f.reason) for f in refusal.faults],
        metadata=refusal.metadata,
    )


def say_compiling() -> None:
    note("compiling the rules for this first run; later runs start at once")
