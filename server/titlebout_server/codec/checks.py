"""Each check's message to and from the engine's inputs, as its declaration maps them."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.ring_pb2 import CardDraw, Fighter
from titlebout_engine import Card, Fault
from titlebout_engine.checks.declaration import DECLARATIONS, Declaration
from titlebout_server.codec.fields import field_at, fields_of, optional
from titlebout_server.codec.readers import READERS

# More than any check reads; spare cards are never looked at.
_CARDS_IN_REACH = 4


class CheckCodec:
    def __init__(self, declaration: Declaration) -> None:
        self.name, self.check, self._inputs, _ = declaration
        self.read = READERS[self.name]
        self.fields = field_at(Check.DESCRIPTOR, self.name).message_type.fields
        self.fighters = [f.name for f in self.fields if f.message_type is Fighter.DESCRIPTOR]

    def write(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Inputs by name, as keyword arguments for the message."""
        nested: dict[str, Any] = {}
        for name, value in inputs.items():
            spec, target = self._inputs[name], nested
            *parents, field = spec.path.split(".")
            for parent in parents:
                target = target.setdefault(parent, {})
            value = spec.to_wire(value) if spec.to_wire else value
            target[field] = fields_of(value) if isinstance(value, tuple) else value
        return nested

    def locate(self, fault: Fault, asked: Any) -> Fault:
        """An engine's fault, with its field named as the caller wrote it."""
        name, bracket, item = fault.field.partition("[")
        spec = self._inputs[name]
        path = spec.path
        if spec.when_fatigued and getattr(asked, spec.when_fatigued[0]):
            ratings, _, rating = spec.when_fatigued[1].rpartition(".")
            if any(field.name == rating for field, _ in attrgetter(ratings)(asked).ListFields()):
                path = spec.when_fatigued[1]
        return fault._replace(field=f"{self.name}.{path}{bracket}{item}")


_DECLARED = {declaration.name: declaration for declaration in DECLARATIONS.values()}
CODECS = {name: CheckCodec(_DECLARED[name]) for name in READERS}


def read_cards(cards: Sequence[CardDraw]) -> tuple[Card, ...]:
    if not cards:
        return ()
    drawn: Sequence[Any] = cards[:_CARDS_IN_REACH]
    return tuple(
        Card(
            optional(c, "rn"),
            optional(c, "d20"),
            c.judge,
            optional(c, "injury"),
            optional(c, "special"),
        )
        for c in drawn
    )
