"""The faults of a pack, in words."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import ValidationError

from titlebout_engine.charts.schema import MAX_ID_BYTES, Entry
from titlebout_engine.faults import Fault, Reason, Refusal, quoted

PackProblem = tuple[str, str]  # where, and what is wrong

NOT_A_TABLE = "must be a table"
_LONGEST_MESSAGE = 1_000
_EXPECTED = {
    "int_type": "must be a whole number, without quotes",
    "float_type": "must be a number, without quotes",
    "bool_type": "must be true or false",
    "string_type": "must be a text in quotes",
    "list_type": "must be a list",
    "dict_type": NOT_A_TABLE,
    "model_type": NOT_A_TABLE,
}


def place(*keys: object) -> str:
    """A dotted path, in which an odd or long key is quoted."""
    plain = re.compile(rf"[\w*+-]{{1,{MAX_ID_BYTES}}}")
    return ".".join(str(key) if plain.fullmatch(str(key)) else quoted(key) for key in keys)


def under(parent: str, problems: Iterable[PackProblem]) -> list[PackProblem]:
    return [(".".join(filter(None, (parent, where))), what) for where, what in problems]


def closest(name: object, known: Iterable[str]) -> str | None:
    by_folded = {each.casefold(): each for each in known}
    matches = get_close_matches(str(name)[:MAX_ID_BYTES].casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def suggestion(name: object, known: Iterable[str]) -> str:
    match = closest(name, known)
    return "" if match is None else f"; did you mean {match!r}?"


def unknown(name: object, known: Iterable[str]) -> str:
    return f"{quoted(name)} is unknown{_advice(name, known)}"


def type_problems(model: type[Entry], error: ValidationError) -> Iterator[PackProblem]:
    for item in error.errors():
        path, kind, value = item["loc"], item["type"], item["input"]
        if kind == "missing":
            what = "is missing"
        elif kind == "extra_forbidden":
            what = f"is not a key here{_advice(path[-1], _keys_at(model, path[:-1]))}"
        elif kind == "literal_error":
            hint = suggestion(value, re.findall(r"'(\w+)'", item["ctx"]["expected"]))
            what = f"is {quoted(value)}; must be {item['ctx']['expected']}{hint}"
        else:
            rule = _EXPECTED.get(kind, item["msg"].removeprefix("Value error, "))
            what = rule if isinstance(value, dict | list) else f"is {quoted(value)}; {rule}"
        yield place(*path), what


def refusal(problems: Iterable[PackProblem], file: str = "") -> Refusal:
    return Refusal(
        Fault(Reason.INVALID_PACK, ": ".join(filter(None, (file, where))), _one_line(what))
        for where, what in dict.fromkeys(problems)
    )


def _one_line(text: str) -> str:
    """A message may repeat the pack's own names, which can be of any length and any characters."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[: _LONGEST_MESSAGE + 1])
    return shown if len(shown) <= _LONGEST_MESSAGE else f"{shown[:_LONGEST_MESSAGE]}..."


def _advice(name: object, known: Iterable[str]) -> str:
    choices = ", ".join(known)
    return suggestion(name, known) or (f"; use one of {choices}" if choices else "")


def _keys_at(model: Any, path: Iterable[int | str]) -> list[str]:
    for key in path:
        if key in model.model_fields:
            hint = model.model_fields[key].annotation
            inner = (each for each in (hint, *get_args(hint)) if hasattr(each, "model_fields"))
            model = next(inner, model)
    return list(model.model_fields)
