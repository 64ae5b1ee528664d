"""Kernel: making a table check, by following its tabulated rulings card by card."""

from typing import Any

from titlebout_engine import checks
from titlebout_engine.bout.kernel.dealing import any_card, note, turn
from titlebout_engine.bout.kernel.records import CHECK_INPUTS, AnyRecord, BoutRecord, InputNumbers
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.bout.kernel.tabulated_checks import EVENT_KINDS
from titlebout_engine.ring.bout_terms import EventKind

# Most rounds make these checks. Not inlined, they make a bout 11% slower.
_INLINED = {checks.Knockdown, checks.Clinch, checks.Cut, checks.CutInspection, checks.Corner}
_INLINED |= {checks.ComputerPlan, checks.Tactic}


def ask(bout: BoutRecord, side: int, check: Any) -> AnyRecord:
    """The outcome of a check, such as `Clinch(referee=...)`. Numba needs every input named."""
    check_type = type(check)
    found = rule_for(check_type)(bout, EVENT_KINDS[check_type], side, inputs_of(check))
    return bout.rules[check_type.__name__][found]


def rule_for(check_type: type) -> Any:
    return _rule if check_type in _INLINED else _rule_seldom


def inputs_of(check: Any) -> InputNumbers:
    """The fields of any check as one type, so that what takes them is compiled only once."""
    numbers: Any = [wide(value or 0) for value in check] + [0] * (CHECK_INPUTS - len(check))
    return tuple(numbers)


@hot_step
def _rule(bout: BoutRecord, kind: EventKind, side: int, inputs: InputNumbers) -> int:
    table = bout.rules.tables[kind.value]
    root = wide(table.start)
    for axis, value in enumerate(inputs):
        root += min(value, wide(table.last[axis])) * wide(table.stride[axis])
    outcome = _roll(bout, kind, side, wide(bout.rules.roots[at(root)]))
    if bout.recording:
        note_check(bout, kind, side, inputs, outcome)
    return at(outcome)


@step
def _rule_seldom(bout: BoutRecord, kind: EventKind, side: int, inputs: InputNumbers) -> int:
    return _rule(bout, kind, side, inputs)


@step
def note_check(
    bout: BoutRecord, kind: EventKind, side: int, inputs: InputNumbers, outcome: int
) -> AnyRecord:
    event = note(bout, kind, side)
    event.outcome = outcome
    for index, value in enumerate(inputs):
        event.inputs[index] = value
    return event


@hot_step
def _roll(bout: BoutRecord, kind: EventKind, side: int, node: int) -> int:
    """Turn cards until the node is an outcome."""
    rules, is_first = bout.rules, True
    while node < 0:
        chart = wide(rules.branches[at(-node)])
        if kind != EventKind.CLINCH and kind != EventKind.DISTRESS and bout.in_round:
            card = turn(bout, kind, side, chart)
            if is_first:
                bout.cut_number, is_first = card.cut, False
        else:
            card = any_card(bout, kind, side, chart)
        d20 = card.ko if kind == EventKind.KNOCKOUT_CHECK else card.kd
        face = wide(card.rn if node % 2 else d20)
        # Where this is inlined the kind is known, so most checks do without the test.
        if (kind == EventKind.HEAVY_PUNCH or kind.value >= EventKind.INJURY.value) and bout.column:
            face, bout.column = wide(bout.columns[card.number, at(bout.column)]), 0
        if bout.recording:
            bout.pending[bout.turned - 1].face = face
        node = wide(rules.branches[at(face - node)])
    return node
