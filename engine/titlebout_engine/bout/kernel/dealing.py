"""Kernel: turning cards, reading charts with them, and recording events."""

import numpy as np

from titlebout_engine.bout.kernel.intrinsics import at, rarely, wide
from titlebout_engine.bout.kernel.jit import hot_step, step
from titlebout_engine.bout.kernel.records import (
    MAX_EVENTS,
    BoutRecord,
    EventRecord,
    Record,
    Seed,
)
from titlebout_engine.ring import generator
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.deck import DECK_SIZE

NOBODY = 0
# Enough for a usual round, and a multiple of a vector's length. Later cards are dealt singly.
_DEALT_AT_ONCE = 56
_PAST_THE_BELL = 2
_GAMMA = np.uint64(generator.GAMMA)
_mix = hot_step(generator.mix)


class CardsRanOut(Exception):
    """A bout at a real table needs a card that it was not given."""


@hot_step
def output(seed: Seed, index: int) -> Record:
    """`generator.output`, in unsigned 64-bit arithmetic."""
    return _mix(seed + np.uint64(index + 1) * _GAMMA)


@hot_step
def _below(bound: int, seed: Seed, index: int) -> Record:
    return np.uint64((np.int64(output(seed, index) >> 32) * bound) >> 32)


@hot_step
def _swap_for(seed: Seed, position: int) -> int:
    """Where the Fisher-Yates shuffle swaps this position to."""
    return at(position) + at(_below(DECK_SIZE - position, seed, position))


@hot_step
def _deal(bout: BoutRecord, position: int, swap: int) -> None:
    bout.pile[at(position)] = bout.deck[bout.order[at(swap)]]
    bout.order[at(swap)] = bout.order[at(position)]


@step
def shuffle(bout: BoutRecord) -> None:
    """Deal the cards that a round usually needs. The first and last loops work on vectors."""
    seed, count = bout.round_seed, min(bout.bell + _PAST_THE_BELL, _DEALT_AT_ONCE)
    for position in range(_DEALT_AT_ONCE):
        bout.swaps[position] = _swap_for(seed, position)
    for position in range(DECK_SIZE):
        bout.order[position] = position
    for position in range(count):
        _deal(bout, position, bout.swaps[position])
    for position in range(_DEALT_AT_ONCE):
        bout.controls[position] = bout.pile[position].control
    bout.dealt = count
    bout.ready = 0 if bout.recording | bout.at_table else count


@step
def _attend(bout: BoutRecord, index: int, purpose: int, side: int, chart: int, timed: bool) -> int:
    """The slow part of turning a card: take it from the table instead, and record it."""
    if bout.at_table:
        if bout.cards_used == bout.table_cards:
            bout.wanted_for, bout.wanted_by = purpose, side
            bout.wanted_chart, bout.wanted_on_clock = chart, timed
            raise CardsRanOut
        index = wide(bout.table[bout.cards_used]) - 1
        bout.cards_used += 1
    if rarely(bout.recording):
        turned = bout.pending[bout.turned]
        turned.number, turned.purpose, turned.chart, turned.face = index + 1, purpose, chart, 0
        bout.turned += 1
    return index


@step
def _turn_slowly(bout: BoutRecord, purpose: int, side: int, chart: int) -> None:
    while bout.dealt <= bout.clock:
        _deal(bout, bout.dealt, _swap_for(bout.round_seed, bout.dealt))
        bout.dealt += 1
    index = _attend(bout, wide(bout.pile[bout.clock].number) - 1, purpose, side, chart, True)
    bout.pile[bout.clock] = bout.deck[index]


@hot_step
def turn(bout: BoutRecord, purpose: EventKind, side: int, chart: int = 0) -> Record:
    """The next card of the round, which uses time."""
    position = bout.clock
    if rarely(position >= bout.ready):
        _turn_slowly(bout, purpose.value, side, chart)
    bout.clock = position + 1
    return bout.pile[at(position)]


@hot_step
def draw_ahead(bout: BoutRecord, count: int) -> None:
    """Pick the card that `any_card` gives after `count` others, so that nothing waits for it."""
    bout.random_cards = count
    bout.next_random = _below(DECK_SIZE, bout.round_seed, DECK_SIZE + count)


@hot_step
def any_card(bout: BoutRecord, purpose: EventKind, side: int, chart: int = 0) -> Record:
    """Any card of the deck, which uses no time. Its outputs follow those of the shuffle."""
    index = at(bout.next_random)
    draw_ahead(bout, bout.random_cards + 1)
    if rarely(bout.recording | bout.at_table):
        index = at(_attend(bout, wide(index), purpose.value, side, chart, False))
    return bout.deck[index]


@step
def note(bout: BoutRecord, kind: EventKind, side: int) -> Record:
    """Record an event, with the cards turned since the last. Call it only while recording."""
    event = bout.events[min(bout.event_count, MAX_EVENTS - 1)]
    bout.event_count += 1
    event.kind, event.side, event.round_number, event.clock = (
        kind.value,
        side,
        bout.round_number,
        bout.clock,
    )
    event.turned, event.outcome = bout.turned, -1
    for index in range(bout.turned):
        event.cards[index] = bout.pending[index]
    bout.turned = 0
    return event


@hot_step
def tell(bout: BoutRecord, kind: EventKind, side: int, detail: int = 0, points: int = 0) -> None:
    if rarely(bout.recording):
        event = note(bout, kind, side)
        event.detail, event.points = detail, points


@hot_step
def last_event(bout: BoutRecord) -> Record:
    return bout.events[bout.event_count - 1]


@step
def give_inputs(event: EventRecord, a: int, b: int, c: int, d: int, e: int, f: int) -> None:
    inputs = event.inputs
    inputs[0], inputs[1], inputs[2], inputs[3], inputs[4], inputs[5] = a, b, c, d, e, f


@hot_step
def _root(bout: BoutRecord, kind: EventKind, a: int, b: int, c: int, d: int, e: int) -> int:
    table = bout.rules.tables[kind.value]
    last, stride = table.last, table.stride
    root = (
        table.start
        + min(a, wide(last[0])) * wide(stride[0])
        + min(b, wide(last[1])) * wide(stride[1])
    )
    root += min(c, wide(last[2])) * wide(stride[2]) + min(d, wide(last[3])) * wide(stride[3])
    return wide(bout.rules.roots[at(root + min(e, wide(last[4])) * wide(stride[4]))])


@hot_step
def _roll(bout: BoutRecord, kind: EventKind, side: int, node: int) -> int:
    """Turn cards until the node is an outcome."""
    rules, is_first = bout.rules, True
    while node < 0:
        chart = wide(rules.branches[at(-node)])
        if kind != EventKind.CLINCH and bout.in_round:
            card = turn(bout, kind, side, chart)
            if is_first:
                bout.cut_number, is_first = card.cut, False
        else:
            card = any_card(bout, kind, side, chart)
        d20 = card.ko if kind == EventKind.KNOCKOUT_CHECK else card.kd
        face = wide(card.rn if node % 2 else d20)
        if rarely(bout.recording):
            bout.pending[bout.turned - 1].face = face
        node = wide(rules.branches[at(face - node)])
    return node


def _ask(
    bout: BoutRecord,
    kind: EventKind,
    side: int,
    a: int = 0,
    b: int = 0,
    c: int = 0,
    d: int = 0,
    e: int = 0,
) -> int:
    """Make the table check behind an event, with the inputs that `questions` lists for it."""
    outcome = _roll(bout, kind, side, _root(bout, kind, a, b, c, d, e))
    if rarely(bout.recording):
        event = note(bout, kind, side)
        event.outcome = outcome
        give_inputs(event, a, b, c, d, e, 0)
    return at(outcome)


ask = step(_ask)
# Inlined, for the checks that most rounds make. Inlining them all only takes longer to compile.
ask_often = hot_step(_ask)
