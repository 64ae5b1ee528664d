"""The plans of `WorldService`."""

from collections.abc import Callable, Iterable

from titlebout._calls.plans import Call, CallPlan
from titlebout._calls.retries import Attempts
from titlebout._errors import TitleBoutError
from titlebout._requests import defaults
from titlebout._requests.fields import filled, listed
from titlebout.v1 import world_service_pb2 as wire
from titlebout.v1.bouts_pb2 import Method
from titlebout.v1.checks_pb2 import Winner
from titlebout.v1.ring_pb2 import Fighter
from titlebout.v1.rosters_pb2 import RosterEntry


class WorldDelivery:
    """Joins the attempts at a run into one stream. Each repeats the updates of the one before."""

    ENDING = "the world"

    def __init__(self, call: Call, attempts: Attempts) -> None:
        self.call = call
        self.attempts = attempts
        self._delivered: list[int] = []
        self._place = 0
        self._finished = False

    def news(self, update: wire.RunWorldResponse) -> wire.RunWorldResponse | None:
        self._place += 1
        mark = hash(update.SerializeToString())
        if self._place <= len(self._delivered):
            if mark != self._delivered[self._place - 1]:
                message = "the world was run again after a failure, and its history differs"
                raise TitleBoutError(message, code="ABORTED")
            return None
        self._delivered.append(mark)
        self._finished = update.HasField("world")
        self.attempts.succeeded()
        return update

    def pause_after(self, error: TitleBoutError) -> float | None:
        """How long to wait before the next attempt; None if all has come. Raises to give up."""
        if self._finished:
            return None
        if (pause := self.attempts.pause_after(error)) is None:
            raise error
        self._place = 0
        return pause


def new_world(
    fighters: int | None = None,
    *,
    seed: int | None = None,
    roster: Iterable[Fighter | RosterEntry] = (),
    managed: str | Iterable[str] = (),
    edition: str | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.World]:
    """Fills the divisions with the roster's cards and invented ones."""
    request = filled(
        wire.NewWorldRequest(),
        fighters=fighters,
        seed=defaults.new_seed() if seed is None else seed,
        roster=[each.fighter if isinstance(each, RosterEntry) else each for each in listed(roster)],
        managed=managed,
        edition=edition,
    )
    reply: wire.NewWorldResponse = yield Call("NewWorld", request, timeout, defaults.PARSE_SECONDS)
    return reply.world


def world_updates(world: wire.World, months: int, *, timeout: float | None = None) -> Call:
    """Advances a world, and gives its bouts as they are fought. The last update has the world."""
    request = filled(wire.RunWorldRequest(), world=world, months=months)
    seconds = (
        max(request.months, 0) * len(request.world.fighters) * defaults.SECONDS_PER_COUNTED_BOUT
    )
    return Call("RunWorld", request, timeout, defaults.COMPILE_SECONDS + seconds)


def run_world(
    world: wire.World,
    months: int,
    *,
    on_bout: Callable[[wire.WorldBout], object] | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.World]:
    """Gives the world after so many months. `on_bout` gets each bout, in order."""
    after = wire.World()

    def receive(update: wire.RunWorldResponse) -> None:
        after.CopyFrom(update.world)
        if on_bout:
            for bout in update.bouts:
                on_bout(bout)

    yield world_updates(world, months, timeout=timeout)._replace(receive=receive)
    return after


def book_bout(
    world: wire.World,
    red: str,
    blue: str,
    *,
    rounds: int | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.World]:
    """Gives the world with a bout in the first month in which both have rested."""
    request = filled(wire.BookBoutRequest(), world=world, red=red, blue=blue, rounds=rounds)
    reply: wire.BookBoutResponse = yield Call("BookBout", request, timeout, defaults.PARSE_SECONDS)
    return reply.world


def enter_result(
    world: wire.World,
    red: str,
    blue: str,
    *,
    method: str | Method.ValueType,
    winner: str | Winner.ValueType | None = None,
    round: int | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.EnterResultResponse]:
    """Counts a bout that was played by hand. The reply has the next `world`, and the `bout`."""
    request = filled(wire.EnterResultRequest(), world=world, red=red, blue=blue)
    filled(request, winner=winner, method=method, round=round)
    call = Call("EnterResult", request, timeout, defaults.PARSE_SECONDS)
    reply: wire.EnterResultResponse = yield call
    return reply


def rank_world(
    world: wire.World, *, timeout: float | None = None
) -> CallPlan[list[wire.RankedFighter]]:
    """Everyone, by division and place, with the cards that fight this month."""
    request = filled(wire.RankWorldRequest(), world=world)
    reply: wire.RankWorldResponse
    reply = yield Call("RankWorld", request, timeout, defaults.PARSE_SECONDS)
    return list(reply.fighters)
