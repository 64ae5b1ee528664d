"""One language's messages, in Fluent's format."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser, ast
from fluent.syntax.visitor import Visitor

from titlebout_engine.bout.commentary.cues import Cue
from titlebout_engine.charts.problems import suggestion
from titlebout_engine.ring.bout_terms import Side

# Characters that no text can hold stand in for red's and blue's names, so that a message is
# formatted once for all fighters.
_RED, _BLUE = "\ud800", "\ud801"
_FIELDS = {"{": "{{", "}": "}}", _RED: "{0}", _BLUE: "{1}", f"{_RED}.": "{2}", f"{_BLUE}.": "{3}"}
_TO_FIELDS = re.compile(f"[{{}}]|[{_RED}{_BLUE}]\\.?")


def arguments(red: str, blue: str) -> tuple[str, ...]:
    """For a phrasing's fields. One that ends a sentence, as "Jr." may, has a single full stop."""
    return red, blue, f"{red.removesuffix('.')}.", f"{blue.removesuffix('.')}."


def mentions(phrasing: str, index: int) -> bool:
    return f"{{{index}}}" in phrasing or f"{{{index + 2}}}" in phrasing


@cache
def _parsed(text: str) -> ast.Resource:
    return FluentParser(with_spans=False).parse(text)


class Catalogue:
    """Each of `texts` overrides the messages of those before it. The first has them all."""

    def __init__(self, language: str, texts: Sequence[str]) -> None:
        self.language = language
        self._bundle = FluentBundle(
            [language, language.partition("-")[0], "en"], use_isolating=False
        )
        for text in texts:
            self._bundle.add_resource(_parsed(text), allow_overrides=True)
        self.phrasings = lru_cache(maxsize=8192)(self._phrasings)

    def say(self, cue: Cue, names: tuple[str, str]) -> str:
        return self.phrasings(cue)[0].format(*arguments(*names))

    def _phrasings(self, cue: Cue) -> tuple[str, ...]:
        """Each is to be formatted with `arguments`."""
        me, foe = (_BLUE, _RED) if cue.side is Side.BLUE else (_RED, _BLUE)
        pattern: Any = self._bundle.get_message(cue.message).value
        text, _ = self._bundle.format_pattern(pattern, dict(cue.variables, me=me, foe=foe))
        lines = _TO_FIELDS.sub(lambda found: _FIELDS[found[0]], str(text)).split("\n")
        return tuple(filter(None, map(str.strip, lines))) or ("",)


class _Names(Visitor):
    """Those that a resource refers to."""

    def __init__(self, node: Any) -> None:
        self.variables, self.messages = {"me", "foe"}, set[str]()
        self.visit(node)

    def visit_VariableReference(self, node: Any) -> None:
        self.variables.add(node.id.name)

    def visit_MessageReference(self, node: Any) -> None:
        self.messages.add(node.id.name)


def catalogue_problems(text: str, under: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The line and the fault, for a text that is to override these."""
    own = FluentParser().parse(text).body
    known = {
        e.id.name: e for each in under for e in _parsed(each).body if isinstance(e, ast.Message)
    }
    defined = known | {each.id.name: each for each in own if isinstance(each, ast.Message)}
    variables, used = _Names(_parsed(under[0])).variables, _Names(own).messages
    for entry in own:
        line = text.count("\n", 0, entry.span.start if entry.span else 0) + 1
        if isinstance(entry, ast.Junk):
            yield line, f"is not valid Fluent: {entry.annotations[0].message}"
        elif isinstance(entry, ast.Message):
            name, refers = entry.id.name, _Names(entry)
            if name not in known and name not in used:
                yield line, f"no event has the message {name}{suggestion(name, known)}"
            if entry.value is None:
                yield line, f"{name} has no text"
            for each in sorted(refers.variables - variables):
                yield line, f"{name} has the unknown variable ${each}{suggestion(each, variables)}"
            for each in sorted(refers.messages - defined.keys()):
                yield (
                    line,
                    f"{name} refers to the unknown message {each}{suggestion(each, defined)}",
                )
