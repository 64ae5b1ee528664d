"""What a client sends beside each request. No error here shows a value, which may be a secret."""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from titlebout._errors import TitleBoutError

HeaderSource: TypeAlias = Mapping[str, str] | Callable[[], Mapping[str, str]]
Pairs: TypeAlias = tuple[tuple[str, str], ...]

_AUTHORIZATION = "authorization"
# gRPC keeps its prefix for itself, and takes a name with that suffix for bytes.
_NAME = re.compile(r"(?!grpc-)[a-z0-9_.-]+(?<!-bin)")
_VALUE = re.compile(r"[ -~]*")
_KEY = re.compile(r"[!-~]+")


class Headers:
    def __init__(self, api_key: str | None, source: HeaderSource | None) -> None:
        self._fixed: Pairs = ()
        if api_key is not None:
            self._fixed = ((_AUTHORIZATION, f"Bearer {_checked_key(api_key)}"),)
        self._source = source if callable(source) else None
        if source is not None and self._source is None:
            self._fixed = self._with(source)

    def for_a_call(self) -> Pairs:
        return self._fixed if self._source is None else self._with(self._source())

    def _with(self, headers: object) -> Pairs:
        if not isinstance(headers, Mapping):
            raise _refusal("headers", f"must be a dict, not {type(headers).__name__}")
        pairs = tuple(_checked_header(name, value) for name, value in headers.items())
        if self._fixed and _AUTHORIZATION in dict(pairs):
            raise _refusal("headers", f"cannot have {_AUTHORIZATION} beside api_key")
        return self._fixed + pairs


def _checked_key(key: object) -> str:
    if not isinstance(key, str):
        raise _refusal("api_key", f"must be text, not {type(key).__name__}")
    if not (bare := key.strip()):
        raise _refusal("api_key", "is empty")
    if not _KEY.fullmatch(bare):
        raise _refusal("api_key", "must have only visible ASCII characters, and no spaces")
    return bare


def _checked_header(name: object, value: object) -> tuple[str, str]:
    if not (isinstance(name, str) and _NAME.fullmatch(name.lower())):
        rule = "letters, digits, '-', '_' and '.', and neither start with grpc- nor end in -bin"
        raise _refusal("headers", f"each name must have only {rule}")
    if not (isinstance(value, str) and _VALUE.fullmatch(value)):
        raise _refusal("headers", f"the value of {name} must be printable ASCII text")
    return name.lower(), value


def _refusal(argument: str, message: str) -> TitleBoutError:
    return TitleBoutError._at(argument, message, "INVALID_VALUE")
