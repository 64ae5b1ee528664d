"""Picks the events that a caller wants to see."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from titlebout_engine.bout.events import EventLog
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
    EventKind.BELL,
    EventKind.FATIGUE,
    EventKind.TRAIT,
    EventKind.EXTRA_POINTS,
    EventKind.RESULT,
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
    EventKind.DISTRESS: any,
    EventKind.RETIREMENT_CHECK: any,
    EventKind.FORM: lambda outcome: any(outcome.modifier),
    EventKind.INJURY: lambda outcome: outcome.kind,
    EventKind.SPECIAL_ACTION: lambda outcome: outcome.kind,
}
# Each of the effects is told with the last of the causes before it, or another would seem to be it.
_EFFECTS = {EventKind.KNOCKDOWN, EventKind.TECHNICAL_KNOCKOUT, EventKind.DISTRESS, EventKind.CUT}
_CAUSES = {
    EventKind.PUNCH,
    EventKind.HEAVY_PUNCH,
    EventKind.SLIP,
    EventKind.FOUL,
    EventKind.EXTRA_POINTS,
}


def in_detail(log: EventLog, detail: EventDetail | None) -> EventLog:
    if detail in (None, EventDetail.ALL):
        return log
    events = [what.event for what in log.whats]
    if detail is EventDetail.ACTION:
        return log.at([at for at, event in enumerate(events) if event.kind not in _TRIES])
    told: list[int] = []
    for number, group in groupby(range(len(events)), lambda at: log.whens[at].round):
        places = list(group)
        told += (places[at] for at in highlights([events[at] for at in places], number == 1))
    return log.at(told)


def highlights(events: list[Event], is_first: bool = False) -> list[int]:
    """The places in one round of all that changes the course of the bout, and of the best blows."""
    told = {at for at, event in enumerate(events) if _matters(event)}
    if is_first:
        # The opening bell introduces the fighters.
        told.update(at for at, event in enumerate(events) if event.kind is EventKind.ROUND_START)
    blows = [at for at, event in enumerate(events) if _is_blow(event)]
    # Of equal blows, take every third, so that not all come from the first minute.
    best = sorted(blows, key=lambda at: (-events[at].points, blows.index(at) % _MOST_BLOWS))
    told.update(best[:_MOST_BLOWS])
    for at in list(told):
        if events[at].kind in _EFFECTS:
            told.update([before for before in range(at) if events[before].kind in _CAUSES][-1:])
    return sorted(told)


def _is_blow(event: Event) -> bool:
    return event.punch not in (None, Punch.BLOCKED) or event.kind is EventKind.HEAVY_PUNCH


def _matters(event: Event) -> bool:
    kind = event.kind
    return kind in _ALWAYS or (kind in _SOMETIMES and bool(_SOMETIMES[kind](event.outcome)))
