"""How a check declares itself, once, for everything outside the engine.

From the declarations, `make generate` writes the server's readers, the web form and the SDK's
builders, from which the command line takes its flags.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from titlebout_engine.ring.cards import Number

CheckT = TypeVar("CheckT", bound=type)


@dataclass(frozen=True)
class Input:
    """Annotates a field of a check, beside the type that gives its range."""

    about: str
    example: Any = None
    # Its place in the check's message, and its name in the SDK, where they are not its own name.
    path: str = ""
    keyword: str = ""
    # For a field that the message holds in another form.
    from_wire: Callable[[Any], Any] | None = None
    to_wire: Callable[[Any], Any] | None = None

    @property
    def when_fatigued(self) -> tuple[str, str] | None:
        """For a rating: the flag that marks its fighter as fatigued, and its path then."""
        role, is_rating, rating = self.path.partition(".ratings.")
        flag = "fatigued" if role == "fighter" else f"{role}_fatigued"
        return (flag, f"{role}.fatigued_ratings.{rating}") if is_rating else None


class Declaration(NamedTuple):
    name: str
    check: Any
    inputs: dict[str, Input]
    reads: tuple[Number, ...]


DECLARATIONS: dict[type, Declaration] = {}


def declare(*reads: Number) -> Callable[[CheckT], CheckT]:
    """`reads` are the card numbers that the check can read under any pack, in reading order."""

    def register(check: CheckT) -> CheckT:
        name = re.sub(r"\B([A-Z])", r"_\1", check.__name__).lower()
        inputs = {field: _input(field, hint) for field, hint in check.__annotations__.items()}
        DECLARATIONS[check] = Declaration(name, check, inputs, reads)
        return check

    return register


def _input(field: str, hint: Any) -> Input:
    for mark in getattr(hint, "__metadata__", ()):
        if isinstance(mark, Input):
            return replace(mark, path=mark.path or field, keyword=mark.keyword or field)
    raise TypeError(f"the input {field} is not annotated with an Input")
