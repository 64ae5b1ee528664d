"""Turns a Check message into an encoded Ruling, or into its odds."""

import struct
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Fault, Reason, Refusal
from titlebout_engine.checks.memo import Memo
from titlebout_engine.checks.odds import odds
from titlebout_engine.checks.ruling import checked, make_ruling
from titlebout_engine.checks.table import Table, impossible_numbers
from titlebout_engine.ring.generator import new_seed
from titlebout_server.adjudication.inputs import KINDS, read_cards
from titlebout_server.adjudication.rulings import Prepared, outcome_message, prepare
from titlebout_server.library import Library, expect_fingerprint
from titlebout_server.limits import bytes_within_text_limits, has_too_much_text, text_faults
from titlebout_server.wire import FIXED64, tag

T = TypeVar("T")

_encode_seed = partial(struct.Struct("<cQ").pack, tag(pb.Ruling.SEED_FIELD_NUMBER, FIXED64))


class Resolver:
    def __init__(self, library: Library, max_text: int) -> None:
        self._library = library
        self._packs = library.by_edition
        self._max_text = max_text
        self._surely_short = bytes_within_text_limits(max_text)
        self._memo: Memo[Prepared] = Memo()

    def ruling(self, check: pb.Check, made: list[tuple[str, str]]) -> bytes:
        """The encoded ruling. Its edition and kind are added to `made`."""
        cards, manual = check.cards, check.manual
        seed: int | None = check.seed
        if not seed and not check.HasField("seed"):
            seed = None if cards or manual else new_seed()
        rolls_from = None if manual else seed
        try:
            name, _, read, _, fighters = KINDS[check.WhichOneof("kind")]
            pack = self._packs[check.edition]
        except KeyError:
            raise self._refusal(check) from None
        if check.expected_fingerprint:
            expect_fingerprint(check.expected_fingerprint, pack.fingerprint, "the pack")
        message = getattr(check, name)
        if fighters and message.ByteSize() > self._surely_short and self._has_long_text(check):
            raise self._refusal(check)
        key = pack, name, read(message, pack)
        prepared = self._memo.find(key, cards, rolls_from)
        if prepared is None:
            table = Table(pack, read_cards(cards), rolls_from)
            kind = KINDS[name]
            prepared = prepare(kind, self._ask(check, partial(make_ruling, table=table)))
            self._memo.keep(key, table.draws, prepared)
        encoded, open_follow_ups, labels = prepared
        for follow_up in open_follow_ups:
            encoded += follow_up.complete(message)
        made.append(labels)
        return encoded if seed is None else encoded + _encode_seed(seed)

    def odds(self, check: pb.Check) -> pb.GetOddsResponse:
        if self._request_faults(check):
            raise self._refusal(check)
        kind, pack = KINDS[check.WhichOneof("kind")], self._packs[check.edition]
        expect_fingerprint(check.expected_fingerprint, pack.fingerprint, "the pack")
        question = partial(odds, pack=pack, cards=read_cards(check.cards))
        chances, denominator = self._ask(check, question)
        outcomes = [
            pb.Chance(ruling=outcome_message(kind, outcome, sentence), numerator=numerator)
            for outcome, sentence, numerator in chances
        ]
        return pb.GetOddsResponse(
            outcomes=outcomes,
            denominator=denominator,
            edition=pack.id,
            fingerprint=pack.fingerprint,
        )

    def _has_long_text(self, check: pb.Check) -> bool:
        kind = KINDS[check.WhichOneof("kind")]
        fighters = (getattr(getattr(check, kind.name), role) for role in kind.fighters)
        return any(has_too_much_text(fighter, self._max_text) for fighter in fighters)

    def _request_faults(self, check: pb.Check) -> list[Fault]:
        """The faults that the engine does not look for."""
        faults: list[Fault] = []
        try:
            self._library.pack(check.edition)
        except Refusal as refusal:
            faults += refusal.faults
        kind = KINDS.get(check.WhichOneof("kind"))
        if kind is None:
            names = ", ".join(kind.name for kind in KINDS.values())
            return [*faults, Fault(Reason.MISSING_FIELD, "", f"names no check; set one of {names}")]
        for role in kind.fighters:
            fighter = getattr(getattr(check, kind.name), role)
            faults += text_faults(fighter, f"{kind.name}.{role}", self._max_text)
        return faults

    def _ask(self, check: pb.Check, question: Callable[[Any], T]) -> T:
        """Put a check whose edition and kind are known to the engine."""
        kind = KINDS[check.WhichOneof("kind")]
        inputs = kind.read(getattr(check, kind.name), self._packs[check.edition])
        try:
            return question(kind.engine_check._make(inputs))
        except Refusal as refusal:
            if refusal.faults[0].field.startswith("cards"):
                raise
            raise self._refusal(check) from None

    def _refusal(self, check: pb.Check) -> Refusal:
        """Every fault that can be found without making the check, by its path in the message."""
        faults = self._request_faults(check)
        if kind := KINDS.get(check.WhichOneof("kind")):
            pack = self._packs.get(check.edition, self._library.default)
            message = getattr(check, kind.name)
            try:
                checked(kind.engine_check._make(kind.read(message, pack)), pack)
            except Refusal as refusal:
                faults += [kind.locate(fault, message) for fault in refusal.faults]
        return Refusal(faults + impossible_numbers(read_cards(check.cards)))
