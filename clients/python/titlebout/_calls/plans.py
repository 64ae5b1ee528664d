"""Calls as generators that do no I/O, so that the blocking and asyncio clients share them.

A plan yields each `Call` that it wants made, and gets back the reply or a `TitleBoutError`.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Iterator
from functools import wraps
from typing import (
    Any,
    Generic,
    NamedTuple,
    ParamSpec,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    overload,
)

from google.protobuf.message import Message

from titlebout._errors import TitleBoutError

T = TypeVar("T")
P = ParamSpec("P")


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


CallPlan = Generator[Call, Any, T]
Updates: TypeAlias = Generator[Any, None, None]
AsyncUpdates: TypeAlias = AsyncGenerator[Any, None]


class PlanRunner(Generic[T]):
    """Iterates over a plan's calls. Set `answer` after each; `result` is there at the end."""

    answer: Message | TitleBoutError | None = None
    result: T

    def __init__(self, plan: CallPlan[T]) -> None:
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


class _Blocking(Protocol):
    def _run(self, plan: CallPlan[T]) -> T: ...


class _Async(Protocol):
    async def __aenter__(self) -> Any: ...
    async def _run(self, plan: CallPlan[T]) -> T: ...


class ClientMethod(Generic[P, T]):
    """Makes a plan into a method that blocks or is awaited, as its client does."""

    def __init__(self, plan: Callable[P, CallPlan[T]]) -> None:
        self._plan = plan
        self.__doc__ = plan.__doc__

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _Async, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, T]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return self if client is None else _bound(self._plan, client._run)


class StreamMethod(Generic[P, T]):
    """Makes a streaming call into a method that gives an iterator, or an asynchronous one."""

    def __init__(self, call: Callable[P, Call], yields: type[T]) -> None:
        self._call = call
        self.__doc__ = call.__doc__

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _Async, owner: type) -> Callable[P, AsyncGenerator[T, None]]: ...
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, Generator[T, None, None]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return self if client is None else _bound(self._call, client._updates)


def _bound(describe: Callable[P, T], carry_out: Callable[[T], Any]) -> Callable[P, Any]:
    @wraps(describe)
    def method(*args: P.args, **kwargs: P.kwargs) -> Any:
        return carry_out(describe(*args, **kwargs))

    return method
