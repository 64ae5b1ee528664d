"""Validates a request for bouts as a whole, with every fault at once, and resolves its options."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.bout.options import (
    BoutOptions,
    PlayOptions,
    Positive,
    RoundOrders,
    Seed,
    seeded_by_round,
)
from titlebout_engine.charts.pack import Pack
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.ring.bout_terms import Side
from titlebout_engine.ring.fighters import Fighter, Style
from titlebout_engine.validation.hints import RECURS, validated
from titlebout_engine.validation.terms import Span


class BoutRequest(NamedTuple):
    red: Annotated[Fighter, RECURS]
    blue: Annotated[Fighter, RECURS]
    options: Annotated[BoutOptions, RECURS]
    play: PlayOptions


class MatchupRequest(NamedTuple):
    red: Fighter
    blue: Fighter
    options: BoutOptions
    bouts: Positive
    seed: Seed | None
    threads: Positive | None


class OddsRequest(NamedTuple):
    """Besides the saved game."""

    bouts: Positive
    seed: Seed | None
    threads: Positive | None
    side: Side = Side.RED


def valid_bout(request: BoutRequest, pack: Pack) -> BoutRequest:
    try:
        request = validated(request)
    except Refusal as refusal:
        flat = (fault._replace(field=fault.field.removeprefix("play.")) for fault in refusal.faults)
        raise Refusal(flat) from None
    red, blue, options, play = request
    request = BoutRequest(red, blue, options.resolved(pack, (red, blue)), play)
    _refuse(*_style_faults(request, request.options, "options"), *_play_faults(request))
    return request


def consistent(request: BoutRequest) -> BoutRequest:
    """For a request that is put together from valid parts."""
    _refuse(*_play_faults(request))
    return request


def valid_matchup(request: MatchupRequest, pack: Pack) -> MatchupRequest:
    request = validated(request)
    _refuse(*_style_faults(request, request.options, "options"))
    return request._replace(options=request.options.resolved(pack, (request.red, request.blue)))


def _refuse(*faults: Fault) -> None:
    if faults:
        raise Refusal(faults)


def _conflict(field: str, message: str) -> Fault:
    return Fault(Reason.CONFLICTING_FIELDS, field, message)


def _style_faults(
    pair: BoutRequest | MatchupRequest, orders: BoutOptions | RoundOrders, path: str
) -> Iterator[Fault]:
    for side, fighter in (("red", pair.red), ("blue", pair.blue)):
        style = getattr(orders, f"{side}_style")
        if style is not None and fighter.style not in (style, Style.EITHER):
            message = f"is {style.name}, but {side} can only fight as a {fighter.style.word}"
            yield _conflict(f"{path}.{side}_style", message)


def _play_faults(request: BoutRequest) -> Iterator[Fault]:
    play, rounds, seen = request.play, request.options.rounds, set()
    assert rounds is not None
    for index, orders in enumerate(play.orders):
        path = f"orders[{index}]"
        if orders.red_style or orders.blue_style:
            yield from _style_faults(request, orders, path)
        if orders.round > rounds:
            message = f"is {orders.round}; must be {Span(1, rounds)}"
            yield Fault(Reason.OUT_OF_RANGE, f"{path}.round", message)
        if orders.round in seen:
            yield _conflict(f"{path}.round", f"round {orders.round} already has orders")
        if orders.retires and orders.round == 1:
            yield _conflict(f"{path}.retires", "a fighter can retire only before round 2 or later")
        seen.add(orders.round)
    if play.cards is not None and (play.seed is not None or seeded_by_round(play.orders)):
        yield _conflict("cards", "take the place of seeds; give one or the other")
    if play.index is not None and play.seed is None:
        yield Fault(Reason.MISSING_FIELD, "seed", "is missing; an index needs its matchup's seed")
