"""The server's certificate, read once for every listener and worker."""

import os
import ssl
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Tls:
    """In PEM form. `files` are where the certificate and key came from."""

    cert: bytes
    key: bytes = field(repr=False)
    client_ca: bytes | None
    expires: datetime
    files: tuple[Path, Path]

    def context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        # The library takes only paths, and the files may have changed since the start.
        if hasattr(os, "memfd_create"):
            with os.fdopen(os.memfd_create("titlebout-tls"), "wb", buffering=0) as memory:
                memory.write(self.cert + self.key)
                context.load_cert_chain(f"/proc/self/fd/{memory.fileno()}")
        else:
            context.load_cert_chain(*self.files)
        if self.client_ca:
            context.verify_mode = ssl.CERT_REQUIRED
            # As in gRPC, an intermediate authority may be trusted without its root.
            context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
            context.load_verify_locations(cadata=self.client_ca.decode())
        return context
