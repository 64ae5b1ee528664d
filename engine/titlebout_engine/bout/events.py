"""Turns the kernel's event records into events."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import repeat
from struct import iter_unpack
from typing import Any, NamedTuple

import numpy as np

from titlebout_engine import checks
from titlebout_engine.bout.arena import Arena, PackAndDeck
from titlebout_engine.bout.commentary.commentator import REMEMBERED, Commentator
from titlebout_engine.bout.commentary.cues import Cue, cue_of
from titlebout_engine.bout.kernel.records import EVENT, AnyRecord, record
from titlebout_engine.bout.results import Event
from titlebout_engine.bout.tables import CHART_IDS, Tables
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import treated
from titlebout_engine.checks.ruling import checked
from titlebout_engine.checks.scoring import RoundScoreOutcome
from titlebout_engine.checks.stoppages import TechnicalKnockoutOutcome
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.bout_terms import EventKind, Punch, ScoringSystem, Side
from titlebout_engine.ring.calls import RefereeError, Winner
from titlebout_engine.ring.cards import NUMBERS, Card, JudgeLean
from titlebout_engine.ring.deck import RingPosition
from titlebout_engine.ring.officials import RefereeStoppage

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
_PARTS = np.dtype(
    [("when", "V4"), ("turned", f"V{EVENT['cards'].itemsize}"), ("what", f"V{_WHAT.itemsize}")]
)
_IS_REMEMBERED = np.isin(np.arange(len(EventKind) + 1), REMEMBERED)
_NOTHING = Event(None, 0, 0, 0, None, (), "", ())  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def elapsed_seconds(pack: Pack, clock: int) -> int:
    return checks.StoppageTime(clock).rule(Table(pack)).elapsed_seconds if clock else 0


def side_of(number: int) -> Side | None:
    return Side(number) if number else None


class Happening:
    """An event without its time, cards and line. The same ones recur, so each is read only once."""

    __slots__ = ("cue", "event")

    def __init__(self, **fields: Any) -> None:
        self.event, self.cue = _NOTHING._replace(**fields), Cue("")


@dataclass(slots=True, eq=False)
class When:
    round: int
    elapsed_seconds: int
    clock: int


@dataclass(slots=True, eq=False)
class Turned:
    cards: tuple[int, ...]
    rolls: tuple[int, ...]
    check_cards: tuple[Card, ...]


class EventLog(NamedTuple):
    """For each event: when it happened, on which cards, what it was, and its line.

    A part that recurs is the same object each time, and is compared by identity.
    """

    whens: list[When]
    turned: list[Turned]
    whats: list[Happening]
    lines: list[str]

    def at(self, places: list[int]) -> "EventLog":
        return EventLog._make([column[place] for place in places] for column in self)

    def events(self) -> tuple[Event, ...]:
        return tuple(map(_joined, *self))


def _joined(time: When, dealt: Turned, what: Happening, line: str) -> Event:
    event = what.event
    return event._replace(
        round=time.round,
        elapsed_seconds=time.elapsed_seconds,
        clock=time.clock,
        cards=dealt.cards,
        rolls=dealt.rolls,
        commentary=line,
        check_cards=event.check_cards or dealt.check_cards,
    )


def read_events(arena: Arena, from_round: int, commentator: Commentator, result: str) -> EventLog:
    """`result` is the line of the event that ends the bout."""
    records = arena.bout["events"][: arena.bout["event_count"]]
    # What comes before the first round belongs with it, and the result is always told.
    first = records["round_number"].searchsorted(from_round) if from_round > 1 else 0
    if is_over := bool(arena.bout["method"]):
        first = min(first, len(records) - 1)
    kind_of, parts = records["kind"], records.view(_PARTS)
    pack, tables, scoring = arena.tables.pack, arena.tables, commentator.scoring
    for place in _IS_REMEMBERED.take(kind_of[:first]).nonzero()[0].tolist():
        when, _, what = parts.item(place)
        commentator.remember(_what(tables, scoring, what).event, _when(pack, when).round)
    parts = parts[first:]
    whens = list(map(_when, repeat(pack), parts["when"].tolist()))
    turned = list(map(_reader_of_cards(arena.rules), parts["turned"].tolist()))
    whats = list(map(_what, repeat(tables), repeat(scoring), parts["what"].tolist()))
    numbers = [when.round for when in whens]
    told = zip(whats[:-1] if is_over else whats, numbers, turned, strict=False)
    lines = commentator.lines(told, from_the_start=not first) + [result] * is_over
    for place in (kind_of[first:] == EventKind.RECOVERY.value).nonzero()[0].tolist():
        whats[place] = _recovery(whats[numbers.index(numbers[place]) : place + 1])
    return EventLog(whens, turned, whats, lines)


@lru_cache(maxsize=4096)
def _when(pack: Pack, part: bytes) -> When:
    number, clock = np.frombuffer(part, np.int16).tolist()
    return When(number, elapsed_seconds(pack, clock), clock)


@lru_cache(maxsize=4)
def _reader_of_cards(rules: PackAndDeck) -> Callable[[bytes], Turned]:
    """A cache for each deck, since a shared one would keep thousands of decks alive."""
    return lru_cache(maxsize=16_384)(partial(_turned, rules))


def _turned(rules: PackAndDeck, part: bytes) -> Turned:
    numbers, rolls, check_cards = [], [], []
    for number, purpose, chart, face in iter_unpack("4B", part):
        if not number:
            break
        numbers.append(number)
        if chart:
            read = NUMBERS[rules.pack.charts[CHART_IDS[chart]].key]
            rolls.append(read.faces[0] + face - 1)  # The kernel counts faces from 1.
            check_cards.append(read.on_a_card(rolls[-1]))
        elif roll := getattr(rules.deck[number - 1], _READS.get(purpose, ""), None):
            rolls.append(roll)
    return Turned(tuple(numbers), tuple(rolls), tuple(check_cards))


@lru_cache(maxsize=16_384)
def _what(tables: Tables, scoring: ScoringSystem, part: bytes) -> Happening:
    record = dict(zip(_WHAT.names or (), np.frombuffer(part, _WHAT).item(), strict=True))
    kind = EventKind(record["kind"])
    fields: dict[str, Any] = {"points": record["points"], "counter": bool(record["counter"])}
    if kind in _DETAILS:
        name, as_type = _DETAILS[kind]
        fields[name] = as_type(record["detail"])
    elif kind is EventKind.TRAIT:
        row = tables.pack[kinds.TRAITS].rows[record["detail"]]
        fields |= {"chart": kinds.TRAITS.id, "trait": row.trait}
    if record["outcome"] >= 0:
        fields |= _check_fields(tables, kind, record)
    what = Happening(kind=kind, fighter=side_of(record["side"]), **fields)
    what.cue = cue_of(what.event, scoring)
    return what


def _check_fields(tables: Tables, kind: EventKind, record: AnyRecord) -> dict[str, Any]:
    inputs, found, fields = record["inputs"].tolist(), record["outcome"], dict[str, Any]()
    check: Any
    outcome: Any
    if kind is EventKind.SCORE:
        check, chart = checks.RoundScore(*inputs[:6]), kinds.SCORING.id
        outcome = RoundScoreOutcome(record["red"], record["blue"], Winner(found))
        fields["check_cards"] = (Card(judge=JudgeLean(record["lean"])),) if record["lean"] else ()
    elif kind is EventKind.TECHNICAL_KNOCKOUT:
        rating = RefereeStoppage(inputs[3]) if inputs[3] else None
        check = checks.TechnicalKnockout(tuple(inputs[:3][-record["detail"] :]), rating)
        outcome, chart = TechnicalKnockoutOutcome(True, found), kinds.TECHNICAL_KNOCKOUT.id
    else:
        tabulated = tables.checks[kind]
        named = dict(zip(tabulated.check._fields, inputs, strict=False))
        check = checked(tabulated.with_inputs(named), tables.pack)
        outcome, chart = tables.outcomes[kind][found], tables.charts[kind]
    if kind is EventKind.CORNER_WORK:
        outcome = outcome._replace(cut_points=treated(check.cut_points, outcome.change))
    elif kind is EventKind.TACTIC:
        fields = {"tactic": check.tactic, "carried_out": outcome.carried_out}
    elif kind is EventKind.COMPUTER_PLAN:
        fields = {"tactic": outcome.tactic}
    return {"check": check, "outcome": outcome, "chart": chart, **fields}


def _recovery(round_so_far: list[Happening]) -> Happening:
    """The last event, with each count of the round in its check. The kernel only adds them up."""
    last, counts = round_so_far[-1].event, []
    for event in (what.event for what in round_so_far):
        if event.kind is EventKind.COUNT and event.fighter is last.fighter:
            counts.append(event.count)
        elif event.mistake is RefereeError.MISSES_FLASH_KNOCKDOWN and event.fighter != last.fighter:
            counts.pop()
    return Happening(**last._asdict() | {"check": checks.Recovery(tuple(counts))})
