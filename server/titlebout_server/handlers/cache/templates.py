"""Encodes the engine's rulings ahead of time, as far as they do not depend on the request."""

from functools import lru_cache
from typing import Any, NamedTuple

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.ruling import Check, follow_ups_of
from titlebout_engine.checks.table import Table
from titlebout_server.codec.inputs import KINDS, Kind
from titlebout_server.codec.wire import embed, fields_of, header, true_flag
from titlebout_server.handlers.cache.steps import literal, step_template

# A follow-up inherits these from the check that led to it, where both have them.
_INHERITED_MESSAGES = frozenset({"fighter", "puncher", "referee"})
_INHERITED_FLAGS = frozenset({"fatigued", "puncher_fatigued"})


_SENTENCE = pb.Ruling.SENTENCE_FIELD_NUMBER
_FOLLOW_UPS = pb.Ruling.FOLLOW_UPS_FIELD_NUMBER


class OpenFollowUp(NamedTuple):
    """A follow-up that still lacks the caller's fighters or referee."""

    edition: bytes
    kind_number: int
    known: bytes
    # Each field to inherit, with its number in the follow-up.
    messages: tuple[tuple[str, int], ...]
    flags: tuple[tuple[str, int], ...]

    def complete(self, source: Any) -> bytes:
        edition, kind_number, inputs, messages, flags = self
        for name, number in messages:
            if part := getattr(source, name).SerializeToString():
                inputs += header(number, len(part)) + part
        for name, number in flags:
            if getattr(source, name):
                inputs += true_flag(number)
        check = edition + header(kind_number, len(inputs)) + inputs
        return header(_FOLLOW_UPS, len(check)) + check


# An encoded Ruling without its seed and with gaps in its steps, and the follow-ups to add to it.
Template = tuple[bytes, tuple[OpenFollowUp, ...]]


def fill(template: Template, fillings: tuple[bytes, ...], source: Any) -> bytes:
    encoded, follow_ups = template
    encoded %= fillings
    for follow_up in follow_ups:
        encoded += follow_up.complete(source)
    return encoded


def make_template(kind: Kind, check: Check[Any], table: Table) -> Template:
    """Rule on a check whose inputs are valid."""
    outcome = check.rule(table)
    parts = [
        literal(embed(_SENTENCE, check.describe(outcome).encode())),
        _outcome(table.pack, kind.name, outcome),
        *map(step_template, table.readings),
    ]
    follow_ups: list[OpenFollowUp] = []
    for name, known in follow_ups_of(check, outcome):
        follow_up = _open(kind.name, table.pack.id, name, tuple(known.items()))
        # They must stay in order, so those after an open one wait too.
        if follow_ups or follow_up.messages or follow_up.flags:
            follow_ups.append(follow_up)
        else:
            parts.append(literal(follow_up.complete(None)))
    return b"".join(parts), tuple(follow_ups)


def outcome_message(kind: str, outcome: Any, **more: Any) -> pb.Ruling:
    return pb.Ruling(**{kind: fields_of(outcome)}, **more)


@lru_cache(maxsize=1024)
def _outcome(pack: Pack, kind: str, outcome: Any) -> bytes:
    message = outcome_message(kind, outcome, edition=pack.id, fingerprint=pack.fingerprint)
    return literal(message.SerializeToString())


@lru_cache(maxsize=1024)
def _open(source: str, edition: str, name: str, known: tuple[tuple[str, Any], ...]) -> OpenFollowUp:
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
