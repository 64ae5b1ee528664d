"""Turns the declarations in `checks` into functions that build `Check` messages."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Literal, ParamSpec, TypeAlias, TypedDict

from titlebout._errors import TitleBoutError
from titlebout._requests.fields import filled, listed, put
from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.ring_pb2 import CardDraw, JudgeLean

P = ParamSpec("P")
CardNumber = Literal["d20", "rn", "judge", "injury", "special"]
_CARD_NUMBERS = tuple(CardDraw.DESCRIPTOR.fields_by_name)
_PLAIN_OPTIONS = ("edition", "expected_fingerprint", "seed", "manual")
_Lean: TypeAlias = str | JudgeLean.ValueType


class Options(TypedDict, total=False):
    """What every check takes: its edition, and where its rolls come from."""

    edition: str | None
    expected_fingerprint: str | None
    seed: int | None
    manual: bool
    cards: Iterable[CardDraw | Mapping[str, int | str]] | None
    d20: int | Iterable[int] | None
    rn: int | Iterable[int] | None
    judge: _Lean | Iterable[_Lean] | None
    injury: int | Iterable[int] | None
    special: int | Iterable[int] | None


@dataclass(frozen=True)
class Keyword:
    """Describes a builder's argument. `path` is its field, if that has another name."""

    about: str
    path: str = ""
    needs_whole_card: bool = False


def inputs_of(annotations: Mapping[str, object]) -> dict[str, Keyword]:
    """The `Keyword` of each argument that is annotated with one, with its path filled in."""
    return {
        name: replace(spec, path=spec.path or name)
        for name, annotation in annotations.items()
        for spec in getattr(annotation, "__metadata__", ())
    }


def refuse_unknown(arguments: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in arguments:
        if name not in known:
            message = f"is not an argument of {owner}, which takes {', '.join(known)}"
            raise TitleBoutError._at(name, message, "UNKNOWN_FIELD")


@dataclass(frozen=True)
class CheckBuilder:
    """One of the checks, as declared."""

    name: str
    about: str
    inputs: Mapping[str, Keyword]
    reads: tuple[CardNumber, ...]

    def build(self, arguments: Mapping[str, Any]) -> Check:
        refuse_unknown(arguments, [*self.inputs, *Options.__annotations__], self.name)
        options = {name: arguments.get(name) for name in _PLAIN_OPTIONS}
        check = filled(Check(), "check", cards=self._cards(arguments), **options)
        question = getattr(check, self.name)
        question.SetInParent()
        # Whole cards go in first, so that single ratings override them.
        for name, spec in sorted(self.inputs.items(), key=lambda item: item[1].path.count(".")):
            put(question, spec.path, arguments.get(name), f"check.{self.name}")
        return check

    def _cards(self, arguments: Mapping[str, Any]) -> object:
        """One card for each number, in the order in which the check reads them."""
        dealt = [
            {number: value}
            for number in dict.fromkeys((*self.reads, *_CARD_NUMBERS))
            if arguments.get(number) is not None
            for value in listed(arguments[number])
        ]
        if dealt and arguments.get("cards") is not None:
            message = f"give either cards or {', '.join(_CARD_NUMBERS)}, not both"
            raise TitleBoutError._at("check.cards", message, "INVALID_VALUE")
        return dealt or arguments.get("cards")


KINDS: dict[str, CheckBuilder] = {}


def builder(*reads: CardNumber) -> Callable[[Callable[P, None]], Callable[P, Check]]:
    """Implements a check from its signature.

    `reads` are the card numbers that it can read under any house pack, in reading order.
    """

    def implement(declaration: Callable[P, None]) -> Callable[P, Check]:
        signature = inspect.signature(declaration)
        inputs = inputs_of(declaration.__annotations__)
        kind = CheckBuilder(declaration.__name__, inspect.getdoc(declaration) or "", inputs, reads)
        KINDS[kind.name] = kind

        @wraps(declaration)
        def build(*args: P.args, **kwargs: P.kwargs) -> Check:
            declaration(*args, **kwargs)  # Python itself refuses positional arguments.
            return kind.build(kwargs)

        vars(build)["__signature__"] = signature.replace(return_annotation=Check)
        return build

    return implement
