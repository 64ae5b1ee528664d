"""Picks the events that tell a round in a few lines."""

from collections.abc import Sequence

from titlebout.v1 import bouts_pb2 as wire
from titlebout.v1 import checks_pb2 as checks

_MOST_BLOWS = 3
_ALWAYS = {
    wire.EVENT_KIND_REFEREE_DRAWN,
    wire.EVENT_KIND_DOCTOR_DRAWN,
    wire.EVENT_KIND_KNOCKDOWN,
    wire.EVENT_KIND_COUNT,
    wire.EVENT_KIND_MISCALL,
    wire.EVENT_KIND_TECHNICAL_KNOCKOUT,
    wire.EVENT_KIND_DOCTOR,
    wire.EVENT_KIND_HEAD_BUTT_RULING,
    wire.EVENT_KIND_FATIGUE,
}


def highlights(events: Sequence[wire.Event]) -> list[wire.Event]:
    """All that changes the course of the bout, and the best blows, in their order."""
    told = {at for at, event in enumerate(events) if _matters(event)}
    blows = [at for at, event in enumerate(events) if _is_blow(event)]
    # Of equal blows, take every third, so that not all come from the first minute.
    best = sorted(blows, key=lambda at: (-events[at].points, blows.index(at) % _MOST_BLOWS))
    told.update(best[:_MOST_BLOWS])
    for at in list(told):
        if events[at].kind in (wire.EVENT_KIND_KNOCKDOWN, wire.EVENT_KIND_TECHNICAL_KNOCKOUT):
            told.update([blow for blow in blows if blow < at][-1:])
    return [events[at] for at in sorted(told)]


def _is_blow(event: wire.Event) -> bool:
    is_clean = event.kind == wire.EVENT_KIND_PUNCH and event.punch != wire.PUNCH_BLOCKED
    return is_clean or event.kind == wire.EVENT_KIND_HEAVY_PUNCH


def _matters(event: wire.Event) -> bool:
    ruling = event.ruling
    return bool(
        event.kind in _ALWAYS
        or ruling.knockout.knocked_out
        or ruling.cut.cut_points
        or ruling.cut_inspection.action > checks.INSPECTION_ACTION_CONTINUE
        or ruling.foul.call > checks.FOUL_CALL_NO_FOUL
        or ruling.foul_type.kind
        or ruling.disqualification.disqualified
        or ruling.reaction.ListFields()
        or ruling.condition.ListFields()
        or ruling.recovery.carry_over
    )
