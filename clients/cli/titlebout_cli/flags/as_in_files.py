"""Reads a flag's lists, words and numbers as the cells of a file are read.

The engine is imported only when it is needed, since a call to a server can do without it.
"""

from collections.abc import Sequence
from typing import Any


def items(text: str) -> Sequence[str]:
    if text.replace(",", "").isalnum():
        return text.split(",")
    from titlebout_engine.files import spelling_for

    return spelling_for(tuple[str, ...])(text) or [text]


def number(text: str) -> int | None:
    from titlebout_engine.files import spelling_for

    value = spelling_for(int)(text)
    return value if isinstance(value, int) else None


def word(enum: Any, text: str) -> str | None:
    """`enum` is a descriptor, whose twin in the engine has the same name."""
    import titlebout_engine
    from titlebout_engine.files import judge_lean, term

    terms = getattr(titlebout_engine, enum.name)
    value = judge_lean(text) if terms is titlebout_engine.JudgeLean else term(terms, text)
    return value.word if isinstance(value, terms) else None
