"""Whom a client trusts, and the certificate that it shows."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeAlias

from titlebout._errors import TitleBoutError
from titlebout._requests.fields import misfit

Pem: TypeAlias = bytes | str | os.PathLike[str]

_BEGIN = "-----BEGIN "
# Several times a system's whole bundle of roots; this only ends an endless read.
_MOST_BYTES = 4 * 1024 * 1024


class Material(NamedTuple):
    """The arguments of `grpc.ssl_channel_credentials`."""

    roots: bytes | None
    key: bytes | None
    cert: bytes | None

    def __repr__(self) -> str:
        return "Material(...)"


@dataclass(frozen=True, kw_only=True, repr=False)
class Tls:
    """TLS settings. `ca`, `cert` and `key` are each a path or PEM, and are read at once.

    `ca` is trusted in place of the system's roots. `cert` and `key` are the client's own, for
    mutual TLS. `server_name` is the name on the server's certificate, if the address has another.
    """

    ca: Pem | None = None
    cert: Pem | None = None
    key: Pem | None = None
    server_name: str | None = None
    _material: Material = field(init=False, compare=False)

    def __post_init__(self) -> None:
        name = self.server_name
        if name is not None and not (isinstance(name, str) and name.isprintable() and name.strip()):
            raise misfit("tls.server_name", "a host name", name)
        roots = _system_roots() if self.ca is None else _certificates("ca", self.ca)
        object.__setattr__(self, "_material", Material(roots, *_identity(self.key, self.cert)))

    def __repr__(self) -> str:
        # One file may hold both a certificate and its key, so no PEM is shown.
        given = [f"{name}=..." for name in ("ca", "cert", "key") if getattr(self, name) is not None]
        return f"Tls({', '.join([*given, f'server_name={self.server_name!r}'])})"


def _system_roots() -> bytes | None:
    """None, where Python cannot list them, leaves gRPC to use the roots that it ships."""
    roots = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, roots)).encode() or None


def _identity(key: Pem | None, cert: Pem | None) -> tuple[bytes | None, bytes | None]:
    if key is None and cert is None:
        return None, None
    if key is None:
        _refuse("key", "is needed with a client certificate")
    if cert is None:
        _refuse("cert", "is needed with a client key")
    chain, secret = _certificates("cert", cert), _read("key", key)
    if b"PRIVATE KEY-----" not in secret:
        _refuse("key", "holds no private key in PEM")
    if b"ENCRYPTED" in secret:
        _refuse("key", "is locked with a password, which gRPC cannot take")
    with _as_files(chain, secret, cert, key) as files:
        try:
            if files:
                _context().load_cert_chain(files[0], files[-1], password="")
        except ssl.SSLError:
            _refuse("key", "is damaged, or is not the key of the client certificate")
    return secret, chain


@contextmanager
def _as_files(chain: bytes, secret: bytes, *sources: Pem) -> Iterator[list[str]]:
    """`ssl` checks a key only in a file, and a key that came in memory must not reach a disk."""
    if hasattr(os, "memfd_create") and Path("/proc/self/fd").is_dir():
        with os.fdopen(os.memfd_create("identity"), "wb", buffering=0) as file:
            file.write(chain + secret)
            yield [f"/proc/self/fd/{file.fileno()}"]
    else:
        paths = [path for each in sources if (path := _path(each)) and Path(path).is_file()]
        yield paths if len(paths) == len(sources) else []


def _certificates(name: str, source: Pem) -> bytes:
    content = _read(name, source)
    try:
        _context().load_verify_locations(cadata=content.decode())
    except (ssl.SSLError, ValueError):
        _refuse(name, "holds no certificate in PEM, or a damaged one")
    return content


def _context() -> ssl.SSLContext:
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _path(source: Pem) -> str | None:
    is_pem = isinstance(source, bytes) or (isinstance(source, str) and _BEGIN in source)
    return None if is_pem else os.fsdecode(source)


def _read(name: str, source: Pem) -> bytes:
    """The PEM alone, without the BOM or the UTF-16 zeros that an editor may have added."""
    if not isinstance(source, bytes | str | os.PathLike):
        _refuse(name, f"must be a path or PEM, not {type(source).__name__}")
    if (path := _path(source)) is not None:
        content = _file(name, path)
    else:
        content = source if isinstance(source, bytes) else str(source).encode(errors="ignore")
    return content.replace(b"\0", b"").decode("ascii", "ignore").strip().encode() + b"\n"


def _file(name: str, path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(_MOST_BYTES)
    except (OSError, ValueError) as error:
        # What was taken for a key's path may be the key.
        shown = "the file" if name == "key" else repr(path)
        _refuse(name, f"cannot read {shown}: {getattr(error, 'strerror', 'not a path')}")


def _refuse(name: str, message: str) -> NoReturn:
    raise TitleBoutError._at(f"tls.{name}", message, "INVALID_VALUE") from None
