"""Kernel: turning cards, and recording events."""

import numpy as np

from titlebout_engine.bout.kernel.records import (
    MAX_EVENTS,
    PICKS_AT_ONCE,
    SWAPS_AT_ONCE,
    AnyRecord,
    BoutRecord,
    SeedBits,
)
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.ring import generator
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.deck import DECK_SIZE

NOBODY = 0
_PAST_THE_BELL = 2
_GAMMA = np.uint64(generator.GAMMA)
_mix = hot_step(generator.mix)


class CardsRanOut(Exception):
    """A bout at a real table needs a card that it was not given."""


@hot_step
def output(seed: SeedBits, index: int) -> AnyRecord:
    """`generator.output`, in unsigned 64-bit arithmetic."""
    return _mix(seed + np.uint64(index + 1) * _GAMMA)


@hot_step
def _below(bound: int, seed: SeedBits, index: int) -> AnyRecord:
    return np.uint64((np.int64(output(seed, index) >> 32) * bound) >> 32)


@hot_step
def _swap_for(seed: SeedBits, position: int) -> int:
    return at(at(position) + _below(DECK_SIZE - position, seed, position))


@hot_step
def _pick(seed: SeedBits, earlier: int) -> int:
    """The place in the deck of a card that uses no time. Its outputs follow the shuffle's."""
    return at(_below(DECK_SIZE, seed, DECK_SIZE + earlier))


@hot_step
def _deal(bout: BoutRecord, position: int, swap: int) -> None:
    """One step of the Fisher-Yates shuffle."""
    bout.pile[at(position)] = bout.deck[bout.order[at(swap)]]
    bout.order[at(swap)] = bout.order[at(position)]


@hot_step
def _deal_up_to(bout: BoutRecord, count: int) -> None:
    while bout.dealt < count:
        _deal(bout, bout.dealt, _swap_for(bout.round_seed, bout.dealt))
        bout.dealt += 1


@step
def shuffle(bout: BoutRecord) -> None:
    """Deal the cards that a round usually needs. Later ones are dealt when they are turned."""
    seed, count = bout.round_seed, bout.bell + _PAST_THE_BELL
    for position in range(DECK_SIZE):
        bout.order[position] = position
    # In loops of their own, the swaps and the picks are worked out on vectors.
    for position in range(SWAPS_AT_ONCE):
        bout.swaps[position] = _swap_for(seed, position)
    for earlier in range(PICKS_AT_ONCE):
        bout.picks[earlier] = _pick(seed, earlier)
    bout.dealt = min(count, SWAPS_AT_ONCE)
    for position in range(bout.dealt):
        _deal(bout, position, bout.swaps[position])
    _deal_up_to(bout, count)
    bout.ready = 0 if bout.recording | bout.at_table else count


@step
def _take_and_record(
    bout: BoutRecord, index: int, purpose: int, side: int, chart: int, timed: bool
) -> int:
    """The slow part of turning a card: take it from the table instead, and record it."""
    if bout.cards_used < bout.table_cards:
        index = wide(bout.table[bout.cards_used]) - 1
        bout.cards_used += 1
    elif bout.deals_on:
        bout.at_table = False
    elif bout.at_table:
        bout.wanted_for, bout.wanted_by = purpose, side
        bout.wanted_chart, bout.wanted_on_clock = chart, timed
        raise CardsRanOut
    if bout.recording:
        turned = bout.pending[bout.turned]
        turned.number, turned.purpose, turned.chart, turned.face = index + 1, purpose, chart, 0
        bout.turned += 1
    return index


@step
def _turn_slowly(bout: BoutRecord, purpose: int, side: int, chart: int) -> None:
    _deal_up_to(bout, bout.clock + 1)
    dealt = wide(bout.pile[bout.clock].number) - 1
    taken = _take_and_record(bout, dealt, purpose, side, chart, True)
    bout.pile[bout.clock] = bout.deck[taken]
    if taken != dealt and bout.deals_on:
        # The two change places, so that the rest of the round is dealt without the table's card.
        for position in range(bout.clock + 1, bout.dealt):
            if bout.pile[position].number == taken + 1:
                bout.pile[position] = bout.deck[dealt]
        for position in range(bout.dealt, DECK_SIZE):
            if bout.order[position] == taken:
                bout.order[position] = dealt


@hot_step
def turn(bout: BoutRecord, purpose: EventKind, side: int, chart: int = 0) -> AnyRecord:
    """The next card of the round, which uses time."""
    position = bout.clock
    if position >= bout.ready:
        _turn_slowly(bout, purpose.value, side, chart)
    bout.clock = position + 1
    return bout.pile[at(position)]


@hot_step
def any_card(bout: BoutRecord, purpose: EventKind, side: int, chart: int = 0) -> AnyRecord:
    """Any card of the deck, which uses no time."""
    if bout.in_round and bout.random_cards < PICKS_AT_ONCE:
        index = at(bout.picks[at(bout.random_cards)])
    else:
        index = _pick(bout.round_seed, bout.random_cards)
    bout.random_cards += 1
    if bout.recording | bout.at_table:
        index = at(_take_and_record(bout, wide(index), purpose.value, side, chart, False))
    return bout.deck[index]


@step
def note(bout: BoutRecord, kind: EventKind, side: int) -> AnyRecord:
    """Record an event, with the cards turned since the last. Call it only while recording."""
    place = min(bout.event_count, MAX_EVENTS - 1)
    bout.events[place] = bout.blank_event
    event = bout.events[place]
    bout.event_count += 1
    event.kind, event.side = kind.value, side
    event.round_number, event.clock = bout.round_number, bout.clock
    event.outcome = -1
    for index in range(bout.turned):
        event.cards[index] = bout.pending[index]
    bout.turned = 0
    return event


@hot_step
def tell(bout: BoutRecord, kind: EventKind, side: int, detail: int = 0, points: int = 0) -> None:
    if bout.recording:
        event = note(bout, kind, side)
        event.detail, event.points = detail, points


@hot_step
def last_event(bout: BoutRecord) -> AnyRecord:
    return bout.events[bout.event_count - 1]
