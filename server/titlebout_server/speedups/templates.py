"""A ruling's message, encoded as far as it does not depend on the request.

Encoded messages can be joined, so a template is the pieces of `ruling_message`, with a gap in each
step for the numbers that its card decides. Filling one in is several times quicker than building
the message.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Card, FollowUp, Ruling, Step
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.memo import Turn
from titlebout_engine.checks.table import Modifier, modified
from titlebout_engine.ring.cards import JUDGE, NUMBERS, Number
from titlebout_server.codec.fields import fields_of
from titlebout_server.codec.rulings import follow_up_message, inherited_fields, ruling_message
from titlebout_server.speedups.equivalence import equivalent_faces
from titlebout_server.speedups.wire import embed, header, true_flag

# Templates are filled in with the `%` operator.
_GAP = b"%b"
_FOLLOW_UPS = pb.Ruling.FOLLOW_UPS_FIELD_NUMBER


class _OpenFollowUp(NamedTuple):
    """A follow-up that still lacks what it inherits."""

    edition: bytes
    kind_number: int
    known: bytes
    # Each field to inherit, with its number in the follow-up.
    messages: tuple[tuple[str, int], ...]
    flags: tuple[tuple[str, int], ...]

    def complete(self, asked: Any) -> bytes:
        edition, kind_number, inputs, messages, flags = self
        for name, number in messages:
            if part := getattr(asked, name).SerializeToString():
                inputs += header(number, len(part)) + part
        for name, number in flags:
            if getattr(asked, name):
                inputs += true_flag(number)
        check = edition + header(kind_number, len(inputs)) + inputs
        return header(_FOLLOW_UPS, len(check)) + check


# An encoded Ruling without its seed: what precedes its steps, its steps with their gaps, and the
# follow-ups that are still to be completed.
Template = tuple[bytes, bytes, tuple[_OpenFollowUp, ...]]
Filled = tuple[bytes, ...]


def make_template(
    pack: Pack, kind: str, ruling: Ruling[Any]
) -> tuple[Template, list[Turn], Filled]:
    """With the turns of the cards that lead to it, and what its own cards put in its gaps."""
    outcome, sentence, steps, follow_ups, edition, fingerprint, _ = ruling
    head = embed(pb.Ruling.SENTENCE_FIELD_NUMBER, sentence.encode())
    head += _outcome(kind, outcome, edition, fingerprint)
    body, filled = b"", []
    turns: list[Turn] = []
    for step in steps:
        if not step.card:
            body += _step(step, 0)
            continue
        number, face = _number_on(step.card)
        labels = _fillings(number.name, step.modifiers)
        turns.append((number, equivalent_faces(pack, step, number, face), labels))
        filled.append(labels[face])
        # The gap holds the card and the rolls, but a judge's roll is the lead, so it stays.
        rolls = step[3:6] if number is JUDGE else (None, (), None)
        # Every face's filling is as long, since no roll needs a second byte.
        body += _step((*step[:2], None, *rolls, *step[6:]), len(labels[face])) + _GAP
    waiting: list[_OpenFollowUp] = []
    for name, known in follow_ups:
        follow_up = _open(kind, edition, name, tuple(known.items()))
        # They must stay in order, so those after an open one wait too.
        if waiting or follow_up.messages or follow_up.flags:
            waiting.append(follow_up)
        else:
            body += _literal(follow_up.complete(None))
    return (head, body, tuple(waiting)), turns, tuple(filled)


@lru_cache(maxsize=256)
def _number_on(card: Card) -> tuple[Number, int]:
    """The number that a step's card shows, and its face."""
    return next((NUMBERS[n], face) for n, face in card._asdict().items() if face is not None)


class Fillings(dict[int, bytes]):
    """What goes into the gap of a step that read this number, by the face."""

    def __init__(self, name: str, modifiers: tuple[Modifier, ...]) -> None:
        self._number, self._modifiers = NUMBERS[name], modifiers

    def __missing__(self, face: int) -> bytes:
        number, modifiers = self._number, self._modifiers
        step = pb.Step(card=fields_of(number.on_a_card(face)), modifiers=fields_of(modifiers))
        if number is not JUDGE:
            step.roll, step.modified_roll = face, modified(number, face, modifiers)
        return self.setdefault(face, step.SerializeToString())


# The packs of one server have only a few sets of modifiers.
_fillings = cache(Fillings)


@lru_cache(maxsize=2048)
def _step(step: tuple[Any, ...], gap_bytes: int) -> bytes:
    """Takes the fields of a `Step`, since slicing them is quicker than `_replace`."""
    fields = pb.Step(**fields_of(Step._make(step))).SerializeToString()
    return _literal(header(pb.Ruling.STEPS_FIELD_NUMBER, len(fields) + gap_bytes) + fields)


@lru_cache(maxsize=1024)
def _outcome(kind: str, outcome: Any, edition: str, fingerprint: str) -> bytes:
    bare = Ruling(outcome, "", (), (), edition, fingerprint)
    return ruling_message(kind, bare, None).SerializeToString()


@lru_cache(maxsize=1024)
def _open(kind: str, edition: str, name: str, known: tuple[tuple[str, Any], ...]) -> _OpenFollowUp:
    check = follow_up_message(edition, FollowUp(name, dict(known)))
    inherited = inherited_fields(kind, name)
    return _OpenFollowUp(
        pb.Check(edition=edition).SerializeToString(),
        pb.Check.DESCRIPTOR.fields_by_name[name].number,
        getattr(check, name).SerializeToString(),
        tuple((field.name, field.number) for field in inherited if field.message_type),
        tuple((field.name, field.number) for field in inherited if not field.message_type),
    )


def _literal(encoded: bytes) -> bytes:
    return encoded.replace(b"%", b"%%")
