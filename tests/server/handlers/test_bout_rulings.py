"""Every chart roll of a bout gives the same ruling when it is put to the referee."""

from collections import defaultdict
from functools import cache

import pytest

from tests.engine.bout.ringside import ROUGH_DECK, cast, charts_in_play
from tests.engine.checks.asking import every_edition, outcome, rulings
from tests.server.bout_calls import bout_request, fight_all
from titlebout.v1 import bouts_pb2
from titlebout.v1.adjudication_pb2 import Check
from titlebout_engine.bout.options import OUR_SWITCHES
from titlebout_server.codec.cards import deck_message, fighter_message

SHORT_BOUTS = 1000
LONGER_BOUTS = 1000
SCOUTED = 4000
BATCH = 40
DECK = deck_message(ROUGH_DECK)
EVERY_OPTION = {
    field.name: True
    for field in bouts_pb2.BoutOptions.DESCRIPTOR.fields
    if field.type == field.TYPE_BOOL and field.name not in OUR_SWITCHES
}
# No event's ruling has a step on these: one gives the time, the others a modifier.
WITHOUT_STEPS = {"clock", "foul_era", "traits"}


card = cache(fighter_message)


def request(edition, number, rounds, events=True):
    """Odd numbers are brawls with every option on, but for those that make an edition realistic."""
    brawls = number % 2
    options = {
        "edition": edition,
        "rounds": rounds,
        "year": 1930 + number % 60,
        "scoring": number % 3,
        "red_corner": number // 2 % 6,
        "red_tactic": number // 2 % 7,
        "blue_tactic": number // 14 % 7,
        "blue_trainer": number // 3 % 6,
        "referee": {"quality": number // 2 % 6, "stoppage": number // 4 % 5},
    }
    red, blue = map(card, cast(edition, number, brawls))
    return bout_request(
        red=red,
        blue=blue,
        options=options | EVERY_OPTION if brawls else options,
        deck=DECK if brawls else None,
        seed=number,
        events=events,
    )


def in_batches(bout_stub, requests):
    for first in range(0, len(requests), BATCH):
        yield from fight_all(bout_stub, requests[first : first + BATCH])


def whole_bouts_of_every_ending(bout_stub, edition):
    """Telling events takes the time, so the rare endings are looked for without them."""
    scouted = [request(edition, number, 12, events=False) for number in range(SCOUTED)]
    by_ending = defaultdict(list)
    for number, result in enumerate(in_batches(bout_stub, scouted)):
        by_ending[result.bout.method, number % 2].append(number)
    return [request(edition, n, 12) for numbers in by_ending.values() for n in numbers[:3]]


def recorded_events(bout_stub, edition):
    requests = [request(edition, number, 1) for number in range(SHORT_BOUTS)]
    requests += whole_bouts_of_every_ending(bout_stub, edition)
    if edition == "realistic":  # Fatigue, and most signs of distress, take some rounds.
        requests += [request(edition, number, 8) for number in range(LONGER_BOUTS)]
    for result in in_batches(bout_stub, requests):
        assert result.bout.finished, result.error
        yield from result.bout.events


@every_edition
@pytest.mark.slow
def test_each_recorded_roll_gives_the_ruling_that_the_bout_used(bout_stub, stub, edition):
    used = {}
    for event in recorded_events(bout_stub, edition):
        if (event.chart and not event.trait) or event.HasField("check"):
            first = used.setdefault(event.check.SerializeToString(), event)
            assert event.ruling == first.ruling

    charts = set()
    for event, ruling in zip(
        used.values(), rulings(stub, map(Check.FromString, used)), strict=True
    ):
        assert ruling.edition == edition
        assert ruling.WhichOneof("kind") == event.ruling.WhichOneof("kind")
        assert outcome(ruling) == outcome(event.ruling), event
        assert not ruling.HasField("seed"), f"{event} left a roll to chance"
        read = {step.chart for step in ruling.steps}
        assert event.chart in read or not event.chart
        charts |= read
    assert charts >= set(charts_in_play(edition)) - WITHOUT_STEPS


@pytest.mark.slow
@every_edition
def test_each_tactic_and_plan_gives_the_ruling_that_the_bout_used(bout_stub, stub, edition):
    results = fight_all(bout_stub, [request(edition, number, 2) for number in range(0, 98, 4)])
    events = [e for result in results for e in result.bout.events if e.tactic]
    assert {event.ruling.WhichOneof("kind") for event in events} == {"tactic", "computer_plan"}
    assert {event.carried_out for event in events} == {True, False}
    for event, ruling in zip(events, rulings(stub, [e.check for e in events]), strict=True):
        assert outcome(ruling) == outcome(event.ruling), event
        assert not ruling.HasField("seed"), f"{event} left a roll to chance"
        assert event.carried_out == ruling.tactic.carried_out
        assert event.tactic == (ruling.computer_plan.tactic or event.check.tactic.tactic)


@every_edition
def test_every_time_is_the_clock_chart_s(bout_stub, stub, edition):
    (result,) = fight_all(bout_stub, [request(edition, 0, 12)])
    times = sorted({(e.clock, e.elapsed_seconds) for e in result.bout.events if e.clock})
    checks = [Check(edition=edition, stoppage_time={"card": clock}) for clock, _ in times]
    ruled = [ruling.stoppage_time.elapsed_seconds for ruling in rulings(stub, checks)]
    assert [seconds for _, seconds in times] == ruled
    assert len(times) >= 48
