"""Finds the faults in an operator's catalogue, which Fluent would only show as odd lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fluent.syntax import ast
from fluent.syntax.visitor import Visitor

from titlebout_engine.bout.commentary.plurals import Parser, parsed, selector_of
from titlebout_engine.bout.commentary.trial import Mistake, Trial
from titlebout_engine.charts.problems import suggestion


class _Entry(Visitor):
    """A message or a term, and what it refers to."""

    def __init__(self, node: Any) -> None:
        self.node, self.is_term = node, isinstance(node, ast.Term)
        self.name = "-" * self.is_term + node.id.name
        self.variables, self.messages, self.functions = set[str](), set[str](), set[str]()
        self.has_lines = False
        # Each variable that selects, with each word that it is compared to.
        self.words = set[tuple[str, str]]()
        self.visit(node)

    def visit_TextElement(self, node: Any) -> None:
        self.has_lines |= "\n" in node.value

    def visit_SelectExpression(self, node: Any) -> None:
        selector, _ = selector_of(node)
        if isinstance(selector, ast.VariableReference):
            keys = (each.key for each in node.variants if isinstance(each.key, ast.Identifier))
            self.words |= {(selector.id.name, key.name) for key in keys}
        self.visit([selector, *node.variants])

    def visit_VariableReference(self, node: Any) -> None:
        # A term's variables come from the message that uses it.
        if not self.is_term:
            self.variables.add(node.id.name)

    def visit_MessageReference(self, node: Any) -> None:
        # An attribute is no entry, so it is refused as unknown.
        self.messages.add(node.id.name + (f".{node.attribute.name}" if node.attribute else ""))

    def visit_TermReference(self, node: Any) -> None:
        self.messages.add(f"-{node.id.name}")

    def visit_FunctionReference(self, node: Any) -> None:
        self.functions.add(node.id.name)
        self.generic_visit(node)


def _entries(body: Iterable[Any]) -> dict[str, _Entry]:
    found = (_Entry(each) for each in body if isinstance(each, ast.Message | ast.Term))
    return {each.name: each for each in found}


def _reached(name: str, entries: Mapping[str, _Entry]) -> set[str]:
    """All that this entry refers to, directly or not."""
    found, waiting = set[str](), [name]
    while waiting:
        more = (entries[waiting.pop()].messages & entries.keys()) - found
        found |= more
        waiting += more
    return found


def _variables(english: Mapping[str, _Entry], entries: Mapping[str, _Entry]) -> dict[str, set[str]]:
    """For each entry in use, those that the English has in every message that it is a part of."""
    given: dict[str, set[str]] = {}
    for whole in english.keys() - {part for each in english.values() for part in each.messages}:
        parts = (english[name].variables for name in {whole, *_reached(whole, english)})
        variables = {"me", "foe"}.union(*parts)
        for name in {whole, *_reached(whole, entries)}:
            given[name] = given.get(name, variables) & variables
    return given


def catalogue_problems(texts: Sequence[tuple[str, str]]) -> Iterable[tuple[int, str]]:
    """The line and the fault, for the last text. It overrides the others, and English is first."""
    *under, (language, text) = texts
    body = Parser(language, with_spans=True).parse(text).body
    if all(isinstance(node, ast.BaseComment) for node in body):
        return [(1, "the file has no message")]
    english = _entries(parsed(*under[0]).body)
    known = _entries(entry for each in under for entry in parsed(*each).body)
    found = list(_problems(text, body, english, known))
    return found or sorted(set(_mistakes(text, _entries(body), english, known)))


def _line(text: str, node: Any) -> int:
    return text.count("\n", 0, (node.id if hasattr(node, "id") else node).span.start) + 1


def _mistakes(
    text: str, own: dict[str, _Entry], english: dict[str, _Entry], known: dict[str, _Entry]
) -> Iterator[tuple[int, str]]:
    entries, words = known | own, dict[str, set[str]]()
    for variable, word in (pair for each in english.values() for pair in each.words):
        words.setdefault(variable, set()).add(word)
    trial = Trial({name: each.node for name, each in entries.items()}, words)
    for name in english:
        if involved := own.keys() & {name, *_reached(name, entries)}:
            try:
                trial.follow(name)
            except Mistake as mistake:
                entry, what = mistake.args
                yield _line(text, own.get(entry, own[min(involved)]).node), f"{entry} {what}"


def _problems(
    text: str, body: Any, english: dict[str, _Entry], known: dict[str, _Entry]
) -> Iterator[tuple[int, str]]:
    own = _entries(body)
    entries, seen = known | own, set[str]()
    given = _variables(english, entries)
    used = {name for each in entries.values() for name in each.messages}
    # A message is split into its phrasings only after it is put together.
    long_parts = {name for name in used & entries.keys() if entries[name].has_lines}
    for node in body:
        line = _line(text, node)
        if isinstance(node, ast.Junk):
            yield line, f"is not valid Fluent: {node.annotations[0].message}"
        for name, entry in _entries([node]).items():
            if name not in known and name not in used:
                yield line, f"no event has the message {name}{suggestion(name, known)}"
            if name in seen:
                yield line, f"{name} stands twice; give each phrasing a line of one message"
            seen.add(name)
            if node.value is None:
                yield line, f"{name} has no text"
            for part in sorted({name, *(entry.messages - own.keys())} & long_parts):
                yield line, f"{part} is a part of another message, so it must have one line"
            if name in _reached(name, entries):
                yield line, f"{name} refers to itself, directly or through others"
            yield from ((line, what) for what in _unknown_names(entry, entries, given))


def _unknown_names(
    entry: _Entry, entries: Mapping[str, _Entry], given: Mapping[str, set[str]]
) -> Iterator[str]:
    for what, names, valid in (
        ("variable $", entry.variables, given.get(entry.name, entry.variables)),
        ("message ", entry.messages, set(entries)),
        ("function ", entry.functions, {"NUMBER"}),
    ):
        for each in sorted(names - valid):
            yield f"{entry.name} has the unknown {what}{each}{suggestion(each, valid)}"
