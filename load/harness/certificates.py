"""Throwaway certificates and keys for servers on loopback."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import trustme


@dataclass(frozen=True)
class Identity:
    cert: Path
    key: Path


@dataclass(frozen=True)
class Certificates:
    ca: Path
    server: Identity
    client: Identity
    # A client whose certificate comes from another authority.
    stranger: Identity

    def flags(self, mutual: bool = False) -> list[str]:
        asked = ["--tls-client-ca", str(self.ca)] if mutual else []
        return ["--tls-cert", str(self.server.cert), "--tls-key", str(self.server.key), *asked]

    def context(self, identity: Identity | None = None) -> ssl.SSLContext:
        context = ssl.create_default_context(cafile=self.ca)
        if identity:
            context.load_cert_chain(identity.cert, identity.key)
        return context


def make_certificates(folder: Path) -> Certificates:
    def identity(name: str, authority: trustme.CA, *hosts: str) -> Identity:
        made, issued = (
            Identity(folder / f"{name}.pem", folder / f"{name}.key"),
            authority.issue_cert(*hosts),
        )
        made.cert.write_bytes(b"".join(part.bytes() for part in issued.cert_chain_pems))
        made.key.write_bytes(issued.private_key_pem.bytes())
        return made

    authority, ca = trustme.CA(), folder / "ca.pem"
    ca.write_bytes(authority.cert_pem.bytes())
    return Certificates(
        ca,
        identity("server", authority, "127.0.0.1", "localhost"),
        identity("client", authority, "client.test"),
        identity("stranger", trustme.CA(), "client.test"),
    )
