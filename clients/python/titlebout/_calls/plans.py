"""Calls as generators that do no I/O, so that the blocking and asyncio clients share them.

A plan yields each `Call` that it wants made, and gets back the reply or a `TitleBoutError`.
"""

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from google.protobuf.message import Message

from titlebout._errors import TitleBoutError

if TYPE_CHECKING:
    from collections.abc import AsyncGenerator

    from titlebout.v1.tournament_service_pb2 import RunTournamentResponse

T = TypeVar("T")


class Call(NamedTuple):
    """One RPC, by its method's name. Without a timeout, the client's own applies.

    `allowance` is the seconds that long work adds to the default, if nobody has set a timeout.
    `receive` is given each message of a stream, whose answer is then None.
    """

    method: str
    request: Message
    timeout: float | None = None
    allowance: float = 0
    receive: Callable[[Any], None] | None = None


Plan = Generator[Call, Any, T]
Updates: TypeAlias = "Generator[RunTournamentResponse, None, None]"
AsyncUpdates: TypeAlias = "AsyncGenerator[RunTournamentResponse, None]"


class Progress(Generic[T]):
    """Iterates over a plan's calls. Set `answer` after each; `result` is there at the end."""

    answer: Message | TitleBoutError | None = None
    result: T

    def __init__(self, plan: Plan[T]) -> None:
        self._plan = plan

    def __iter__(self) -> Iterator[Call]:
        try:
            while True:
                if isinstance(self.answer, TitleBoutError):
                    yield self._plan.throw(self.answer)
                else:
                    yield self._plan.send(self.answer)
        except StopIteration as done:
            self.result = done.value
