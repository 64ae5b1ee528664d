"""The server's readers: a function for each check, from its message to the engine's inputs."""

from collections.abc import Iterator
from typing import Any

from scripts.checks.declared import declared
from titlebout_engine.checks.declaration import Declaration
from titlebout_server.codec.fields import field_at

_HEAD = '''"""Reads each check's message into the inputs of the engine's check, in order.

Nothing is validated: a missing field becomes None, and the engine names it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from titlebout_engine import checks
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import LONGEST_LIST
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.fields import bounded, optional


@lru_cache(maxsize=256)
def _needs(pack: Pack, check: Any, *inputs: Any) -> tuple[str, ...]:
    return tuple(check(*inputs).needs(pack))
'''


def source() -> str:
    lines = [_HEAD]
    for declaration, message in declared():
        lines += _reader(declaration, message)
    table = "".join(f"{each.name!r}: _{each.name}," for each, _ in declared())
    lines.append(f"READERS: dict[str, Callable[[Any, Pack], tuple[Any, ...]]] = {{{table}}}")
    return "\n".join(lines)


def _reader(declaration: Declaration, message: Any) -> Iterator[str]:
    name, check, inputs, _ = declaration
    defaults, engine_check = check._field_defaults, f"checks.{check.__name__}"
    values: dict[str, str] = {}
    for each, spec in inputs.items():
        if spec.from_wire:
            converter = f"_{name}_{each}"
            yield f"{converter}: Any = DECLARATIONS[{engine_check}].inputs[{each!r}].from_wire"
            values[each] = f"{converter}(asked.{spec.path})"
        else:
            values[each] = _value(message, "asked", spec.path, defaults.get(each))
        if spec.when_fatigued:
            flag, tired = spec.when_fatigued
            is_given = f"asked.{flag} and {_is_given(message, tired)}"
            values[each] = f"asked.{tired} if {is_given} else {values[each]}"
    # A whole card may be sent, and only the ratings that the check needs this time are judged.
    sometimes = [each for each, spec in inputs.items() if spec.when_fatigued and each in defaults]
    sometimes = sometimes if hasattr(check, "needs") else []
    yield f"def _{name}(asked: Any, pack: Pack) -> tuple[Any, ...]:"
    yield from (f"    {each} = {value}" for each, value in values.items() if each not in sometimes)
    if sometimes:
        known = ", ".join("None" if each in sometimes else each for each in inputs)
        yield f"    needs = _needs(pack, {engine_check}, {known})"
    for each in sometimes:
        yield f"    {each} = ({values[each]}) if {each!r} in needs else None"
    yield f"    return {', '.join(inputs)}" if len(inputs) > 1 else f"    return {_tuple(*inputs)}"


def _value(message: Any, root: str, path: str, default: Any = None) -> str:
    field, plain = field_at(message, path), f"{root}.{path}"
    if field.is_repeated and (item := field.message_type):
        parts = _tuple(*(_value(item, "item", part.name) for part in item.fields))
        return f"bounded({plain}, LONGEST_LIST, lambda item: {parts})"
    if field.is_repeated:
        return f"bounded({plain}, LONGEST_LIST)"
    if field.enum_type and default:
        return f"{plain} or {int(default)}"
    if not field.has_presence or default == 0:
        return plain
    holder, _, name = plain.rpartition(".")
    if default is None:
        return f"{plain} or optional({holder}, {name!r})"
    return f"{plain} if {holder}.HasField({name!r}) else {default!r}"


def _is_given(message: Any, path: str) -> str:
    holder, _, name = path.rpartition(".")
    has_presence = field_at(message, path).has_presence
    return f"asked.{holder}.HasField({name!r})" if has_presence else f"asked.{path}"


def _tuple(*items: str) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"
