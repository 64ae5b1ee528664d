"""The plans of `FighterService`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from titlebout._calls.bouts import all_pages
from titlebout._calls.plans import Call, CallPlan
from titlebout._calls.splitting import in_pieces
from titlebout._errors import TitleBoutError
from titlebout._requests import defaults
from titlebout._requests.fields import filled, listed, misfit
from titlebout.v1 import fighter_service_pb2 as wire
from titlebout.v1.ring_pb2 import Division, Fighter, Style
from titlebout.v1.rosters_pb2 import RosterEntry

_Cards = Fighter | RosterEntry | Iterable[Fighter | RosterEntry]
_CARDS_A_CALL = 1_000


def generate(
    count: int,
    *,
    seed: int | None = None,
    overall: int | Iterable[int] | None = None,
    style: str | Style.ValueType | None = None,
    division: str | Division.ValueType | None = None,
    stoppage_share: float | None = None,
    fixed: Mapping[str, int] | None = None,
    edition: str | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.GenerateFightersResponse]:
    """Invents cards. Each takes one of `overall` at random, and has the `fixed` ratings."""
    if not isinstance(fixed, Mapping | None):
        raise misfit("fixed", "a dict of ratings", fixed)
    request = filled(
        wire.GenerateFightersRequest(),
        count=count,
        seed=defaults.new_seed() if seed is None else seed,
        overall=overall,
        style=style,
        division=division,
        stoppage_share=stoppage_share,
        fixed=list((fixed or {}).items()),
        edition=edition,
    )
    reply: wire.GenerateFightersResponse = yield from all_pages(
        Call("GenerateFighters", request, timeout)
    )
    return reply


def rate(
    fighters: _Cards,
    *,
    edition: str | None = None,
    margin: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.RateFightersResponse]:
    """Measures the strength of any number of cards, in order."""
    request = filled(
        wire.RateFightersRequest(), edition=edition, margin=margin, seed=seed, threads=threads
    )
    call = Call("RateFighters", request, timeout, defaults.COMPILE_SECONDS)
    reply = wire.RateFightersResponse()
    yield from _merge_into(reply, call, fighters, defaults.SECONDS_PER_RATED_CARD)
    return reply


def age(
    fighters: _Cards,
    age: int | None = None,
    *,
    stage: str | wire.CareerStage.ValueType | None = None,
    edition: str | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.AgeFightersResponse]:
    """Gives the cards that fight at an age in years, or else at a stage of a career."""
    request = filled(wire.AgeFightersRequest(), age=age, stage=stage, edition=edition)
    reply = wire.AgeFightersResponse()
    yield from _merge_into(reply, Call("AgeFighters", request, timeout), fighters)
    return reply


def _merge_into(reply: Any, call: Call, fighters: _Cards, seconds: float = 0) -> CallPlan[None]:
    """Makes the call for as many cards at a time as the server takes."""
    given = [each.fighter if isinstance(each, RosterEntry) else each for each in listed(fighters)]
    cards = filled(wire.AgeFightersRequest(), fighters=given).fighters

    def request(piece: slice) -> Any:
        message: Any = type(call.request)()
        message.CopyFrom(call.request)
        message.fighters.extend(cards[piece])
        return message

    def send(piece: slice) -> CallPlan[None]:
        allowance = call.allowance + seconds * (piece.stop - piece.start)
        try:
            reply.MergeFrom((yield call._replace(request=request(piece), allowance=allowance)))
        except TitleBoutError as error:
            raise _renumbered(error, piece.start) from None

    yield from in_pieces(len(cards), _CARDS_A_CALL, lambda piece: request(piece).ByteSize(), send)


def _renumbered(error: TitleBoutError, first: int) -> TitleBoutError:
    """The server counts the cards of one piece, and the caller counts them all."""

    def moved(text: str) -> str:
        return re.sub(r"(?<=fighters\[)\d+", lambda found: str(int(found[0]) + first), text)

    error.args = (moved(str(error)),)
    error.faults = tuple(fault._replace(field=moved(fault.field)) for fault in error.faults)
    return error
