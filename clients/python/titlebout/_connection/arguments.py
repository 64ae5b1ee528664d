"""A client's address, credential and headers. No error shows what may be a secret."""

import re
from collections.abc import Callable, Mapping
from ipaddress import ip_address
from typing import TypeAlias

from titlebout._errors import TitleBoutError
from titlebout._requests.fields import misfit

HeaderSource: TypeAlias = Mapping[str, str] | Callable[[], Mapping[str, str]]
TokenSource: TypeAlias = str | Callable[[], str]
Pairs: TypeAlias = tuple[tuple[str, str], ...]

_AUTHORIZATION = "authorization"
# gRPC keeps its prefix for itself, and takes a name with that suffix for bytes.
_NAME = re.compile(r"(?!grpc-)[a-z0-9_.-]+(?<!-bin)")
_VALUE = re.compile(r"[ -~]*")
_KEY = re.compile(r"[!-~]+")


def checked_address(address: object) -> str:
    is_text = isinstance(address, str) and address.strip() and address.isprintable()
    if not is_text or re.match(r"(?i)https?://", str(address)):
        raise misfit("address", "a host and port, such as 127.0.0.1:50051", address)
    return str(address)


def is_local(address: str) -> bool:
    """Whether calls to it stay on this machine. Names are not looked up."""
    if address.startswith(("unix:", "unix-abstract:")):
        return True
    places = re.sub(r"^(dns|ipv4|ipv6):(///)?", "", address)
    return all(map(_is_loopback, places.split(",")))


def _is_loopback(place: str) -> bool:
    host = re.sub(r":\d+$", "", place).strip("[]")
    try:
        ip = ip_address(host)
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"
    ip = getattr(ip, "ipv4_mapped", None) or ip
    # A call to 0.0.0.0, where a server says that it listens, goes over loopback too.
    return ip.is_loopback or ip.is_unspecified


class Headers:
    def __init__(
        self, api_key: str | None, token: TokenSource | None, source: HeaderSource | None
    ) -> None:
        if api_key is not None and token is not None:
            raise _refusal("token", "cannot be given beside api_key")
        self.argument = "token" if api_key is None else "api_key"
        self.credential = token if api_key is None else _checked_key("api_key", api_key)
        if not (token is None or callable(token)):
            _checked_key("token", token)
        self._source = source if callable(source) else None
        self._fixed = () if source is None or callable(source) else self._checked(source)

    def for_a_call(self) -> Pairs:
        pairs = self._fixed if self._source is None else self._checked(self._source())
        if (given := self.credential) is None:
            return pairs
        key = _checked_key(self.argument, given() if callable(given) else given)
        return ((_AUTHORIZATION, f"Bearer {key}"), *pairs)

    def _checked(self, headers: object) -> Pairs:
        if not isinstance(headers, Mapping):
            raise _refusal("headers", f"must be a dict, not {type(headers).__name__}")
        pairs = tuple(_checked_header(name, value) for name, value in headers.items())
        if self.credential is not None and _AUTHORIZATION in dict(pairs):
            raise _refusal("headers", f"cannot have {_AUTHORIZATION} beside {self.argument}")
        return pairs


def _checked_key(argument: str, key: object) -> str:
    if not isinstance(key, str):
        raise _refusal(argument, f"must be text, not {type(key).__name__}")
    if not (bare := key.strip()):
        raise _refusal(argument, "is empty")
    if not _KEY.fullmatch(bare):
        raise _refusal(argument, "must have only visible ASCII characters, and no spaces")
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
