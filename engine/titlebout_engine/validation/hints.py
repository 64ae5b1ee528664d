"""Checks values against their type hints, and reports every fault at once."""

from collections import ChainMap
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

from titlebout_engine.faults import Fault, Reason, Refusal, quoted
from titlebout_engine.validation.terms import Span, Term

RecordT = TypeVar("RecordT", bound=tuple[Any, ...])

# A tuple is tested for first, since the abstract test is slow.
_SEQUENCES = (tuple, Sequence)
# Annotates a record that callers send again and again, as they do a game's fighters.
RECURS = object()
_ANY_TERM = Span(0)


class Rule(NamedTuple):
    """What one field allows. `apply` takes a value and its path, and may add to the faults."""

    allowed: str
    apply: Callable[[Any, str, list[Fault]], Any]
    optional: bool = False
    # Enums are 0 when not given, as on the wire.
    zero_is_missing: bool = False


def validated(record: RecordT, needs: Collection[str] = ()) -> RecordT:
    """A named tuple with values of the proper types. `needs` names optional ones to demand."""
    cleaned: RecordT = _applied(_record(type(record), tuple(needs)), record, "")
    return cleaned


def validated_value(hint: Any, value: Any, path: str) -> Any:
    return _applied(rule_for(hint), value, path)


def _applied(rule: Rule, value: Any, path: str) -> Any:
    faults: list[Fault] = []
    cleaned = rule.apply(value, path, faults)
    if faults:
        raise Refusal(faults)
    return cleaned


@cache
def rules_of(record: Any, needs: tuple[str, ...] = ()) -> dict[str, Rule]:
    hints = ChainMap(*map(get_annotations, record.__mro__))
    return {name: rule_for(hints[name], name in needs) for name in record._fields}


@cache
def rule_for(hint: Any, needed: bool = False) -> Rule:
    if get_origin(hint) in (Union, UnionType):
        (inner,) = (option for option in get_args(hint) if option is not NoneType)
        return rule_for(inner) if needed else optional(rule_for(inner))
    if get_origin(hint) is Annotated:
        inner, span, *_ = get_args(hint)
        if span is RECURS:
            return _remembering(rule_for(inner))
        if not isinstance(span, Span):
            return rule_for(inner, needed)
        if get_origin(inner) is tuple:
            return _items(span, rule_for(get_args(inner)[0]))
        return _number(span) if inner is int else _term(inner, span)
    if hint is bool:
        return _plain("true or false", lambda value: value in (True, False), bool)
    if hint is str:
        return _plain("a text", lambda value: isinstance(value, str), lambda text: text)
    return _term(hint) if issubclass(hint, Term) else _record(hint)


def _fault(reason: Reason, path: str, value: Any, allowed: str) -> Fault:
    if value is None:
        return Fault(Reason.MISSING_FIELD, path, f"is missing; give {allowed}")
    return Fault(reason, path, f"is {quoted(value)}; must be {allowed}")


def optional(rule: Rule) -> Rule:
    def apply(value: Any, path: str, faults: list[Fault]) -> Any:
        if value is None or (rule.zero_is_missing and value == 0):
            return None
        return rule.apply(value, path, faults)

    return rule._replace(apply=apply, optional=True)


def _remembering(rule: Rule) -> Rule:
    valid = lru_cache(maxsize=256)(lambda value: _applied(rule, value, ""))

    def apply(value: Any, path: str, faults: list[Fault]) -> Any:
        try:
            return valid(value)
        except (Refusal, TypeError):  # It is faulty, or holds a list.
            return rule.apply(value, path, faults)

    return rule._replace(apply=apply)


def _number(span: Span) -> Rule:
    low, high = span

    def apply(value: Any, path: str, faults: list[Fault]) -> Any:
        try:
            # 3.0 passes because it equals 3, and so would find the memoised ruling for 3 anyway.
            if low <= (number := int(value)) == value and (high is None or number <= high):
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        faults.append(_fault(Reason.OUT_OF_RANGE, path, value, str(span)))
        return None

    return Rule(str(span), apply)


def _plain(allowed: str, is_valid: Callable[[Any], bool], clean: Callable[[Any], Any]) -> Rule:
    def apply(value: Any, path: str, faults: list[Fault]) -> Any:
        if is_valid(value):
            return clean(value)
        faults.append(_fault(Reason.UNKNOWN_VALUE, path, value, allowed))
        return None

    return Rule(allowed, apply)


def _term(terms: type[Term], span: Span = _ANY_TERM) -> Rule:
    allowed = f"one of {', '.join(term.name for term in terms if span.holds(term))}"

    def apply(value: Any, path: str, faults: list[Fault]) -> Any:
        try:
            if span.holds(term := terms(value)):
                return term
            value = term.name
        except ValueError:
            pass
        faults.append(_fault(Reason.UNKNOWN_VALUE, path, None if value == 0 else value, allowed))
        return None

    return Rule(allowed, apply, zero_is_missing=True)


def _items(length: Span, item: Rule) -> Rule:
    allowed, apply_to_item = f"{length} items", item.apply

    def apply(values: Any, path: str, faults: list[Fault]) -> Any:
        if isinstance(values, _SEQUENCES) and length.holds(len(values)):
            return tuple([apply_to_item(v, f"{path}[{i}]", faults) for i, v in enumerate(values)])
        found = f"has {len(values)}" if isinstance(values, Sequence) else f"is {quoted(values)}"
        reason = Reason.MISSING_FIELD if values in ((), []) else Reason.WRONG_LENGTH
        fault = Fault(reason, path, f"{found}; must have {allowed}")
        faults.append(_fault(reason, path, None, allowed) if values is None else fault)
        return None

    return Rule(allowed, apply)


@cache
def _record(record: Any, needs: tuple[str, ...] = ()) -> Rule:
    rules = [
        (i, name, rule.apply) for i, (name, rule) in enumerate(rules_of(record, needs).items())
    ]
    allowed = ", ".join(record._fields)

    def apply(values: Any, path: str, faults: list[Fault]) -> Any:
        if isinstance(values, _SEQUENCES) and len(values) == len(rules):
            prefix = path and f"{path}."
            return record._make([rule(values[i], prefix + name, faults) for i, name, rule in rules])
        fault = Fault(Reason.WRONG_LENGTH, path, f"must hold {allowed}")
        faults.append(_fault(fault.reason, path, None, allowed) if values is None else fault)
        return None

    return Rule(allowed, apply)
