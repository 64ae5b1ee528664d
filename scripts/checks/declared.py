"""Each check's declaration beside its message, once the two are known to agree."""

import sys
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from typing import Any, get_args

from scripts.reference import proto_comments
from titlebout.v1.adjudication_pb2 import Check, Ruling
from titlebout.v1.ring_pb2 import Fighter
from titlebout_engine.checks.declaration import DECLARATIONS, Declaration
from titlebout_engine.validation.terms import Span
from titlebout_server.codec.fields import field_at


@cache
def declared() -> list[tuple[Declaration, Any]]:
    """In the order of the contract."""
    by_name = {declaration.name: declaration for declaration in DECLARATIONS.values()}
    members: Any = Check.DESCRIPTOR.oneofs_by_name["kind"].fields
    if odd := by_name.keys() ^ {member.name for member in members}:
        sys.exit(f"{', '.join(sorted(odd))}: must be both declared and a member of Check.kind")
    pairs = [(by_name[member.name], member.message_type) for member in members]
    if faults := [f"{pair[0].name}: {fault}" for pair in pairs for fault in _disagreements(*pair)]:
        sys.exit("\n".join(faults))
    return pairs


def whole_card_fields(declaration: Declaration, message: Any) -> list[Any]:
    """The fighters, and then the flags that say whether they are fatigued."""
    flags = {spec.when_fatigued[0] for spec in declaration.inputs.values() if spec.when_fatigued}
    fighters = [field for field in message.fields if field.message_type is Fighter.DESCRIPTOR]
    return fighters + [field for field in message.fields if field.name in flags]


def ranges(declaration: Declaration, name: str) -> list[Span]:
    """Of a number, or of a list's items and then its length."""

    def within(hint: Any) -> Iterator[Span]:
        for part in get_args(hint):
            if isinstance(part, EnumType):  # Its span picks words, not numbers.
                return
            yield from [part] if isinstance(part, Span) else within(part)

    return list(within(declaration.check.__annotations__[name]))


def _disagreements(declaration: Declaration, message: Any) -> Iterator[str]:
    if declaration.name not in Ruling.DESCRIPTOR.fields_by_name:
        yield "is not a member of Ruling.kind"
    unread = set(message.fields_by_name) - {f.name for f in whole_card_fields(declaration, message)}
    for name, spec in declaration.inputs.items():
        unread.discard(spec.path.partition(".")[0])
        try:
            field = field_at(message, spec.path)
            if spec.when_fatigued:
                field_at(message, spec.when_fatigued[0])
        except KeyError as missing:
            yield f"{message.name} lacks {missing}, which the input {name} needs"
            continue
        if "." not in spec.path and not field.message_type:
            comment = proto_comments().get(f"{message.name}.{field.name}", "")
            for span in ranges(declaration, name):
                if str(span) not in comment:
                    yield f"the comment on {message.name}.{field.name} must give the range {span}"
    yield from (f"no input reads {message.name}.{name}" for name in sorted(unread))
