"""A check's flags, derived from its builder in the SDK."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any

import typer
from google.protobuf.descriptor import FieldDescriptor

from titlebout import checks
from titlebout._builders import KINDS, Kind
from titlebout._fields import enum_words, misfit
from titlebout.v1.adjudication_pb2 import Check
from titlebout_cli.wording import enum_word

_CARD_HELP = {
    "d20": "The d20 of each card turned.",
    "rn": "The random number of each card turned.",
    "judge": "The judge's lean on the card turned.",
}


def _dashed(name: str) -> str:
    return name.replace("_", "-")


@dataclass(frozen=True)
class Flag:
    """A builder's argument. `path` leads from the `Check` to its field."""

    name: str
    path: str
    about: str
    is_card: bool = False

    @property
    def spelling(self) -> str:
        return f"--{_dashed(self.name)}"

    @property
    def field(self) -> Any:
        *parents, last = self.path.split(".")
        message: Any = Check.DESCRIPTOR
        for name in parents:
            message = message.fields_by_name[name].message_type
        return message.fields_by_name[last]

    @property
    def takes_many(self) -> bool:
        return self.is_card or bool(self.field.is_repeated)

    @property
    def default(self) -> bool | None:
        return False if self.field.type == FieldDescriptor.TYPE_BOOL else None

    @property
    def annotation(self) -> object:
        field, about = self.field, self.about
        if field.type == FieldDescriptor.TYPE_BOOL:
            return Annotated[bool, typer.Option(self.spelling, help=about)]
        if field.enum_type:
            about += f" One of: {', '.join(enum_words(field.enum_type))}."
            metavar = "WORD"
        elif field.message_type:
            metavar = "-".join(part.name.upper() for part in field.message_type.fields)
        else:
            metavar = "TEXT" if field.type == FieldDescriptor.TYPE_STRING else "N"
        option = typer.Option(self.spelling, help=about, metavar=metavar + ",..." * self.takes_many)
        return Annotated[list[str] | None if self.takes_many else str | None, option]

    def parse(self, given: Any) -> object:
        """The builder's argument, from what was typed."""
        if given is None or isinstance(given, bool):
            return given
        if self.takes_many:
            return [self._parse_one(item) for text in given for item in text.split(",")]
        return self._parse_one(given)

    def _parse_one(self, text: str) -> object:
        if self.field.message_type:
            names = [part.name for part in self.field.message_type.fields]
            if len(parts := text.split("-")) != len(names):
                raise misfit(self.spelling, "-".join(names).upper(), text)
            return tuple(map(self._number, parts))
        return self._number(text) if self.field.type == FieldDescriptor.TYPE_INT32 else text.strip()

    def _number(self, text: str) -> int:
        try:
            return int(text)
        except ValueError:
            raise misfit(self.spelling, "a whole number", text) from None

    def words(self, check: Check) -> Iterator[str]:
        """The flag as it would be typed for this check; nothing if the check leaves it out."""
        parent = reduce(getattr, self.path.split(".")[:-1], check)
        value = dict(parent.ListFields()).get(self.field)
        if value is None:
            return
        yield self.spelling
        if value is not True:
            yield ",".join(map(self._spell, value if self.takes_many else [value]))

    def _spell(self, value: Any) -> str:
        return enum_word(self.field.enum_type, value) if self.field.enum_type else str(value)


class CheckFlags:
    """All the flags of one check."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.command = _dashed(kind.name)
        self.inputs = [
            Flag(name, f"{kind.name}.{spec.path}", spec.about)
            for name, spec in kind.inputs.items()
            if not spec.needs_whole_card
        ]
        cards = [Flag(n, f"cards.{n}", _CARD_HELP[n], is_card=True) for n in kind.reads]
        self.all = self.inputs + cards

    def build(self, values: Mapping[str, object]) -> Check:
        parsed = {flag.name: flag.parse(values[flag.name]) for flag in self.all}
        return self.kind.build({**values, **parsed})

    def flag_of(self, field: str) -> str | None:
        """The flag that sets a field of a request, or a part of it."""
        path = re.sub(r"\[\d+]", "", field).removeprefix("check.")
        if path in ("edition", "seed"):
            return f"--{path}"
        related = (
            flag.spelling
            for flag in self.all
            if f"{path}.".startswith(f"{flag.path}.") or flag.path.startswith(f"{path}.")
        )
        return next(related, None)


FLAGS = {name: CheckFlags(kind) for name, kind in KINDS.items() if name in checks.__all__}


def command_line(check: Check) -> str:
    """The command that resolves a check, as far as the check is filled in."""
    flags = FLAGS[check.WhichOneof("kind") or ""]
    words = [word for flag in flags.inputs for word in flag.words(check)]
    edition = ["--edition", check.edition] if check.edition else []
    return shlex.join(["titlebout", "check", flags.command, *words, *edition])
