"""Puts a Check message to the engine's `Adjudicator`, and gives its ruling or its odds."""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Adjudicator, Fault, Reason, Refusal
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
from titlebout_server.speedups.rulings import Budget, RulingCache
from titlebout_server.speedups.templates import Filled, Template
from titlebout_server.speedups.wire import tag

_SEED_TAG = tag(pb.Ruling.SEED_FIELD_NUMBER, FIXED64)
_fixed64_field = struct.Struct("<cQ").pack
# Quicker than finding the method on each message.
_which: Any = pb.Check.WhichOneof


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
    """With a `budget`, a cache stands in front of the engine."""

    def __init__(self, packs: Packs, max_text: int, budget: Budget | None = None) -> None:
        self._packs, self._max_text = packs, max_text
        # So small a message has neither a long text nor too many traits, of two bytes at least.
        self._few_bytes = min(max_text, 2 * MAX_TRAITS)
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

    def rule(
        self,
        route: Route,
        checks: Sequence[pb.Check],
        places: Iterable[int],
        results: list[bytes],
        header: Callable[[int], bytes],
    ) -> dict[int, Refusal]:
        """Rules on the checks at these places, which share a route, and gives the refusals.

        Each encoded ruling goes to its place in `results`, after the `header` for its length.
        """
        pack, codec, cache, represent = route.pack, route.codec, route.cache, route.represent
        kind, read, fighters = codec.name, codec.read, codec.fighters
        refusals = {}
        for place in places:
            check = checks[place]
            asked = getattr(check, kind)
            if fighters and asked.ByteSize() > self._few_bytes and self._too_long(asked, codec):
                refusals[place] = self._refusal(check)
                continue
            inputs, is_seeded = read(asked, pack), not (check.cards or check.manual)
            if represent:
                inputs = represent(pack, inputs)
            seed: int | None = check.seed
            if not seed and not check.HasField("seed"):
                seed = new_seed() if is_seeded else None
            found: Any = None
            filled: Filled = ()
            if cache and seed and is_seeded:
                # The usual case of `find`, whose call would be much of a check's time.
                found = cache.trees.get(inputs)
                while type(found) is Fork:
                    face = pick(found.faces, seed, len(filled))
                    filled += (found.labels[face],)
                    found = found.branches[face]
            if not found:
                try:
                    found, filled, seed = _template(route, check, inputs, seed)
                except Refusal as refusal:
                    refusals[place] = self._refusal(check, refusal)
                    continue
            head, body, follow_ups = found
            body %= filled
            for follow_up in follow_ups:
                body += follow_up.complete(asked)
            tail = b"" if seed is None else _fixed64_field(_SEED_TAG, seed)
            results[place] = b"".join((header(len(head) + len(body) + len(tail)), head, body, tail))
        return refusals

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
