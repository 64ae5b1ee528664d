from types import SimpleNamespace

import pytest

from tests.engine.bout.ringside import USUAL, pair, simulator, varied_bouts
from titlebout_engine import EDITIONS, EventDetail, RoundOrders, Side
from titlebout_engine.bout.highlights import highlights
from titlebout_engine.bout.results import Event
from titlebout_engine.ring.bout_terms import EventKind, Punch
from titlebout_engine.ring.calls import FoulCall


def event(kind, points=0, punch=None, **outcome):
    told = Event(EventKind[kind], 1, 0, 0, None, (), "", ())
    return told._replace(points=points, punch=punch, outcome=SimpleNamespace(**outcome))


def test_highlights_keep_the_best_blows_and_all_that_matters():
    dull = [
        event("PUNCH", 2, Punch.JAB),
        event("MISS"),
        event("CUT", cut_points=0),
        event("FOUL", call=FoulCall.NO_FOUL),
    ]
    telling = [
        event("TACTIC"),
        *[event("HEAVY_PUNCH", 6)] * 3,
        event("HEAVY_PUNCH", 5),
        event("KNOCKDOWN"),
        event("CUT", cut_points=1),
        event("FOUL", call=FoulCall.WARNING),
    ]
    events = [*dull, *telling, *dull]
    assert [events[place] for place in highlights(events)] == telling


@pytest.mark.parametrize(
    ("cause", "effects"),
    [
        (event("PUNCH", 2, Punch.JAB), [event("CUT", cut_points=1)]),
        (event("PUNCH", 1, Punch.BLOCKED), [event("CUT", cut_points=1)]),
        (event("FOUL", call=FoulCall.WARNING), [event("CUT", cut_points=1)]),
        (event("SLIP"), [event("MISCALL"), event("KNOCKDOWN")]),
    ],
)
def test_an_effect_is_told_with_its_own_cause_and_no_other(cause, effects):
    best = [event("HEAVY_PUNCH", 6)] * 3
    events = [*best, event("PUNCH", 2, Punch.HOOK), cause, *effects]
    assert [events[place] for place in highlights(events)] == [*best, cause, *effects]


def results(bout):
    return [event.commentary for event in bout.events if event.kind is EventKind.RESULT]


@pytest.mark.parametrize("edition", EDITIONS)
def test_highlights_end_with_the_result_whole_or_round_by_round(edition):
    for seed, (ring, asked) in enumerate(varied_bouts(edition, 8)):
        given = {"seed": seed, "event_detail": EventDetail.HIGHLIGHTS}
        whole = ring.bout(*asked, events=True, **given)
        assert results(whole) == [whole.events[-1].commentary] == [whole.sentence]
        parts = [
            results(ring.bout(*asked, events_from_round=number, through_round=number, **given))
            for number in range(1, whole.round + 1)
        ]
        assert parts == [[]] * (whole.round - 1) + [[whole.sentence]]


@pytest.mark.parametrize("detail", EventDetail)
def test_a_retirement_is_told(detail):
    ring = simulator("revised")
    saved = ring.bout(*pair(1), USUAL, seed=1, through_round=1).setup
    orders = [RoundOrders(2, retires=Side.RED)]
    bout = ring.resume(saved, orders=orders, events_from_round=2, event_detail=detail)
    assert [event.commentary for event in bout.events] == results(bout) == [bout.sentence]
    assert "retirement" in bout.sentence
