"""The SDK's builder for each check, and the clients' method for it."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from scripts.checks.declared import declared, ranges, whole_card_fields
from titlebout_engine.checks.declaration import Declaration
from titlebout_engine.validation.hints import rules_of
from titlebout_server.codec.fields import field_at

_BUILDERS_HEAD = '''"""One builder for each check. Each returns a `Check` message from flat keyword arguments.

Every builder also takes `edition`, `seed`, `manual`, and the cards that were turned: either
`d20`, `rn`, `judge`, `injury` and `special` (each a value or a list) or `cards`. An enum is a word
in any case, or its proto value. Ranges and required inputs are the server's to judge.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Unpack

from titlebout._requests.builders import Keyword, Options, builder
from titlebout.v1 import bouts_pb2, checks_pb2, ring_pb2
'''  # noqa: E501
_METHODS_HEAD = '''"""The clients' method for each check."""

from titlebout import checks
from titlebout._calls.adjudication import resolving


class CheckMethods:'''


def builders() -> str:
    lines = [_BUILDERS_HEAD, f"__all__ = {sorted(each.name for each, _ in declared())}"]
    for declaration, message in declared():
        keywords = list(_keywords(declaration, message))
        parameters = [*["*"] * bool(keywords), *keywords, "**options: Unpack[Options]"]
        lines += [
            f"@builder({', '.join(repr(number.name) for number in declaration.reads)})",
            f"def {declaration.name}({', '.join(parameters)}) -> None:",
            f'    """{declaration.check.__doc__}"""',
        ]
    return "\n".join(lines)


def methods() -> str:
    names = [declaration.name for declaration, _ in declared()]
    return "\n".join([_METHODS_HEAD, *(f"    {name} = resolving(checks.{name})" for name in names)])


def _keywords(declaration: Declaration, message: Any) -> Iterator[str]:
    for name, spec in declaration.inputs.items():
        field, about = field_at(message, spec.path), spec.about
        if (spans := ranges(declaration, name)) and not field.message_type:
            about += f" {'Each is' if field.is_repeated else 'It is'} {spans[0]}."
        elif field.enum_type:
            words = rules_of(declaration.check)[name].allowed.lower().removeprefix("one of ")
            if len(words.split()) < len(field.enum_type.values) - 1:
                about += f" One of: {words}."
        path = "" if spec.path == spec.keyword else f", {spec.path!r}"
        # A keyword that is named after a message on its path takes that message too.
        whole = message.fields_by_name.get(spec.keyword) if path else None
        yield _keyword(spec.keyword, field, f"Keyword({about!r}{path})", whole)
    for field in whole_card_fields(declaration, message):
        about = "A whole fighter card." if field.message_type else "Read its fatigued ratings."
        yield _keyword(field.name, field, f"Keyword({about!r}, needs_whole_card=True)")


def _keyword(name: str, field: Any, about: str, whole: Any = None) -> str:
    hint = _hint(field) + (f" | {_hint(whole)}" if whole else "")
    if field.is_repeated:
        return f"{name}: Annotated[Iterable[{hint}] | None, {about}] = None"
    if hint == "bool" and not field.has_presence:
        return f"{name}: Annotated[bool, {about}] = False"
    return f"{name}: Annotated[{hint} | None, {about}] = None"


def _hint(field: Any) -> str:
    if field.enum_type:
        return f"str | {_stub(field.enum_type)}.ValueType"
    if (message := field.message_type) and field.is_repeated:
        parts = ", ".join(map(_hint, message.fields))
        return f"tuple[{parts}] | Mapping[str, int] | {_stub(message)}"
    scalars = {field.TYPE_BOOL: "bool", field.TYPE_STRING: "str"}
    return _stub(message) if message else scalars.get(field.type, "int")


def _stub(descriptor: Any) -> str:
    return f"{PurePosixPath(descriptor.file.name).stem}_pb2.{descriptor.name}"
