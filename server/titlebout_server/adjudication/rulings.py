"""Encodes the engine's rulings ahead of time, as far as they do not depend on the request."""

from functools import lru_cache
from typing import Any, NamedTuple

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import FollowUp, Ruling, Step
from titlebout_server.adjudication.inputs import KINDS, Kind
from titlebout_server.wire import embed, fields_of, header, true_flag

# A follow-up inherits these from the check that led to it, where both have them.
_INHERITED_MESSAGES = frozenset({"fighter", "puncher", "referee"})
_INHERITED_FLAGS = frozenset({"fatigued", "puncher_fatigued"})


class OpenFollowUp(NamedTuple):
    """A follow-up that still lacks the caller's fighters or referee."""

    edition: bytes
    kind_number: int
    known: bytes
    # Each field to inherit, with its number in the follow-up.
    messages: tuple[tuple[str, int], ...]
    flags: tuple[tuple[str, int], ...]

    def complete(self, source: Any) -> bytes:
        inputs = self.known
        for name, number in self.messages:
            if part := getattr(source, name).SerializeToString():
                inputs += header(number, len(part)) + part
        for name, number in self.flags:
            if getattr(source, name):
                inputs += true_flag(number)
        check = self.edition + header(self.kind_number, len(inputs)) + inputs
        return header(pb.Ruling.FOLLOW_UPS_FIELD_NUMBER, len(check)) + check


class Prepared(NamedTuple):
    """An encoded Ruling without its seed and its open follow-ups."""

    encoded: bytes
    open_follow_ups: tuple[OpenFollowUp, ...]
    labels: tuple[str, str]


def prepare(kind: Kind, ruling: Ruling[Any]) -> Prepared:
    message = outcome_message(kind, ruling.outcome, ruling.sentence)
    message.edition, message.fingerprint = ruling.edition, ruling.fingerprint
    parts = [message.SerializeToString(), *map(_encoded_step, ruling.steps)]
    follow_ups = tuple(_open(kind, ruling.edition, each) for each in ruling.follow_ups)
    if not any(each.messages or each.flags for each in follow_ups):
        parts += [each.complete(None) for each in follow_ups]
        follow_ups = ()
    return Prepared(b"".join(parts), follow_ups, _labels(ruling.edition, kind.name))


def outcome_message(kind: Kind, outcome: Any, sentence: str) -> pb.Ruling:
    return pb.Ruling(sentence=sentence, **{kind.name: fields_of(outcome)})


@lru_cache(maxsize=1024)
def _labels(edition: str, kind: str) -> tuple[str, str]:
    return edition, kind


@lru_cache(maxsize=1024)
def _encoded_step(step: Step) -> bytes:
    return embed(pb.Ruling.STEPS_FIELD_NUMBER, pb.Step(**fields_of(step)).SerializeToString())


def _open(source: Kind, edition: str, follow_up: FollowUp) -> OpenFollowUp:
    return _open_once(source.name, edition, follow_up.check, tuple(follow_up.known.items()))


@lru_cache(maxsize=1024)
def _open_once(
    source: str, edition: str, name: str, known: tuple[tuple[str, Any], ...]
) -> OpenFollowUp:
    member = pb.Check.DESCRIPTOR.fields_by_name[name]
    inputs = getattr(pb.Check(), name)
    for engine_input, value in known:
        # The others lie within the fighters or the referee, which are inherited whole.
        if KINDS[name].path(engine_input) == engine_input:
            setattr(inputs, engine_input, value)
    shared = [
        (f.name, f.number) for f in inputs.DESCRIPTOR.fields if f.name in KINDS[source].fields
    ]
    return OpenFollowUp(
        pb.Check(edition=edition).SerializeToString(),
        member.number,
        inputs.SerializeToString(),
        tuple(field for field in shared if field[0] in _INHERITED_MESSAGES),
        tuple(field for field in shared if field[0] in _INHERITED_FLAGS),
    )
