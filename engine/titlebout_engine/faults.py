"""How the engine refuses bad input."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, Self

FAULTS_SHOWN = 20
_QUOTED_CHARACTERS = 40


class Reason(StrEnum):
    MISSING_FIELD = "MISSING_FIELD"
    OUT_OF_RANGE = "OUT_OF_RANGE"
    UNKNOWN_VALUE = "UNKNOWN_VALUE"
    UNKNOWN_FIELD = "UNKNOWN_FIELD"
    WRONG_LENGTH = "WRONG_LENGTH"
    CONFLICTING_FIELDS = "CONFLICTING_FIELDS"
    TEXT_TOO_LONG = "TEXT_TOO_LONG"
    UNKNOWN_EDITION = "UNKNOWN_EDITION"
    UNKNOWN_CHART = "UNKNOWN_CHART"
    UNKNOWN_FIGHTER = "UNKNOWN_FIGHTER"
    AMBIGUOUS_FIGHTER = "AMBIGUOUS_FIGHTER"
    FINGERPRINT_MISMATCH = "FINGERPRINT_MISMATCH"
    CARD_NEEDED = "CARD_NEEDED"
    MALFORMED_REQUEST = "MALFORMED_REQUEST"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    OVERLOADED = "OVERLOADED"
    API_KEY_MISSING = "API_KEY_MISSING"
    API_KEY_INVALID = "API_KEY_INVALID"
    CLUSTER_FAILED = "CLUSTER_FAILED"
    INVALID_FILE = "INVALID_FILE"
    INVALID_PACK = "INVALID_PACK"
    SERVER_TROUBLE = "SERVER_TROUBLE"
    TOKEN_INVALID = "TOKEN_INVALID"
    NOT_ALLOWED = "NOT_ALLOWED"
    GAME_NOT_FOUND = "GAME_NOT_FOUND"
    OUT_OF_TURN = "OUT_OF_TURN"
    DATABASE_DOWN = "DATABASE_DOWN"
    KEY_SET_DOWN = "KEY_SET_DOWN"
    STOPPING = "STOPPING"


class Fault(NamedTuple):
    reason: Reason
    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class Refusal(ValueError):
    """Input that cannot be ruled on, with every fault that was found in it."""

    faults: tuple[Fault, ...]
    metadata: dict[str, str]

    def __init__(self, faults: Iterable[Fault], metadata: Mapping[str, str] | None = None) -> None:
        self.faults = tuple(faults)
        self.metadata = dict(metadata or {})
        super().__init__(self.faults, self.metadata)

    @classmethod
    def of(cls, reason: Reason, field: str, message: str, **metadata: str) -> Self:
        return cls([Fault(reason, field, message)], metadata)

    @property
    def reason(self) -> Reason:
        return self.faults[0].reason

    def under(self, parent: str) -> "Refusal":
        """The same refusal, with its fields named from one level further out."""
        faults = (f._replace(field=f"{parent}.{f.field}".rstrip(".")) for f in self.faults)
        return Refusal(faults, self.metadata)

    def summary(self, most: int = FAULTS_SHOWN) -> str:
        more = len(self.faults) - most
        return "; ".join(map(str, self.faults[:most])) + (f"; and {more} more" if more > 0 else "")

    def __str__(self) -> str:
        return self.summary()


def quoted(value: object) -> str:
    """A caller's value, made short and safe to show."""
    text = repr(value[: _QUOTED_CHARACTERS + 1] if isinstance(value, str) else value)
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "..."


def past_limit(limit: str, allowed: float, field: str, what: str) -> Refusal:
    message = f"{what} is past the limit {limit} of {allowed:.15g}"
    return Refusal.of(Reason.LIMIT_EXCEEDED, field, message, limit=limit, allowed=f"{allowed:.15g}")


def unknown_name(reason: Reason, field: str, name: object, known: Iterable[str]) -> Refusal:
    return Refusal.of(reason, field, f"{quoted(name)} is unknown; use one of {', '.join(known)}")
