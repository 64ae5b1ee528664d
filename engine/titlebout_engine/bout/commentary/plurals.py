"""Gives Fluent ordinals, and lets each text of a catalogue count as its own language does."""

from contextlib import suppress
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.plural import PluralRule
from fluent.runtime import FluentBundle
from fluent.runtime.types import FluentNumber
from fluent.syntax import FluentParser, ast

# No catalogue can call it, since Fluent's functions are in capitals.
_IN_LANGUAGE = "in_language"


@cache
def plural_rule(language: str, kind: str) -> PluralRule:
    """For a language that Babel does not know, every number is "other"."""
    for tag in language, language.partition("-")[0]:
        with suppress(UnknownLocaleError, ValueError):
            locale = Locale.parse(tag, sep="-")
            return locale.ordinal_form if kind == "ordinal" else locale.plural_form
    return PluralRule({})


def kind_of(value: Any) -> str:
    return getattr(value, "kind", "cardinal")


def number(value: Any, /, **options: Any) -> Any:
    """Fluent's NUMBER, with the option `type`."""
    if not isinstance(value, FluentNumber):
        raise TypeError("it takes a number")
    if (kind := options.pop("type", kind_of(value))) not in ("cardinal", "ordinal"):
        raise ValueError('type must be "cardinal" or "ordinal"')
    copy: Any = type(value)(value, **options)
    copy.kind = kind
    return copy


def _in_language(value: Any, language: str) -> Any:
    if isinstance(value, FluentNumber):
        value = number(value)
        value.category = plural_rule(language, value.kind)(value)
    return value


def bundle_for(language: str) -> FluentBundle:
    functions: Any = {"NUMBER": number, _IN_LANGUAGE: _in_language}
    bundle = FluentBundle([language.partition("-")[0], "en"], functions, use_isolating=False)
    # Fluent has one rule for a whole bundle, but ours holds texts of several languages.
    bundle._plural_form = lambda value: getattr(value, "category", None)  # type: ignore[assignment, return-value]
    return bundle


class Parser(FluentParser):
    """Marks each selector with the language of its text."""

    def __init__(self, language: str, with_spans: bool = False) -> None:
        super().__init__(with_spans)
        self._language = ast.StringLiteral(language)

    def get_expression(self, ps: Any) -> Any:
        found = super().get_expression(ps)
        if isinstance(found, ast.SelectExpression):
            given = ast.CallArguments([found.selector, self._language])
            found.selector = ast.FunctionReference(ast.Identifier(_IN_LANGUAGE), given)
        return found


def selector_of(choice: Any) -> tuple[Any, str]:
    """As it was written, and its language."""
    selector, language = choice.selector.arguments.positional
    return selector, language.value


@cache
def parsed(language: str, text: str) -> ast.Resource:
    return Parser(language).parse(text)
