"""Turns the kernel's event records into events."""

from functools import lru_cache
from struct import iter_unpack
from typing import Any

import numpy as np

from titlebout_engine import checks
from titlebout_engine.bout.arena import Arena, Rules
from titlebout_engine.bout.commentary import Commentator, template
from titlebout_engine.bout.kernel.records import EVENT, Record, record
from titlebout_engine.bout.results import Event
from titlebout_engine.bout.tables import CHART_IDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import treated
from titlebout_engine.checks.ruling import checked
from titlebout_engine.checks.scoring import RoundScoreOutcome
from titlebout_engine.checks.stoppages import TechnicalKnockoutOutcome
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.bout_terms import EventKind, Punch, ScoringSystem, Side
from titlebout_engine.ring.calls import RefereeError, Winner
from titlebout_engine.ring.cards import Card, JudgeLean
from titlebout_engine.ring.deck import RingPosition

# The number on a card that is read, where no chart says which.
_READS: dict[int, str] = {
    EventKind.INITIATIVE: "control",
    EventKind.CONTROL: "control",
    EventKind.ACTION: "action",
    EventKind.COUNTER: "rn",
    EventKind.PUNCH: "result",
    EventKind.COUNT: "count",
}
# The field that an event's `detail` fills, and its type.
_DETAILS: dict[EventKind, tuple[str, Any]] = {
    EventKind.PUNCH: ("punch", Punch),
    EventKind.COUNT: ("count", int),
    EventKind.MOVEMENT: ("position", RingPosition),
    EventKind.KILLER_INSTINCT: ("duration", int),
    EventKind.SCORE: ("judge", int),
    EventKind.MISCALL: ("mistake", RefereeError),
}
_WHAT = record(**{name: EVENT[name] for name in (EVENT.names or ())[3:]})
_PARTS = np.dtype(f"V4, V{EVENT['cards'].itemsize}, V{_WHAT.itemsize}")
_POINTS, _CHECK_CARDS = map(Event._fields.index, ("points", "check_cards"))
_RECOVERY = EventKind.RECOVERY
_new: Any = tuple.__new__


@lru_cache(maxsize=4096)
def elapsed_seconds(pack: Pack, clock: int) -> int:
    return checks.StoppageTime(clock).rule(Table(pack)).elapsed_seconds if clock else 0


def side_of(number: int) -> Side | None:
    return Side(number) if number else None


def read_events(arena: Arena, from_round: int, commentator: Commentator) -> list[Event]:
    """When a thing happened, on which cards, and what it was, each recur, and are read once."""
    records = arena.bout["events"][: arena.bout["event_count"]]
    # What comes before the first round belongs with it, and the result is always told.
    first = records["round_number"].searchsorted(from_round) if from_round > 1 else 0
    if arena.bout["method"]:
        first = min(first, len(records) - 1)
    rules, scoring, names, events = arena.rules, commentator.scoring, commentator.names, []
    for when, turned, what in records[first:].view(_PARTS).tolist():
        number, seconds, clock = _when(rules, when)
        cards, rolls, check_cards = _turned(rules, turned)
        kind, side, chart, line, before, leans, after = _what(rules, scoring, what)
        line = line.format(*names, number)
        fields = kind, number, seconds, clock, side, cards, chart, rolls, line
        events.append(_new(Event, (*fields, *before, leans or check_cards, *after)))
        if kind is _RECOVERY:
            events[-1] = events[-1]._replace(check=_recovery(events))
    return events


@lru_cache(maxsize=4096)
def _when(rules: Rules, part: bytes) -> tuple[int, int, int]:
    number, clock = np.frombuffer(part, np.int16).tolist()
    return number, elapsed_seconds(rules.pack, clock), clock


@lru_cache(maxsize=16_384)
def _turned(rules: Rules, part: bytes) -> tuple[tuple[Any, ...], ...]:
    """The cards' numbers, what was read from them, and the cards as a check takes them."""
    numbers, rolls, check_cards = [], [], []
    for number, purpose, chart, face in iter_unpack("4B", part):
        if not number:
            break
        numbers.append(number)
        if chart:
            shown: dict[str, Any] = {rules.pack.charts[CHART_IDS[chart]].key: face}
            check_cards.append(Card(**shown))
        if roll := face or getattr(rules.deck[number - 1], _READS.get(purpose, ""), None):
            rolls.append(roll)
    return tuple(numbers), tuple(rolls), tuple(check_cards)


@lru_cache(maxsize=16_384)
def _what(rules: Rules, scoring: ScoringSystem, part: bytes) -> tuple[Any, ...]:
    record = dict(zip(_WHAT.names or (), np.frombuffer(part, _WHAT).item(), strict=True))
    kind, side = EventKind(record["kind"]), side_of(record["side"])
    fields: dict[str, Any] = {"chart": "", "cards": (), "rolls": ()}
    if kind in _DETAILS:
        name, as_type = _DETAILS[kind]
        fields[name] = as_type(record["detail"])
    if record["outcome"] >= 0:
        fields |= _check_fields(rules, kind, record)
    points, counter = record["points"], bool(record["counter"])
    event = Event(kind, 0, 0, 0, side, points=points, counter=counter, **fields)
    before, after = event[_POINTS:_CHECK_CARDS], event[_CHECK_CARDS + 1 :]
    return kind, side, event.chart, template(event, scoring), before, event.check_cards, after


def _check_fields(rules: Rules, kind: EventKind, record: Record) -> dict[str, Any]:
    inputs, found, fields = record["inputs"].tolist(), record["outcome"], dict[str, Any]()
    check: Any
    outcome: Any
    if kind is EventKind.SCORE:
        check, chart = checks.RoundScore(*inputs), kinds.SCORING.id
        outcome = RoundScoreOutcome(record["red"], record["blue"], Winner(found))
        fields["check_cards"] = (Card(judge=JudgeLean(record["lean"])),) if record["lean"] else ()
    elif kind is EventKind.TECHNICAL_KNOCKOUT:
        check = checks.TechnicalKnockout(tuple(inputs[:3][-record["detail"] :]))
        outcome, chart = TechnicalKnockoutOutcome(True, found), kinds.TECHNICAL_KNOCKOUT.id
    else:
        tabulated = rules.tables.checks[kind]
        named = dict(zip(tabulated.check._fields, inputs, strict=False))
        check = checked(tabulated.with_inputs(named), rules.pack)
        outcome, chart = rules.tables.outcomes[kind][found], rules.tables.charts[kind]
    if kind is EventKind.CORNER_WORK:
        outcome = outcome._replace(cut_points=treated(check.cut_points, outcome.change))
    elif kind is EventKind.TACTIC:
        fields = {"tactic": check.tactic, "carried_out": outcome.carried_out}
    elif kind is EventKind.COMPUTER_PLAN:
        fields = {"tactic": outcome.tactic}
    return {"check": check, "outcome": outcome, "chart": chart, **fields}


def _recovery(events: list[Event]) -> checks.Recovery:
    """The last event's check, with each count of the round. The kernel only adds them up."""
    last, counts = events[-1], []
    for event in events:
        if event.round != last.round:
            continue
        if event.kind is EventKind.COUNT and event.fighter is last.fighter:
            counts.append(event.count)
        elif event.mistake is RefereeError.MISSES_FLASH_KNOCKDOWN and event.fighter != last.fighter:
            counts.pop()
    return checks.Recovery(tuple(counts))
