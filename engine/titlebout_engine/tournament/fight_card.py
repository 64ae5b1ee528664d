"""The caller's own pairings."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np

from titlebout_engine.bout.arena import Array
from titlebout_engine.bout.options import MAX_ROUNDS, BoutOptions
from titlebout_engine.bout.tables import era_of
from titlebout_engine.charts.kinds import YEARS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.ring.officials import RefereeQuality, RefereeStoppage, RefereeType
from titlebout_engine.tournament.block import Block, Wave
from titlebout_engine.tournament.formats import PAIRINGS_AT_ONCE, TOP_PLACES, Schedule
from titlebout_engine.tournament.plan import Pairings
from titlebout_engine.validation.terms import Span

_FIELD = "pairings"
_FAULTS_LISTED = 20
# The options that the columns after `rounds` set. The kernel takes one set of them at a time.
_RULES: dict[str, Any] = {
    "year": int,
    "referee": RefereeType,
    "referee_quality": RefereeQuality,
    "referee_stoppage": RefereeStoppage,
}
_ALLOWED = (YEARS, *(Span(0, len(terms)) for terms in _RULES.values() if terms is not int))
# A pairing's rules are one number: its place in an array of this shape, and so 0 for none.
_SHAPE = tuple(cast(int, span.high) + 1 for span in _ALLOWED)


class FightCard(Schedule):
    """Raises `Refusal`."""

    def __init__(
        self, entrants: int, pairings: Pairings | None, bouts_each: int, pack: Pack
    ) -> None:
        self._red, self._blue, self._rounds, *self._own = _valid(entrants, pairings)
        years, *referees = self._own
        # Years that share their tables are fought together.
        eras = np.zeros(_SHAPE[0], np.int16)
        for year in np.unique(years[years > 0]).tolist():
            eras[year] = era_of(pack, year)
        self._rules = np.ravel_multi_index((eras[years], *referees), _SHAPE)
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
        own = self._rounds[pairings], self._rules[pairings]
        return block.wave(0, red, blue, self.bouts_each, *own)

    def options_of(self, number: int, options: BoutOptions) -> BoutOptions:
        """Those of the bout with this number, but for its rounds."""
        pairing = (number - 1) % self.most_bouts // self.bouts_each
        return _with_own(options, [column[pairing] for column in self._own])


def under_rules(options: BoutOptions, rules: int) -> BoutOptions:
    """`rules` is one of a wave's."""
    return _with_own(options, np.unravel_index(rules, _SHAPE))


def _with_own(options: BoutOptions, values: Iterable[Any]) -> BoutOptions:
    pairs = zip(_RULES.items(), values, strict=True)
    own = {name: kind(int(value)) for (name, kind), value in pairs if value}
    return options._replace(**own, draw_referee=options.draw_referee and "referee" not in own)


def _valid(entrants: int, pairings: Pairings | None) -> list[Array]:
    """Checked as arrays, since there may be millions."""
    if pairings is None:
        raise Refusal.of(Reason.MISSING_FIELD, _FIELD, "is missing; the pairings format needs them")
    if not isinstance(pairings, Pairings):
        raise Refusal.of(Reason.UNKNOWN_VALUE, _FIELD, "must be a Pairings, with `red` and `blue`")
    red, blue, *own = map(_numbers, Pairings._fields, pairings)
    if not len(red):
        raise Refusal.of(Reason.MISSING_FIELD, f"{_FIELD}.red", "is empty; give at least one bout")
    columns = [red, blue, *(each if len(each) else np.zeros(len(red), np.int8) for each in own)]
    for name, column in zip(Pairings._fields, columns, strict=True):
        if len(column) != len(red):
            message = f"has {len(column)} items; must have {len(red)}, as `red` has"
            raise Refusal.of(Reason.WRONG_LENGTH, f"{_FIELD}.{name}", message)
    if faults := list(_faults(entrants, *columns)):
        raise Refusal(faults)
    return columns


def _numbers(name: str, column: Any) -> Array:
    try:
        numbers = np.array(column)
    except ValueError:
        numbers = np.array(None)
    if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise Refusal.of(Reason.UNKNOWN_VALUE, f"{_FIELD}.{name}", "must list whole numbers")
    return numbers


def _faults(entrants: int, red: Array, blue: Array, *own: Array) -> Iterator[Fault]:
    spans = (*[Span(0, entrants - 1)] * 2, Span(0, MAX_ROUNDS), *_ALLOWED)
    for name, column, span in zip(Pairings._fields, (red, blue, *own), spans, strict=True):
        is_outside = (column != 0) & ((column < span.low) | (column > span.high))
        for at in np.flatnonzero(is_outside)[:_FAULTS_LISTED]:
            message = f"is {column[at]}; must be {span}"
            yield Fault(Reason.OUT_OF_RANGE, f"{_FIELD}.{name}[{at}]", message)
    for at in np.flatnonzero(red == blue)[:_FAULTS_LISTED]:
        message = f"is {blue[at]}, as `red` is; nobody fights himself"
        yield Fault(Reason.CONFLICTING_FIELDS, f"{_FIELD}.blue[{at}]", message)
