"""The caller's own pairings."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.formats import PAIRINGS_AT_ONCE, TOP_PLACES, Schedule
from titlebout_engine.tournament.plan import Pairings
from titlebout_engine.validation.terms import Span

_FIELD = "pairings"
_FAULTS_LISTED = 20


class FightCard(Schedule):
    """Raises `Refusal`."""

    def __init__(self, entrants: int, pairings: Pairings | None, bouts_each: int) -> None:
        self._red, self._blue, self._rounds = _valid(entrants, pairings)
        super().__init__(entrants, ["Fight card"], len(self._red), bouts_each)
        fights = np.zeros(entrants, bool)
        fights[self._red] = fights[self._blue] = True
        self._fighting, self._idle = np.flatnonzero(fights), np.flatnonzero(~fights)
        self._idle_kept = min(len(self._idle), max(TOP_PLACES))

    def repeats_in_one_wave(self, places: int) -> int:
        """Such repeats are fought in the order of their numbers, however many share a block."""
        contenders = len(self._fighting) + self._idle_kept
        return min(PAIRINGS_AT_ONCE // len(self._red), places // contenders)

    def contenders(self, keys: Array) -> Array:
        """For each row of seeding keys, those who can take a top place, in no order.

        Entrants without a bout are all level, so only the best seeded of them can.
        """
        best = np.argpartition(keys[:, self._idle], self._idle_kept - 1)[:, : self._idle_kept]
        return np.hstack([np.tile(self._fighting, (len(keys), 1)), self._idle[best]])

    def wave(self, block: Block, pairings: Array) -> Wave:
        red, blue = block.seeds_of(self._red[pairings]), block.seeds_of(self._blue[pairings])
        return block.wave(0, red, blue, self.bouts_each, self._rounds[pairings])


def _valid(entrants: int, pairings: Pairings | None) -> tuple[Array, Array, Array]:
    """Checked as arrays, since there may be millions."""
    if pairings is None:
        raise Refusal.of(Reason.MISSING_FIELD, _FIELD, "is missing; the pairings format needs them")
    if not isinstance(pairings, Pairings):
        raise Refusal.of(Reason.UNKNOWN_VALUE, _FIELD, "must be a Pairings, with `red` and `blue`")
    red, blue, rounds = map(_numbers, Pairings._fields, pairings)
    if not len(red):
        raise Refusal.of(Reason.MISSING_FIELD, f"{_FIELD}.red", "is empty; give at least one bout")
    if not len(rounds):
        rounds = np.zeros(len(red), np.int8)
    for name, column in (("blue", blue), ("rounds", rounds)):
        if len(column) != len(red):
            message = f"has {len(column)} items; must have {len(red)}, as `red` has"
            raise Refusal.of(Reason.WRONG_LENGTH, f"{_FIELD}.{name}", message)
    if faults := list(_faults(entrants, red, blue, rounds)):
        raise Refusal(faults)
    return red, blue, rounds


def _numbers(name: str, column: Any) -> Array:
    try:
        numbers = np.array(column)
    except ValueError:
        numbers = np.array(None)
    if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise Refusal.of(Reason.UNKNOWN_VALUE, f"{_FIELD}.{name}", "must list whole numbers")
    return numbers


def _faults(entrants: int, red: Array, blue: Array, rounds: Array) -> Iterator[Fault]:
    highest = (entrants - 1, entrants - 1, MAX_ROUNDS)
    for name, column, high in zip(Pairings._fields, (red, blue, rounds), highest, strict=True):
        for at in np.flatnonzero((column < 0) | (column > high))[:_FAULTS_LISTED]:
            message = f"is {column[at]}; must be {Span(0, high)}"
            yield Fault(Reason.OUT_OF_RANGE, f"{_FIELD}.{name}[{at}]", message)
    for at in np.flatnonzero(red == blue)[:_FAULTS_LISTED]:
        message = f"is {blue[at]}, as `red` is; nobody fights himself"
        yield Fault(Reason.CONFLICTING_FIELDS, f"{_FIELD}.blue[{at}]", message)
