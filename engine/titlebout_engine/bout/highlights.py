"""Picks the events that a caller wants to see."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from titlebout_engine.bout.results import Event
from titlebout_engine.ring.bout_terms import EventDetail, EventKind, Punch
from titlebout_engine.ring.calls import FoulCall, InspectionAction

_MOST_BLOWS = 3
_TRIES = {EventKind.CONTROL, EventKind.NO_CONTROL}
_ALWAYS = {
    EventKind.REFEREE_DRAWN,
    EventKind.DOCTOR_DRAWN,
    EventKind.TACTIC,
    EventKind.KNOCKDOWN,
    EventKind.COUNT,
    EventKind.MISCALL,
    EventKind.TECHNICAL_KNOCKOUT,
    EventKind.DOCTOR,
    EventKind.FOUL_TYPE,
    EventKind.HEAD_BUTT_RULING,
    EventKind.FATIGUE,
}
# The checks that matter with some outcomes only.
_SOMETIMES: dict[EventKind, Callable[[Any], Any]] = {
    EventKind.KNOCKOUT_CHECK: lambda outcome: outcome.knocked_out,
    EventKind.CUT: lambda outcome: outcome.cut_points,
    EventKind.CUT_INSPECTION: lambda outcome: outcome.action is not InspectionAction.CONTINUE,
    EventKind.FOUL: lambda outcome: outcome.call is not FoulCall.NO_FOUL,
    EventKind.DISQUALIFICATION_CHECK: lambda outcome: outcome.disqualified,
    EventKind.REACTION: any,
    EventKind.CONDITION: any,
    EventKind.RECOVERY: lambda outcome: outcome.carry_over,
}
_CAUSED_BY_A_BLOW = {EventKind.KNOCKDOWN, EventKind.TECHNICAL_KNOCKOUT}


def in_detail(events: list[Event], detail: EventDetail | None) -> list[Event]:
    if detail is EventDetail.ACTION:
        return [event for event in events if event.kind not in _TRIES]
    if detail is EventDetail.HIGHLIGHTS:
        rounds = groupby(events, lambda event: event.round)
        return [event for _, group in rounds for event in _highlights(list(group))]
    return events


def _highlights(events: list[Event]) -> list[Event]:
    """All that changes the course of the bout in one round, and the best blows, in their order."""
    told = {at for at, event in enumerate(events) if _matters(event)}
    blows = [at for at, event in enumerate(events) if _is_blow(event)]
    # Of equal blows, take every third, so that not all come from the first minute.
    best = sorted(blows, key=lambda at: (-events[at].points, blows.index(at) % _MOST_BLOWS))
    told.update(best[:_MOST_BLOWS])
    for at in list(told):
        if events[at].kind in _CAUSED_BY_A_BLOW:
            told.update([blow for blow in blows if blow < at][-1:])
    return [events[at] for at in sorted(told)]


def _is_blow(event: Event) -> bool:
    return event.punch not in (None, Punch.BLOCKED) or event.kind is EventKind.HEAVY_PUNCH


def _matters(event: Event) -> bool:
    kind = event.kind
    return kind in _ALWAYS or (kind in _SOMETIMES and bool(_SOMETIMES[kind](event.outcome)))
