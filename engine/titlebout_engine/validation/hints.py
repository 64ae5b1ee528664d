"""Checks values against their type hints, and reports every fault at once."""

from collections.abc import Callable, Collection, Container, Sequence
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from titlebout_engine.faults import Fault, Reason, Refusal, quoted
from titlebout_engine.validation import fast_path
from titlebout_engine.validation.terms import Span, Term

RecordT = TypeVar("RecordT", bound=tuple[Any, ...])


class Rule(NamedTuple):
    """What one field allows. `clean` takes a value and its path, and may add to the faults."""

    allowed: str
    clean: Callable[[Any, str, list[Fault]], Any]
    optional: bool = False
    # Enums are 0 when not given, as on the wire.
    zero_is_missing: bool = False
    fast: fast_path.Cleaner = fast_path.never

    def apply(self, value: Any, path: str, faults: list[Fault], needed: bool = False) -> Any:
        if value is not None and not (self.zero_is_missing and value == 0):
            return self.clean(value, path, faults)
        if needed or not self.optional:
            faults.append(Fault(Reason.MISSING_FIELD, path, f"is missing; give {self.allowed}"))
        return None


def validated(record: RecordT, needs: Collection[str] = ()) -> RecordT:
    """A named tuple with values of the proper types. `needs` names optional ones to demand."""
    try:
        cleaned: RecordT = _record_cleaner(type(record))(record)
        if not needs or None not in [getattr(cleaned, name) for name in needs]:
            return cleaned
    except fast_path.InDoubtError:
        pass
    faults: list[Fault] = []
    cleaned = _record(type(record), record, "", faults, needs)
    if faults:
        raise Refusal(faults)
    return cleaned


def validated_value(hint: Any, value: Any, path: str) -> Any:
    faults: list[Fault] = []
    cleaned = rule_for(hint).apply(value, path, faults)
    if faults:
        raise Refusal(faults)
    return cleaned


@cache
def rules_of(record: type) -> dict[str, Rule]:
    hints = get_type_hints(record, include_extras=True)
    return {name: rule_for(hint) for name, hint in hints.items()}


@cache
def rule_for(hint: Any) -> Rule:
    if get_origin(hint) in (Union, UnionType):
        (inner,) = (option for option in get_args(hint) if option is not NoneType)
        rule = rule_for(inner)
        clean = fast_path.optional(rule.fast, rule.zero_is_missing)
        return rule._replace(optional=True, fast=clean)
    if get_origin(hint) is Annotated:
        inner, span = get_args(hint)
        if inner is int:
            return Rule(str(span), partial(_number, span), fast=fast_path.number(span))
        item = rule_for(get_args(inner)[0])
        clean = fast_path.items(span, item.fast)
        return Rule(f"{span} items", partial(_items, span, item), fast=clean)
    if hint is bool:
        return Rule("true or false", _flag, fast=fast_path.flag)
    if hint is str:
        return Rule("a text", _text)
    if issubclass(hint, Term):
        clean = fast_path.term(hint)
        return Rule(_choices(hint), partial(_term, hint), zero_is_missing=True, fast=clean)
    return Rule(", ".join(hint._fields), partial(_record, hint), fast=_record_cleaner(hint))


@cache
def _record_cleaner(record: type) -> fast_path.Cleaner:
    return fast_path.record(record, [rule.fast for rule in rules_of(record).values()])


def _choices(terms: type[Term]) -> str:
    return f"one of {', '.join(terms.__members__)}"


def _number(span: Span, value: Any, path: str, faults: list[Fault]) -> Any:
    try:
        # 3.0 passes because it equals 3, and so would find the memoised ruling for 3 anyway.
        if (number := int(value)) == value and span.holds(number):
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    faults.append(Fault(Reason.OUT_OF_RANGE, path, f"is {quoted(value)}; must be {span}"))
    return None


def _flag(value: Any, path: str, faults: list[Fault]) -> bool:
    if value not in (True, False):
        message = f"is {quoted(value)}; must be true or false"
        faults.append(Fault(Reason.UNKNOWN_VALUE, path, message))
    return bool(value)


def _text(value: Any, path: str, faults: list[Fault]) -> Any:
    if not isinstance(value, str):
        faults.append(Fault(Reason.UNKNOWN_VALUE, path, f"is {quoted(value)}; must be a text"))
    return value


def _term(terms: type[Term], value: Any, path: str, faults: list[Fault]) -> Any:
    try:
        return terms(value)
    except ValueError:
        message = f"is {quoted(value)}; must be {_choices(terms)}"
        faults.append(Fault(Reason.UNKNOWN_VALUE, path, message))
        return None


def _items(length: Span, item: Rule, values: Any, path: str, faults: list[Fault]) -> Any:
    if isinstance(values, Sequence) and length.holds(len(values)):
        return tuple(item.apply(value, f"{path}[{i}]", faults) for i, value in enumerate(values))
    found = f"has {len(values)}" if isinstance(values, Sequence) else f"is {quoted(values)}"
    reason = Reason.MISSING_FIELD if values in ((), []) else Reason.WRONG_LENGTH
    faults.append(Fault(reason, path, f"{found}; must have {length} items"))
    return None


def _record(
    record: Any, values: Any, path: str, faults: list[Fault], needs: Container[str] = ()
) -> Any:
    rules = rules_of(record)
    if not isinstance(values, Sequence) or len(values) != len(rules):
        faults.append(Fault(Reason.WRONG_LENGTH, path, f"must hold {', '.join(rules)}"))
        return None
    prefix = path and f"{path}."
    return record._make(
        [
            rule.apply(value, prefix + name, faults, name in needs)
            for (name, rule), value in zip(rules.items(), values, strict=True)
        ]
    )
