"""The short way through validation, for values that are plainly good.

A cleaner gives the clean value or raises `InDoubtError`. It never refuses: validation then takes
the long way, which converts what it can and names every fault.
"""

from collections.abc import Callable, Sequence
from math import inf
from operator import call
from typing import Any

from titlebout_engine.validation.terms import Span, Term

Cleaner = Callable[[Any], Any]


class InDoubtError(Exception):
    pass


def never(_: Any) -> Any:
    raise InDoubtError


def flag(value: Any) -> Any:
    if type(value) is bool:
        return value
    raise InDoubtError


def number(span: Span) -> Cleaner:
    low, high = span.low, inf if span.high is None else span.high

    def clean(value: Any) -> Any:
        if type(value) is int and low <= value <= high:
            return value
        raise InDoubtError

    return clean


def term(terms: type[Term]) -> Cleaner:
    by_number = {int(member): member for member in terms}

    def clean(value: Any) -> Any:
        if isinstance(value, int) and value in by_number:
            return by_number[value]
        raise InDoubtError

    return clean


def optional(inner: Cleaner, zero_is_missing: bool) -> Cleaner:
    return lambda value: None if value is None or (zero_is_missing and value == 0) else inner(value)


def items(length: Span, item: Cleaner) -> Cleaner:
    def clean(values: Any) -> Any:
        if type(values) is tuple and length.holds(len(values)):
            return tuple(map(item, values))
        raise InDoubtError

    return clean


def record(named_tuple: Any, fields: Sequence[Cleaner]) -> Cleaner:
    def clean(values: Any) -> Any:
        if isinstance(values, tuple) and len(values) == len(fields):
            return tuple.__new__(named_tuple, map(call, fields, values))
        raise InDoubtError

    return clean
