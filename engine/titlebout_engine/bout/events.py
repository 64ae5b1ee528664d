"""Turns the kernel's event records into events."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from titlebout_engine import checks
from titlebout_engine.bout.arena import Arena
from titlebout_engine.bout.commentary import Commentator
from titlebout_engine.bout.kernel.records import EVENT, Record
from titlebout_engine.bout.results import Event
from titlebout_engine.bout.tables import CHART_IDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import treated
from titlebout_engine.checks.ruling import checked
from titlebout_engine.checks.scoring import RoundScoreOutcome
from titlebout_engine.checks.stoppages import TechnicalKnockoutOutcome
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.bout_terms import EventKind, Punch, Side
from titlebout_engine.ring.calls import RefereeError, Winner
from titlebout_engine.ring.cards import Card, JudgeLean
from titlebout_engine.ring.deck import Deck, RingPosition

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


@lru_cache(maxsize=4096)
def elapsed_seconds(pack: Pack, clock: int) -> int:
    return checks.StoppageTime(clock).rule(Table(pack)).elapsed_seconds if clock else 0


def side_of(number: int) -> Side | None:
    return Side(number) if number else None


class EventReader:
    def __init__(self, arena: Arena, pack: Pack, deck: Deck) -> None:
        self._arena = arena
        self._pack = pack
        self._deck = deck
        # The counts of the round, which the kernel only adds up.
        self._counts: dict[Side | None, list[int]] = {}

    def read(self, from_round: int, commentator: Commentator) -> Iterator[Event]:
        bout = self._arena.bout
        records = bout["events"][: bout["event_count"]]
        names = EVENT.names or ()
        for values in zip(*(records[name].tolist() for name in names), strict=True):
            record = dict(zip(names, values, strict=True))
            # What comes before the first round belongs with it.
            if max(record["round_number"], 1) >= from_round or record["kind"] == EventKind.RESULT:
                event = self._event(record)
                self._keep_counts(event)
                yield event._replace(commentary=commentator.line(event))

    def _event(self, record: Record) -> Event:
        kind, side = EventKind(record["kind"]), side_of(record["side"])
        turned = record["cards"][: record["turned"]]
        fields: dict[str, Any] = {"chart": ""}
        if kind in _DETAILS:
            name, as_type = _DETAILS[kind]
            fields[name] = as_type(record["detail"])
        if record["outcome"] >= 0:
            fields |= self._check_fields(kind, side, record, turned)
        rolls = (
            face if chart else getattr(self._deck[number - 1], _READS.get(purpose, ""), None)
            for number, purpose, chart, face in turned
        )
        return Event(
            kind=kind,
            round=record["round_number"],
            elapsed_seconds=elapsed_seconds(self._pack, record["clock"]),
            clock=record["clock"],
            fighter=side,
            cards=tuple(number for number, *_ in turned),
            rolls=tuple(filter(None, rolls)),
            points=record["points"],
            counter=bool(record["counter"]),
            **fields,
        )

    def _check_fields(
        self, kind: EventKind, side: Side | None, record: Record, turned: Any
    ) -> dict[str, Any]:
        inputs, found = record["inputs"], record["outcome"]
        cards = [self._card(chart, face) for _, _, chart, face in turned if chart]
        check: Any
        outcome: Any
        if kind is EventKind.SCORE:
            check, chart = checks.RoundScore(*inputs), kinds.SCORING.id
            outcome = RoundScoreOutcome(record["red"], record["blue"], Winner(found))
            cards = [Card(judge=JudgeLean(record["lean"]))] if record["lean"] else []
        elif kind is EventKind.TECHNICAL_KNOCKOUT:
            check = checks.TechnicalKnockout(tuple(inputs[:3][-record["round_number"] :]))
            outcome, chart = TechnicalKnockoutOutcome(True, found), kinds.TECHNICAL_KNOCKOUT.id
        else:
            tables = self._arena.tables
            tabulated = tables.checks[kind]
            named = dict(zip(tabulated.check._fields, inputs, strict=False))
            check = checked(tabulated.with_inputs(named), self._pack)
            outcome, chart = tables.outcomes[kind][found], tables.charts[kind]
        if kind is EventKind.RECOVERY:
            check = checks.Recovery(tuple(self._counts[side]))
        elif kind is EventKind.CORNER_WORK:
            outcome = outcome._replace(cut_points=treated(check.cut_points, outcome.change))
        return {"check": check, "check_cards": tuple(cards), "outcome": outcome, "chart": chart}

    def _card(self, chart: int, face: int) -> Card:
        shown: dict[str, Any] = {self._pack.charts[CHART_IDS[chart]].key: face}
        return Card(**shown)

    def _keep_counts(self, event: Event) -> None:
        if event.kind is EventKind.ROUND_START:
            self._counts = {side: [] for side in Side}
        elif event.kind is EventKind.COUNT:
            self._counts[event.fighter].append(event.count)
        elif event.mistake is RefereeError.MISSES_FLASH_KNOCKDOWN:
            self._counts[Side.BLUE if event.fighter is Side.RED else Side.RED].pop()
