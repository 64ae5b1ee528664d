"""The methods of both clients, written once."""

from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import wraps
from typing import Any, Generic, ParamSpec, Protocol, Self, TypeVar, overload

from google.protobuf.message import Message

from titlebout import checks
from titlebout._calls import adjudication
from titlebout._calls import bouts as bout_calls
from titlebout._calls import tournaments as tournament_calls
from titlebout._calls.plans import AsyncUpdates, Call, Plan, Progress, Updates
from titlebout._errors import TitleBoutError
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


def _resolving(build: Callable[P, Check]) -> Method[P, Ruling]:
    @wraps(build)
    def plan(*args: P.args, **kwargs: P.kwargs) -> Plan[Ruling]:
        return (yield from adjudication.resolve(build(*args, **kwargs)))

    return Method(plan)


class Methods:
    """Every call of the API. A subclass supplies `_run` for plans and `_updates` for streams."""

    resolve = Method(adjudication.resolve)
    resolve_batch = Method(adjudication.resolve_batch)
    odds = Method(adjudication.odds)
    look_up = Method(adjudication.look_up)
    editions = Method(adjudication.editions)
    chart = Method(adjudication.chart)

    bout = Method(bout_calls.bout)
    bouts = Method(bout_calls.bouts)
    matchup = Method(bout_calls.matchup)
    fighters = Method(bout_calls.fighters)
    parse_roster = Method(bout_calls.parse_roster)

    tournament = Method(tournament_calls.tournament)
    tournament_updates = StreamMethod(tournament_calls.tournament_updates)
    replay = Method(tournament_calls.replay)

    knockdown = _resolving(checks.knockdown)
    knockout = _resolving(checks.knockout)
    recovery = _resolving(checks.recovery)
    technical_knockout = _resolving(checks.technical_knockout)
    stoppage_time = _resolving(checks.stoppage_time)
    cut = _resolving(checks.cut)
    cut_inspection = _resolving(checks.cut_inspection)
    doctor_call = _resolving(checks.doctor_call)
    doctor = _resolving(checks.doctor)
    corner = _resolving(checks.corner)
    condition = _resolving(checks.condition)
    round_score = _resolving(checks.round_score)
    decision = _resolving(checks.decision)
    control_factors = _resolving(checks.control_factors)
    clinch = _resolving(checks.clinch)
    referee_error = _resolving(checks.referee_error)
    foul = _resolving(checks.foul)
    disqualification = _resolving(checks.disqualification)
    reaction = _resolving(checks.reaction)
    foul_type = _resolving(checks.foul_type)
    head_butt = _resolving(checks.head_butt)
    select_referee = _resolving(checks.select_referee)
    select_doctor = _resolving(checks.select_doctor)


class BlockingMethods(Methods):
    """The methods, blocking until `_answer` has dealt with each of their calls."""

    def _answer(self, call: Call) -> Message | TitleBoutError:
        raise NotImplementedError

    def _updates(self, call: Call) -> Updates:
        raise NotImplementedError

    def _run(self, plan: Plan[T]) -> T:
        progress = Progress(plan)
        for call in progress:
            if call.receive is None:
                progress.answer = self._answer(call)
                continue
            with closing(self._updates(call)) as updates:
                for update in updates:
                    call.receive(update)
        return progress.result
