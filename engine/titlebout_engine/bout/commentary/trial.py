"""Follows a message down every variant, to find what Fluent would get wrong only in a bout."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from babel import Locale
from fluent.runtime.resolver import MAX_PART_LENGTH, NumberLiteral, Pattern
from fluent.runtime.types import FluentInt, FluentNumber
from fluent.syntax import ast

from titlebout_engine.bout.commentary.plurals import kind_of, number, plural_rule, selector_of

NUMBERS = ("count", "judge", "mine", "round", "theirs", "times")
# The variables that hold users' own text, and the room that each is given.
_FREE_TEXT, _ROOM = ("cards", "id", "trait"), 500


class Mistake(Exception):
    """Its arguments are the entry, and what is wrong with it."""


class _Size(NamedTuple):
    characters: int
    parts: int = 0


class _Scope(NamedTuple):
    entry: str
    # Within a term, the only variables that there are.
    arguments: tuple[tuple[str, Any], ...] | None = None


class Trial:
    """`entries` are messages and terms by name, and `words` the values that each variable has."""

    def __init__(self, entries: Mapping[str, Any], words: Mapping[str, set[str]]) -> None:
        self._entries, self._words = entries, words
        self._sizes: dict[tuple[_Scope, str], _Size] = {}

    def follow(self, name: str) -> None:
        """Raises `Mistake`."""
        self._sizes.clear()
        try:
            self._pattern(self._entries[name].value, _Scope(name))
        except RecursionError:
            raise Mistake(name, "has too many messages within one another") from None

    def _pattern(self, pattern: Any, scope: _Scope) -> _Size:
        sizes = [self._size(each, scope) for each in pattern.elements]
        is_plain = all(isinstance(each, ast.TextElement) for each in pattern.elements)
        if not is_plain and max(each.characters for each in sizes) > MAX_PART_LENGTH:
            what = f"has a selector, part or run of text that can pass {MAX_PART_LENGTH} characters"
            raise Mistake(scope.entry, f"{what}, which is Fluent's limit")
        parts = sum(each.parts for each in sizes) + (0 if is_plain else len(sizes))
        if parts > Pattern.MAX_PARTS:
            raise Mistake(scope.entry, f"has more pieces than Fluent's {Pattern.MAX_PARTS}")
        return _Size(sum(each.characters for each in sizes), parts)

    def _size(self, node: Any, scope: _Scope) -> _Size:
        match node:
            case ast.Placeable():
                return self._size(node.expression, scope)
            case ast.SelectExpression():
                sizes = [self._pattern(each.value, scope) for each in self._variants(node, scope)]
                return _Size(*map(max, zip(*sizes, strict=True)))
            case ast.MessageReference() | ast.TermReference():
                return self._reference(node, scope)
        if (value := self._value(node, scope)) is None:
            raise Mistake(scope.entry, f"uses ${node.id.name}, which its term is not given")
        return _Size(len(str(value)))

    def _reference(self, node: Any, scope: _Scope) -> _Size:
        name, given = node.id.name, scope.arguments
        if isinstance(node, ast.TermReference):
            name, call = f"-{name}", node.arguments or ast.CallArguments()
            if call.positional:
                raise Mistake(scope.entry, f"gives {name} an argument without a name")
            given = tuple(self._named(call, scope).items())
        entry, part = self._entries.get(name), node.attribute.name if node.attribute else ""
        attributes = {each.id.name: each.value for each in entry.attributes} if entry else {}
        if not (pattern := attributes.get(part) if part else entry and entry.value):
            raise Mistake(scope.entry, f"has the unknown message {name}{part and '.'}{part}")
        if (key := (_Scope(name, given), part)) not in self._sizes:
            self._sizes[key] = self._pattern(pattern, key[0])
        return self._sizes[key]

    def _named(self, call: Any, scope: _Scope) -> dict[str, Any]:
        return {each.name.name: self._value(each.value, scope) for each in call.named}

    def _value(self, node: Any, scope: _Scope) -> Any:
        """A stand-in, of the same type as the real one and as long."""
        match node:
            case ast.VariableReference() if scope.arguments is not None:
                return dict(scope.arguments).get(node.id.name)
            case ast.VariableReference() if node.id.name in NUMBERS:
                return FluentInt(999)
            case ast.VariableReference() if node.id.name in _FREE_TEXT:
                return "x" * _ROOM
            case ast.VariableReference():
                return max(self._words.get(node.id.name) or {"0:00"}, key=len)
            case ast.NumberLiteral():
                return NumberLiteral(node.value).value
            case ast.TextElement() | ast.StringLiteral():
                return node.value
            case ast.FunctionReference():
                values = [self._value(each, scope) for each in node.arguments.positional]
                options = self._named(node.arguments, scope)
                try:
                    (result := number(*values, **options)).format(Locale("en"))
                except (TypeError, ValueError, ArithmeticError) as error:
                    raise Mistake(scope.entry, f"has a NUMBER that fails: {error}") from None
                return result
        return "x" * self._size(node, scope).characters

    def _variants(self, choice: Any, scope: _Scope) -> Any:
        """Those that may be chosen. Fluent would pass over a misspelt one, and take the default."""
        selector, language = selector_of(choice)
        value = self._value(selector, scope)
        keyed = [(getattr(each.key, "name", None), each) for each in choice.variants]
        if is_number := isinstance(value, FluentNumber):
            valid = {"other", *plural_rule(language, kind_of(value)).tags}
        elif not isinstance(selector, ast.VariableReference) or selector.id.name in _FREE_TEXT:
            return choice.variants
        elif scope.arguments is None:
            valid = self._words.get(selector.id.name, set())
        else:
            # A term's arguments are known exactly.
            chosen = [each for word, each in keyed if word and word == value]
            return chosen or [each for each in choice.variants if each.default]
        for word, variant in keyed:
            if not (variant.default or (word in valid if word else is_number)):
                known = ", ".join(["a number"] * is_number + sorted(valid)) or "the default"
                what = f"can never choose [{word or variant.key.value}]; it can choose {known}"
                raise Mistake(scope.entry, what)
        return choice.variants
