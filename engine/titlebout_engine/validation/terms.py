"""The two kinds of value that the game is made of: words from a list, and numbers in a range."""

from enum import IntEnum
from typing import Any, NamedTuple, Self


class Term(IntEnum):
    """An enum that is numbered like its twin in the protos, and also answers to its word."""

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def phrase(self) -> str:
        return self.word.replace("_", " ")

    @classmethod
    def words(cls) -> tuple[str, ...]:
        return tuple(term.word for term in cls)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        return cls.__members__.get("_".join(value.replace("-", " ").upper().split()))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> Any:
        from pydantic_core import core_schema

        words = core_schema.literal_schema(list(cls.words()))
        return core_schema.no_info_after_validator_function(cls, words)


class Span(NamedTuple):
    """Whole numbers from `low` to `high`, or upward without end."""

    low: int
    high: int | None = None

    def holds(self, number: int) -> bool:
        return self.low <= number and (self.high is None or number <= self.high)

    def overlaps(self, other: "Span") -> bool:
        return self.holds(other.low) or other.holds(self.low)

    def clamp(self, number: int) -> int:
        return max(self.low, number if self.high is None else min(number, self.high))

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"
