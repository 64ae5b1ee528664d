"""One flag, derived from an argument in the SDK and the field that it sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any

import typer
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from titlebout.toolkit import enum_words, misfit
from titlebout_cli.flags import as_in_files
from titlebout_cli.wording import dashed, enum_word


@dataclass(frozen=True)
class Flag:
    """A builder's argument. `path` leads from the `root` message to its field."""

    root: type[Message]
    name: str
    path: str
    about: str
    is_card: bool = False
    more_words: tuple[str, ...] = ()

    @property
    def spelling(self) -> str:
        return f"--{dashed(self.name)}"

    @property
    def field(self) -> Any:
        *parents, last = self.path.split(".")
        message: Any = self.root.DESCRIPTOR
        for name in parents:
            message = message.fields_by_name[name].message_type
        return message.fields_by_name[last]

    @property
    def takes_many(self) -> bool:
        return self.is_card or bool(self.field.is_repeated)

    @property
    def can_be_off(self) -> bool:
        """Whether false differs from nothing."""
        return bool(self.field.has_presence)

    @property
    def default(self) -> bool | None:
        is_switch = self.field.type == FieldDescriptor.TYPE_BOOL and not self.can_be_off
        return False if is_switch else None

    @property
    def choices(self) -> list[str]:
        return [*enum_words(self.field.enum_type), *self.more_words]

    @property
    def annotation(self) -> object:
        field, about = self.field, self.about
        if field.type == FieldDescriptor.TYPE_BOOL:
            off = f"/--no-{dashed(self.name)}" if self.can_be_off else ""
            return Annotated[bool | None, typer.Option(self.spelling + off, help=about)]
        if field.enum_type:
            if "One of:" not in about:  # An input that takes only some words lists them itself.
                about += f" One of: {', '.join(self.choices)}."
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
            return [self._parse_one(item) for text in given for item in as_in_files.items(text)]
        return self._parse_one(given)

    def word_for(self, text: str) -> str | None:
        """The choice that the text stands for, in any spelling that a file may use."""
        word = text.strip().lower()
        return word if word in self.choices else as_in_files.word(self.field.enum_type, text)

    def _parse_one(self, text: str) -> object:
        if self.field.message_type:
            names = [part.name for part in self.field.message_type.fields]
            if len(parts := text.split("-")) != len(names):
                raise misfit(self.spelling, "-".join(names).upper(), text)
            return tuple(map(self._number, parts))
        if self.field.enum_type:
            return self.word_for(text) or text.strip()
        return self._number(text) if self.field.type == FieldDescriptor.TYPE_INT32 else text.strip()

    def _number(self, text: str) -> int:
        try:
            return int(text)
        except ValueError:
            if (number := as_in_files.number(text)) is None:
                raise misfit(self.spelling, "a whole number", text) from None
            return number

    def words(self, check: Message) -> Iterator[str]:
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


def flag_at(path: str, flags: Iterable[Flag]) -> str | None:
    """The flag that sets the field at this path, or a part of it."""
    related = (
        flag.spelling
        for flag in flags
        if f"{path}.".startswith(f"{flag.path}.") or flag.path.startswith(f"{path}.")
    )
    return next(related, None)
