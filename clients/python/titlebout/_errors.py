"""The SDK's one exception."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self


class Fault(NamedTuple):
    """One faulty field, by its path from the request."""

    field: str
    message: str
    reason: str


class TitleBoutError(Exception):
    """A call was refused or failed, or its arguments could not be put into a request.

    `code` is the name of a gRPC status, such as "INVALID_ARGUMENT". `reason` is the server's
    documented reason, or the code again when the server gave none. `retry_after` is the seconds
    that an overloaded server asks its caller to wait.
    """

    code: str
    reason: str
    faults: tuple[Fault, ...]
    metadata: dict[str, str]
    request_id: str | None
    retry_after: float | None

    def __init__(
        self,
        message: str,
        *,
        code: str = "INVALID_ARGUMENT",
        reason: str = "",
        faults: Iterable[Fault] = (),
        metadata: Mapping[str, str] | None = None,
        request_id: str | None = None,
        retry_after: float | None = None,
    ) -> None:
        # Pickle calls the class with the message alone, and then restores the attributes.
        super().__init__(message)
        self.code = code
        self.reason = reason or code
        self.faults = tuple(faults)
        self.metadata = dict(metadata or {})
        self.request_id = request_id
        self.retry_after = retry_after

    @property
    def fields(self) -> tuple[str, ...]:
        """The paths of the faulty fields."""
        return tuple(fault.field for fault in self.faults)

    @classmethod
    def _at(cls, field: str, message: str, reason: str) -> Self:
        return cls(f"{field}: {message}", reason=reason, faults=[Fault(field, message, reason)])
