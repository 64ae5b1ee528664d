"""The example page's form for each check."""

from collections.abc import Iterator
from json import dumps as _quoted
from typing import Any, get_args

from scripts.checks.declared import declared, whole_card_fields
from titlebout.v1.adjudication_pb2 import Check
from titlebout_engine.checks.declaration import Declaration
from titlebout_engine.validation.terms import Span
from titlebout_server.codec.fields import field_at

_HEAD = """\
// The fields of each check, under their names in the API, with values that make a fair example.

import { enumeration, fighter, flag, group, list, number } from "./fields.js";

export const CHECK_KINDS = {"""


def source() -> str:
    lines = [_HEAD]
    for declaration, message in declared():
        lines.append(f"  {_key(declaration)}: (roster) => ({{")
        lines += [f"    {name}: {control}," for name, control in _fields(declaration, message)]
        lines.append("  }),")
    lines += ["};", "", "// The number that each check reads from its first card."]
    lines.append("export const FIRST_NUMBERS = {")
    lines += [
        f"  {_key(declaration)}: {_quoted(declaration.reads[0].name)},"
        for declaration, _ in declared()
        if declaration.reads
    ]
    return "\n".join([*lines, "};", ""])


def _key(declaration: Declaration) -> str:
    return str(field_at(Check.DESCRIPTOR, declaration.name).json_name)


def _fields(declaration: Declaration, message: Any) -> Iterator[tuple[str, str]]:
    whole_cards, hints = whole_card_fields(declaration, message), declaration.check.__annotations__
    controls: dict[Any, Any] = {}
    for name, spec in declaration.inputs.items():
        parts = spec.path.split(".")
        *parents, field = (field_at(message, ".".join(parts[: n + 1])) for n in range(len(parts)))
        within = controls
        for parent in parents:
            within = within.setdefault(parent, {})
        # An example among a player's own ratings could pass for the fighter's.
        is_rating = parents and parents[0] in whole_cards and not field.enum_type
        example = None if is_rating else spec.example
        within[field] = _control(field, spec.about.removesuffix("."), example, hints[name])
    for place, field in enumerate(whole_cards):
        label = _quoted(field.name.replace("_", " ").capitalize())
        if field.message_type:
            yield field.json_name, f"fighter({label}, roster, {place}, {_group(controls[field])})"
        else:
            yield field.json_name, f"flag({label})"
    for top in message.fields:
        if top not in whole_cards:
            yield top.json_name, _group(controls[top])


def _control(field: Any, label: str, example: Any, hint: Any = None) -> str:
    if field.is_repeated and (item := field.message_type):
        groups = (
            _group(
                {
                    part: _control(part, f"{item.name} {place}: {part.name}", value)
                    for part, value in zip(item.fields, values, strict=True)
                }
            )
            for place, values in enumerate(example, 1)
        )
        return f"group([{', '.join(groups)}])"
    if field.is_repeated:
        return f"list({_quoted(label)}, {_quoted(', '.join(map(str, example or ())))})"
    if field.enum_type:
        unspecified, *values = field.enum_type.values
        prefix = unspecified.name.removesuffix("_UNSPECIFIED")
        values = [unspecified] * (example == "unspecified") + values
        allowed = (value for value in values if _allows(hint, value.number))
        names = [value.name.removeprefix(f"{prefix}_") for value in allowed]
        chosen = names.index(example.upper()) if example else 0
        return f"enumeration({_quoted(label)}, {_quoted(prefix)}, {_quoted(names)}, {chosen})"
    if field.type == field.TYPE_BOOL:
        return f"flag({_quoted(label)})"
    return f"number({_quoted(label)}, {_quoted('' if example is None else example)})"


def _allows(hint: Any, number: int) -> bool:
    if isinstance(hint, Span):
        return hint.holds(number)
    return all(_allows(part, number) for part in get_args(hint))


def _group(controls: str | dict[Any, Any]) -> str:
    if isinstance(controls, str):
        return controls
    members = ", ".join(f"{field.json_name}: {_group(each)}" for field, each in controls.items())
    return f"group({{ {members} }})"
