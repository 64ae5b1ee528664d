"""A ruling's message, encoded as far as it does not depend on the request.

Encoded messages can be joined, so a template is the pieces of `ruling_message`, with a gap in each
step for the numbers that its card decides. Filling one in is several times quicker than building
the message.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Card, FollowUp, Ruling, Step
from titlebout_engine.checks.table import Modifier, modified
from titlebout_engine.ring.cards import JUDGE, NUMBERS, Number
from titlebout_server.codec.fields import fields_of
from titlebout_server.codec.rulings import follow_up_message, inherited_fields, ruling_message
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


# An encoded Ruling without its seed and with gaps in its steps, and the follow-ups to add to it.
Template = tuple[bytes, tuple[_OpenFollowUp, ...]]


def make_template(kind: str, ruling: Ruling[Any]) -> Template:
    encoded = _literal(embed(pb.Ruling.SENTENCE_FIELD_NUMBER, ruling.sentence.encode()))
    encoded += _outcome(kind, ruling.outcome, ruling.edition, ruling.fingerprint)
    for step in ruling.steps:
        encoded += _step_with_gap(step) if step.card else _step(step, 0)
    waiting: list[_OpenFollowUp] = []
    for name, known in ruling.follow_ups:
        follow_up = _open(kind, ruling.edition, name, tuple(known.items()))
        # They must stay in order, so those after an open one wait too.
        if waiting or follow_up.messages or follow_up.flags:
            waiting.append(follow_up)
        else:
            encoded += _literal(follow_up.complete(None))
    return encoded, tuple(waiting)


def fill(template: Template, filled: list[bytes], asked: Any) -> bytes:
    """`filled` has one of the `fillings` for each card, and `asked` is the inputs' message."""
    encoded, follow_ups = template
    encoded %= tuple(filled)
    for follow_up in follow_ups:
        encoded += follow_up.complete(asked)
    return encoded


@lru_cache(maxsize=256)
def number_on(card: Card) -> tuple[Number, int]:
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
fillings = cache(Fillings)


def _step_with_gap(step: Step) -> bytes:
    assert step.card
    number, face = number_on(step.card)
    # Every face's filling is as long, since no roll needs a second byte.
    gap_bytes = len(fillings(number.name, step.modifiers)[face])
    if number is JUDGE:  # Its roll is the lead, which the card does not decide.
        return _step(step._replace(card=None), gap_bytes) + _GAP
    rest = step._replace(card=None, roll=None, modifiers=(), modified_roll=None)
    return _step(rest, gap_bytes) + _GAP


@lru_cache(maxsize=2048)
def _step(step: Step, gap_bytes: int) -> bytes:
    fields = pb.Step(**fields_of(step)).SerializeToString()
    return _literal(header(pb.Ruling.STEPS_FIELD_NUMBER, len(fields) + gap_bytes) + fields)


@lru_cache(maxsize=1024)
def _outcome(kind: str, outcome: Any, edition: str, fingerprint: str) -> bytes:
    bare = Ruling(outcome, "", (), (), edition, fingerprint)
    return _literal(ruling_message(kind, bare, None).SerializeToString())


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
