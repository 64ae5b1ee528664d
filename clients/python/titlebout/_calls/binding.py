"""Makes a plan into a method of either client."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Generic, ParamSpec, Protocol, Self, TypeVar, overload

from titlebout._calls import adjudication
from titlebout._calls.plans import AsyncUpdates, Call, Plan, Updates
from titlebout.v1.adjudication_pb2 import Check, Ruling

P = ParamSpec("P")
T = TypeVar("T")


class _Blocking(Protocol):
    def _run(self, plan: Plan[T]) -> T: ...


class _Async(Protocol):
    async def __aenter__(self) -> Any: ...
    async def _run(self, plan: Plan[T]) -> T: ...


class Method(Generic[P, T]):
    """Makes a plan into a method that blocks or is awaited, as its client does."""

    def __init__(self, plan: Callable[P, Plan[T]]) -> None:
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


class StreamMethod(Generic[P]):
    """Makes a streaming call into a method that gives an iterator, or an asynchronous one."""

    def __init__(self, call: Callable[P, Call]) -> None:
        self._call = call
        self.__doc__ = call.__doc__

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _Async, owner: type) -> Callable[P, AsyncUpdates]: ...
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, Updates]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return self if client is None else _bound(self._call, client._updates)


def _bound(describe: Callable[P, T], carry_out: Callable[[T], Any]) -> Callable[P, Any]:
    @wraps(describe)
    def method(*args: P.args, **kwargs: P.kwargs) -> Any:
        return carry_out(describe(*args, **kwargs))

    return method


def resolving(build: Callable[P, Check]) -> Method[P, Ruling]:
    @wraps(build)
    def plan(*args: P.args, **kwargs: P.kwargs) -> Plan[Ruling]:
        return (yield from adjudication.resolve(build(*args, **kwargs)))

    return Method(plan)
