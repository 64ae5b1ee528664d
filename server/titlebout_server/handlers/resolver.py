"""Puts a Check message to the engine's `Adjudicator`, and gives its ruling or its odds."""

import struct
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Adjudicator, Fault, Job, Reason, Refusal
from titlebout_engine.charts.pack import Pack, expect_fingerprint
from titlebout_engine.checks.memo import Fork
from titlebout_engine.checks.ruling import checked
from titlebout_engine.checks.table import impossible_numbers
from titlebout_engine.ring.fighters import MAX_TRAITS
from titlebout_engine.ring.generator import new_seed, pick
from titlebout_server.codec.checks import CODECS, CheckCodec, read_cards
from titlebout_server.codec.parsing import FIXED64
from titlebout_server.codec.rulings import odds_message, ruling_message
from titlebout_server.handlers.packs import Packs
from titlebout_server.limits import has_too_much_text, text_faults
from titlebout_server.speedups.equivalence import REPRESENTATIVES, Inputs
from titlebout_server.speedups.rulings import Budget, Questions, RulingCache
from titlebout_server.speedups.templates import Filled, Template
from titlebout_server.speedups.wire import tag

_CHECKS_BETWEEN_REPORTS = 50
_SEED_TAG = tag(pb.Ruling.SEED_FIELD_NUMBER, FIXED64)
_fixed64_field = struct.Struct("<cQ").pack
# Quicker than finding the methods on each message.
_which: Any = pb.Check.WhichOneof
_clear: Any = pb.Check.ClearField
_encoded = pb.Check.SerializeToString


@dataclass(eq=False, slots=True)
class Route:
    """All that serves one kind of check in one edition."""

    labels: tuple[str, str]
    pack: Pack
    adjudicator: Adjudicator
    codec: CheckCodec
    cache: RulingCache | None = None
    # With a cache, one set of inputs stands for all that get the same ruling.
    represent: Callable[[Pack, Inputs], Inputs] | None = None


# What a check's message asks, and whether all its rolls come from a seed.
Question = tuple[Route, Inputs, bool]


def _take_seed(check: pb.Check) -> int | None:
    if (seed := check.seed) or check.HasField("seed"):
        _clear(check, "seed")
        return seed
    return None


def _template(
    route: Route, check: pb.Check, inputs: Inputs, seed: int | None
) -> tuple[Template, Filled, int | None]:
    """From the cache or else the engine, with what fills its gaps and the seed that it lacks."""
    codec, cache, cards, manual = route.codec, route.cache, check.cards, check.manual
    labels: list[bytes] = []
    if cache and (found := cache.find(inputs, cards, None if manual else seed, labels)):
        return found, tuple(labels), seed
    ruling = route.adjudicator.resolve(
        codec.check._make(inputs), cards=read_cards(cards), seed=seed, manual=manual
    )
    if cache:
        return *cache.add(inputs, ruling), seed
    whole = ruling_message(codec.name, ruling, getattr(check, codec.name)).SerializeToString()
    return (whole, b"", ()), (), None


class Resolver:
    """With a `budget`, caches stand in front of the codec and the engine."""

    def __init__(self, packs: Packs, max_text: int, budget: Budget | None = None) -> None:
        self._packs, self._max_text = packs, max_text
        # So small a message has neither a long text nor too many traits, of two bytes at least.
        self._few_bytes = min(max_text, 2 * MAX_TRAITS)
        self._questions = Questions[Question]()
        self._routes: dict[str, dict[str, Route]] = {pack.id: {} for pack in packs.all}
        self._routes[""] = self._routes[packs.default.id]
        for pack in packs.all:
            adjudicator = Adjudicator(pack, remember=False)
            for kind, codec in CODECS.items():
                route = Route((pack.id, kind), pack, adjudicator, codec)
                if budget:
                    route.cache = RulingCache(pack, kind, budget)
                    route.represent = REPRESENTATIVES.get(codec.check)
                self._routes[pack.id][kind] = route

    def route(self, check: pb.Check) -> Route:
        """Refuses a check whose edition, fingerprint or kind is unknown."""
        try:
            route = self._routes[check.edition][_which(check, "kind")]
        except KeyError:
            raise self._refusal(check) from None
        if check.expected_fingerprint:
            expect_fingerprint(check.expected_fingerprint, route.pack.fingerprint, "the pack")
        return route

    def ruling(self, check: pb.Check, header: Callable[[int], bytes]) -> tuple[bytes, Route]:
        """Like `rule` for one check, which needs no sorting. Raises `Refusal`."""
        seed, results = _take_seed(check), [b""]
        question = self._questions.get(encoded := _encoded(check))
        route, alone = question[0] if question else self.route(check), (0, seed, encoded, question)
        if refusals := self._rule_alike(route, (check,), (alone,), results, header):
            raise refusals[0]
        return results[0], route

    def rule(
        self, checks: Sequence[pb.Check], header: Callable[[int], bytes], job: Job
    ) -> tuple[list[bytes], dict[int, Refusal], dict[Route, int]]:
        """The encoded rulings, the refusals by place, and how many rulings each route made.

        Each ruling follows the `header` for its length. The checks lose their seeds.
        """
        results, refusals, made = [b""] * len(checks), dict[int, Refusal](), {}
        # Like goes with like, so that the same code and rulings stay in the processor's cache.
        by_route: dict[Route, list[Any]] = defaultdict(list)
        known = self._questions.get
        for place, check in enumerate(checks):
            seed = _take_seed(check)
            question = known(encoded := _encoded(check))
            try:
                route = question[0] if question else self.route(check)
                by_route[route].append((place, seed, encoded, question))
            except Refusal as refusal:
                job.advance()
                refusals[place] = refusal
        for route, alike in by_route.items():
            before = len(refusals)
            for start in range(0, len(alike), _CHECKS_BETWEEN_REPORTS):
                job.advance()
                some = alike[start : start + _CHECKS_BETWEEN_REPORTS]
                refusals |= self._rule_alike(route, checks, some, results, header)
            made[route] = len(alike) - len(refusals) + before
        return results, refusals, made

    def _rule_alike(
        self,
        route: Route,
        checks: Sequence[pb.Check],
        alike: Sequence[Any],
        results: list[bytes],
        header: Callable[[int], bytes],
    ) -> dict[int, Refusal]:
        cache, kind, refusals = route.cache, route.codec.name, {}
        for place, seed, encoded, known in alike:
            if not (question := known or self._read(route, checks[place], encoded)):
                refusals[place] = self._refusal(checks[place])
                continue
            _, inputs, is_seeded = question
            if seed is None and is_seeded:
                seed = new_seed()
            # The usual case of `find`, whose call would be much of a check's time.
            found: Any = is_seeded and cache and cache.trees.get(inputs)
            filled: Filled = ()
            while type(found) is Fork:
                face = pick(found.faces, seed, len(filled))
                filled += (found.labels[face],)
                found = found.branches[face]
            if not found:
                try:
                    found, filled, seed = _template(route, checks[place], inputs, seed)
                except Refusal as refusal:
                    refusals[place] = self._refusal(checks[place], refusal)
                    continue
            head, body, follow_ups = found
            body %= filled
            for follow_up in follow_ups:
                body += follow_up.complete(getattr(checks[place], kind))
            tail = b"" if seed is None else _fixed64_field(_SEED_TAG, seed)
            results[place] = b"".join((header(len(head) + len(body) + len(tail)), head, body, tail))
        return refusals

    def _read(self, route: Route, check: pb.Check, encoded: bytes) -> Question | None:
        """None if it has too much text."""
        codec, asked = route.codec, getattr(check, route.codec.name)
        if len(encoded) > self._few_bytes and self._too_long(asked, codec):
            return None
        inputs = codec.read(asked, route.pack)
        if route.represent:
            inputs = route.represent(route.pack, inputs)
        question = route, inputs, not (check.cards or check.manual)
        if route.cache:
            self._questions.keep(encoded, question, inputs)
        return question

    def odds(self, check: pb.Check) -> pb.GetOddsResponse:
        route = self.route(check)
        codec, asked = route.codec, getattr(check, route.codec.name)
        if self._too_long(asked, codec):
            raise self._refusal(check)
        inputs = codec.read(asked, route.pack)
        try:
            odds = route.adjudicator.odds(codec.check._make(inputs), cards=read_cards(check.cards))
        except Refusal as refusal:
            raise self._refusal(check, refusal) from None
        return odds_message(codec.name, odds, route.pack)

    def _too_long(self, asked: Any, codec: CheckCodec) -> bool:
        return any(has_too_much_text(getattr(asked, r), self._max_text) for r in codec.fighters)

    def _refusal(self, check: pb.Check, refused: Refusal | None = None) -> Refusal:
        """Every fault that can be found, by its path in the message. `refused` is the engine's."""
        if refused and refused.faults[0].field.startswith("cards"):
            return refused
        faults: list[Fault] = []
        pack = self._packs.default
        try:
            pack = self._packs.pack(check.edition)
        except Refusal as refusal:
            faults += refusal.faults
        if codec := CODECS.get(_which(check, "kind")):
            asked = getattr(check, codec.name)
            for role in codec.fighters:
                faults += text_faults(getattr(asked, role), f"{codec.name}.{role}", self._max_text)
            try:
                if not refused:
                    checked(codec.check._make(codec.read(asked, pack)), pack)
            except Refusal as refusal:
                refused = refusal
            faults += [codec.locate(fault, asked) for fault in refused.faults] if refused else []
        else:
            message = f"names no check; set one of {', '.join(CODECS)}"
            faults.append(Fault(Reason.MISSING_FIELD, "", message))
        return Refusal(faults + impossible_numbers(read_cards(check.cards)))
