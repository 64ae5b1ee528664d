"""Turns a Check message into an encoded Ruling, or into its odds."""

import struct
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Fault, Reason, Refusal
from titlebout_engine.checks.odds import odds
from titlebout_engine.checks.ruling import Check, checked
from titlebout_engine.checks.table import Table, impossible_numbers
from titlebout_engine.ring.generator import new_seed
from titlebout_server.codec.inputs import KINDS, read_cards
from titlebout_server.codec.wire import FIXED64, tag
from titlebout_server.handlers.cache.steps import fillings
from titlebout_server.handlers.cache.templates import fill, make_template, outcome_message
from titlebout_server.handlers.cache.trees import MOST_BYTES, Memo, Shelf
from titlebout_server.handlers.packs import Packs, expect_fingerprint
from titlebout_server.limits import has_too_much_text, text_faults

_SEED_TAG = tag(pb.Ruling.SEED_FIELD_NUMBER, FIXED64)
_fixed64_field = struct.Struct("<cQ").pack
# Quicker than finding the method on each message.
_which: Any = pb.Check.WhichOneof


class Resolver:
    def __init__(self, packs: Packs, max_text: int, memo_bytes: int = MOST_BYTES) -> None:
        self._all_packs = packs
        self._packs = packs.by_edition
        self._max_text = max_text
        self._memo = Memo(packs.by_edition, memo_bytes)
        self._shelves = self._memo.shelves

    def shelf_for(self, check: pb.Check) -> Shelf:
        """Refuses a check whose edition or kind is unknown."""
        try:
            return self._shelves[check.edition][_which(check, "kind")]
        except KeyError:
            raise self._refusal(check) from None

    def ruling(self, check: pb.Check, shelf: Shelf) -> bytes:
        """The encoded ruling."""
        kind = shelf.kind
        if check.expected_fingerprint:
            expect_fingerprint(check.expected_fingerprint, shelf.pack.fingerprint, "the pack")
        message = getattr(check, kind.name)
        for role in kind.fighters:
            if has_too_much_text(getattr(message, role), self._max_text):
                raise self._refusal(check)
        cards, manual = check.cards, check.manual
        seed: int | None = check.seed
        if not seed and not check.HasField("seed"):
            seed = None if cards or manual else new_seed()
        rolls_from = None if manual else seed
        inputs = kind.read(message, shelf.pack)
        encoded = shelf.find(inputs, message, cards, rolls_from)
        if encoded is None:
            encoded = self._rule(check, shelf, inputs, rolls_from)
        return encoded if seed is None else encoded + _fixed64_field(_SEED_TAG, seed)

    def odds(self, check: pb.Check) -> pb.GetOddsResponse:
        if self._request_faults(check):
            raise self._refusal(check)
        shelf = self.shelf_for(check)
        kind, pack = shelf.kind, shelf.pack
        expect_fingerprint(check.expected_fingerprint, pack.fingerprint, "the pack")
        valid = self._checked(check, shelf, kind.read(getattr(check, kind.name), pack))
        chances, denominator = odds(valid, pack, read_cards(check.cards))
        outcomes = [
            pb.Chance(ruling=outcome_message(kind.name, outcome, sentence=words), numerator=ways)
            for outcome, words, ways in chances
        ]
        return pb.GetOddsResponse(
            outcomes=outcomes,
            denominator=denominator,
            edition=pack.id,
            fingerprint=pack.fingerprint,
        )

    def _rule(
        self, check: pb.Check, shelf: Shelf, inputs: tuple[Any, ...], seed: int | None
    ) -> bytes:
        """Put a check to the engine, and remember its ruling."""
        table = Table(shelf.pack, read_cards(check.cards), seed)
        template = make_template(shelf.kind, self._checked(check, shelf, inputs), table)
        self._memo.keep(shelf, inputs, table.readings, template)
        filled = [
            fillings(reading)[reading.draw.face] for reading in table.readings if reading.draw
        ]
        return fill(template, tuple(filled), getattr(check, shelf.kind.name))

    def _checked(self, check: pb.Check, shelf: Shelf, inputs: tuple[Any, ...]) -> Check[Any]:
        try:
            return checked(shelf.kind.engine_check._make(inputs), shelf.pack)
        except Refusal:
            raise self._refusal(check) from None

    def _request_faults(self, check: pb.Check) -> list[Fault]:
        """The faults that the engine does not look for."""
        faults: list[Fault] = []
        try:
            self._all_packs.pack(check.edition)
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

    def _refusal(self, check: pb.Check) -> Refusal:
        """Every fault that can be found without making the check, by its path in the message."""
        faults = self._request_faults(check)
        if kind := KINDS.get(check.WhichOneof("kind")):
            pack = self._packs.get(check.edition, self._all_packs.default)
            message = getattr(check, kind.name)
            try:
                checked(kind.engine_check._make(kind.read(message, pack)), pack)
            except Refusal as refusal:
                faults += [kind.locate(fault, message) for fault in refusal.faults]
        return Refusal(faults + impossible_numbers(read_cards(check.cards)))
