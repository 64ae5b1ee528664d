"""Requests for every RPC, each with its answer worked out beforehand in this process."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from google.protobuf.message import Message
from google.rpc import code_pb2

from load.harness.callers import Call, Caller, Refused
from load.harness.games import AGAINST_COMPUTER
from load.harness.workload import EDITIONS, Workload
from titlebout.v1.tournament_service_pb2 import TournamentFormat
from titlebout_engine import Refusal
from titlebout_server.errors import code_of
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Limits
from titlebout_server.telemetry.metrics import WorkCounts

PAIR = {"red_name": "Granberry", "blue_name": "Okonjo"}
# Minutes of work, so that a caller always ends them first.
ENDLESS_MATCHUP = {**PAIR, "bouts": Limits.max_bouts}
ENDLESS_TOURNAMENT = {"format": "TOURNAMENT_FORMAT_ROUND_ROBIN", "repeat": 400_000}

_SAMPLE_ROSTER = (files("titlebout_engine.rosters.samples") / "roster.csv").read_bytes()
_FORMATS = [number for number in TournamentFormat.values() if number]


class _Units(WorkCounts):
    """What a request adds to the server's counters of work."""

    def __init__(self) -> None:
        self.counted = Counter[str]()

    def count_checks(self, edition_and_kind: tuple[str, str], count: int = 1) -> None:
        self.counted["titlebout_checks_total"] += count

    def count_lookups(self, rolls: int) -> None:
        self.counted["titlebout_lookups_total"] += rolls


class Example:
    def __init__(self, handlers: Handlers, name: str, request: Message) -> None:
        self.method = handlers.methods[name]
        self.request = request
        self.code = "OK"
        self.units = Counter[str]()
        self.answer: Any = None
        self._bodies: dict[str, bytes] = {}
        self._handlers = handlers

    def work_out(self) -> None:
        name, handlers = self.method.name, self._handlers
        try:
            if self.method.streams:
                self.answer = _joined(handlers.stream(name, self.request))
            else:
                self.answer = handlers.call(name, self.request)
        except Refusal as refusal:
            self.code = code_pb2.Code.Name(code_of(refusal))
            self.answer = (self.code, refusal.reason.value)

    def body(self, caller: Caller) -> bytes:
        if caller.name not in self._bodies:
            self._bodies[caller.name] = caller.encode(self.request)
        return self._bodies[caller.name]

    def start(self, caller: Caller) -> Call:
        return caller.start(self.method, self.body(caller))

    def send(self, caller: Caller) -> list[bytes] | Refused:
        try:
            return list(self.start(caller))
        except Refused as refused:
            return refused

    def is_answered_by(self, caller: Caller, answer: list[bytes] | Refused) -> bool:
        if isinstance(answer, Refused):
            return bool(self.answer == (answer.code, answer.reason))
        replies = [caller.decode(self.method, reply) for reply in answer]
        if self.method.streams:
            return bool(self.answer == _joined(replies))
        return [self.answer] == replies


def _joined(updates: Iterable[Any]) -> dict[str, Message]:
    """A stream's updates by kind, since how they are split into messages may vary."""
    whole: dict[str, Message] = {}
    for update in updates:
        kind = update.WhichOneof("update") if "update" in update.DESCRIPTOR.oneofs_by_name else ""
        part = getattr(update, kind) if kind else update
        whole.setdefault(kind, type(part)()).MergeFrom(part)
    return whole


class Examples:
    def __init__(self) -> None:
        self._units = _Units()
        self._handlers = Handlers(counts=self._units)
        self.methods = self._handlers.methods

    def unanswered(self, name: str, **fields: Any) -> Example:
        return Example(self._handlers, name, self.methods[name].request_type(**fields))

    def of(self, name: str, **fields: Any) -> Example:
        example = self.unanswered(name, **fields)
        self._units.counted = example.units
        example.work_out()
        return example

    def checks(self, seed: int) -> Iterator[Example]:
        """Every RPC of AdjudicationService."""
        workload, edition = Workload(seed), EDITIONS[seed % len(EDITIONS)]
        yield from (self.of("Resolve", check=check) for check in workload.checks(46))
        yield self.of("ResolveBatch", checks=workload.checks(200))
        yield self.of("Resolve", check={"tactic": {"tactic": "TACTIC_INSIDE"}, "seed": seed})
        plan = {"situation": "SITUATION_LEVEL"}
        yield self.of("Resolve", check={"computer_plan": plan, "seed": seed})
        ours = {"distress": {"earlier_punches": 3}, "retirement": {"lost_by": 12}, "form": {}}
        ours |= {"injury": {}, "special_action": {}}
        for kind, inputs in ours.items():
            yield self.of("Resolve", check={kind: inputs, "edition": "realistic", "seed": seed})
        for kind in ("knockdown", "knockout"):
            check = workload.check(kind, edition)
            check.ClearField("seed")
            yield self.of("GetOdds", check=check)
        yield self.of("ListEditions")
        yield self.of("GetChart", edition=edition, chart="knockdown")
        rolls = bytes(range(1, 21)) * 500
        yield self.of(
            "LookUp",
            edition=edition,
            chart="knockdown",
            rolls=rolls,
            columns=rolls[:1] * len(rolls),
        )

    def single_bouts(self, seed: int) -> Iterator[Example]:
        yield self.of("SimulateBout", **PAIR, seed=seed)
        yield self.of("SimulateBout", **PAIR, seed=seed, events=True)
        orders = [{"round": 4, "red_tactic": "TACTIC_INSIDE"}]
        yield self.of("SimulateBout", resume=self._saved(seed), orders=orders, events=True)
        yield self.of("ListFighters")
        yield self.of("ListOfficials")

    def simulations(self, seed: int, bouts: int) -> Iterator[Example]:
        """Every RPC that takes a running slot. The others grow with the matchup's `bouts`."""
        yield self.of("SimulateMatchup", **PAIR, seed=seed, bouts=bouts)
        saved = self._saved(seed)
        yield self.of("SimulateMatchup", resume=saved, seed=seed, bouts=bouts // 10)
        yield self.of("Advise", resume=saved, side="SIDE_RED", seed=seed, bouts=bouts // 10)
        batch = [{**PAIR, "seed": seed, "index": index} for index in range(bouts // 1_000)]
        yield self.of("SimulateBouts", bouts=batch)
        yield self.of("ParseRoster", content=_roster_of(bouts // 500))
        tournament = {"format": _FORMATS[seed % len(_FORMATS)], "seed": seed}
        yield self.of("RunTournament", tournament={**tournament, "bouts_per_pairing": 3})
        repeated = {**tournament, "repeat": bouts // 100}
        yield self.of("RunTournament", tournament=repeated, standings_only=True)
        yield self.of("ReplayTournamentBout", tournament=tournament, number=3)

    def careers(self, seed: int) -> Iterator[Example]:
        """Every RPC for fighters, leagues and worlds."""
        yield (made := self.of("GenerateFighters", count=20, seed=seed))
        yield self.of("AgeFighters", fighters=made.answer.fighters, age=35)
        yield self.of("RateFighters", fighters=made.answer.fighters[:1], margin=100)
        bout = {"red": {"name": "Ann"}, "blue": {"name": "Bo"}, "method": "METHOD_DRAW"}
        yield self.of("Rank", entries=[{"bout": bout | {"winner": "WINNER_EVEN"}}])
        yield (made := self.of("NewWorld", fighters=2, seed=seed))
        both = {"world": made.answer.world, "red": "row:1", "blue": "row:2"}
        yield self.of("BookBout", **both)
        yield self.of("EnterResult", **both, method="METHOD_DRAW")
        yield self.of("RankWorld", world=made.answer.world)
        yield self.of(
            "RunWorld", world=self.of("NewWorld", fighters=64, seed=seed).answer.world, months=12
        )

    def bad_checks(self) -> Iterator[Example]:
        yield self.of("Resolve")
        yield self.of("Resolve", check={"edition": "none", "cut": {}})
        yield self.of("Resolve", check={"cut": {}, "cards": [{"rn": 101}]})
        yield self.of("ResolveBatch", checks=[{}] * (Limits.max_batch + 1))
        yield self.of("GetChart", chart="none")
        yield self.of("SimulateBout", red_name="Nobody")

    def bad_simulations(self) -> Iterator[Example]:
        yield self.of("SimulateMatchup", **PAIR, bouts=Limits.max_bouts + 1)
        yield self.of("Advise", resume=self._saved(0), side="SIDE_RED", bouts=Limits.max_bouts)
        yield self.of("RunTournament")
        yield self.of("ParseRoster", content=b"PK\3\4 but no workbook")

    def _saved(self, seed: int) -> Message:
        game = self.of("SimulateBout", **PAIR, seed=seed, options=AGAINST_COMPUTER, through_round=3)
        setup: Message = game.answer.bout.setup
        return setup


def _roster_of(fighters: int) -> bytes:
    heading, first, *_ = _SAMPLE_ROSTER.splitlines(keepends=True)
    card = first[first.index(b",") :]
    return heading + b"".join(b"Fighter %d%s" % (number, card) for number in range(fighters))
