"""Reads the files of the TLS flags, and says what is wrong with them."""

import json
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from titlebout_server.security.tls import Tls
from titlebout_server.settings import Access, StartError, read_setting

_PEM = serialization.Encoding.PEM


def read_tls(access: Access) -> Tls:
    cert, key_file, client_ca = access.tls_cert, access.tls_key, access.tls_client_ca
    if not (cert and key_file):
        raise StartError("TLS needs both --tls-cert and --tls-key")
    chain, key = _certificates("--tls-cert", cert), _private_key(key_file)
    if key.public_key() != chain[0].public_key():
        raise StartError("--tls-key: the key is not that of the first certificate in --tls-cert")
    tls = Tls(
        _joined(chain),
        key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
        _joined(_certificates("--tls-client-ca", client_ca)) if client_ca else None,
        chain[0].not_valid_after_utc,
        (cert, key_file),
    )
    try:
        tls.context()
    except ssl.SSLError as error:
        raise StartError(f"--tls-cert cannot be used: {error.reason}") from None
    return tls


def _certificates(flag: str, path: Path) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(_text(flag, path))
    except ValueError:
        raise StartError(f"{flag}: {path} holds no whole certificate in PEM form") from None


def _private_key(path: Path) -> rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey:
    try:
        key = serialization.load_pem_private_key(_text("--tls-key", path), None)
    except TypeError:
        raise StartError(f"--tls-key: {path} has a password; save it without one") from None
    except (ValueError, UnsupportedAlgorithm):
        raise StartError(f"--tls-key: {path} holds no whole private key in PEM form") from None
    if isinstance(key, rsa.RSAPrivateKey):
        return key
    if isinstance(key, ec.EllipticCurvePrivateKey) and key.curve.name in ("secp256r1", "secp384r1"):
        return key
    # With another kind, gRPC starts, and then fails every handshake.
    raise StartError("--tls-key: gRPC takes only RSA, P-256 and P-384 keys")


def _text(flag: str, path: Path) -> bytes:
    content = read_setting(flag, path)
    return content.decode(json.detect_encoding(content), errors="replace").encode()


def _joined(certificates: list[x509.Certificate]) -> bytes:
    return b"".join(each.public_bytes(_PEM) for each in certificates)
