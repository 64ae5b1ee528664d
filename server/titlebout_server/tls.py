"""The server's certificate, read once for every listener."""

import codecs
import ssl
from pathlib import Path
from typing import NamedTuple, NoReturn

from titlebout_server.settings import Access, StartError, read_setting


class Tls(NamedTuple):
    context: ssl.SSLContext
    cert: bytes
    key: bytes
    client_ca: bytes | None


def read_tls(access: Access) -> Tls | None:
    cert, key, client_ca = access.tls_cert, access.tls_key, access.tls_client_ca
    if not (cert or key or client_ca):
        return None
    if not (cert and key):
        raise StartError("TLS needs both --tls-cert and --tls-key")
    tls = Tls(
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        _pem("--tls-cert", cert, "CERTIFICATE"),
        _pem("--tls-key", key, "PRIVATE KEY"),
        _pem("--tls-client-ca", client_ca, "CERTIFICATE") if client_ca else None,
    )

    def refuse_password() -> NoReturn:
        raise StartError(f"--tls-key: {key} has a password; save it without one")

    try:
        tls.context.load_cert_chain(cert, key, refuse_password)
    except OSError as error:
        raise StartError(f"--tls-cert and --tls-key cannot be used: {_cause(error)}") from None
    if client_ca:
        tls.context.verify_mode = ssl.CERT_REQUIRED
        try:
            tls.context.load_verify_locations(client_ca)
        except OSError as error:
            raise StartError(f"--tls-client-ca cannot be used: {_cause(error)}") from None
    return tls


def _pem(flag: str, path: Path, kind: str) -> bytes:
    content = read_setting(flag, path).removeprefix(codecs.BOM_UTF8)
    if f"{kind}-----".encode() not in content:
        raise StartError(f"{flag}: {path} holds no {kind.lower()} in PEM form, as plain UTF-8 text")
    return content


def _cause(error: OSError) -> str:
    reason = getattr(error, "reason", None) or "PEM_LIB"
    return {
        "KEY_VALUES_MISMATCH": "the key is not that of the file's first certificate",
        "PEM_LIB": "a file is damaged",
    }.get(reason, reason.replace("_", " ").lower())
