"""`python -m titlebout_server.probe` exits 0 if the server on this machine is serving.

It reads the server's settings from the environment, as a container's health check must.
"""

import os
import ssl
import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from titlebout_server.settings import ENV_PREFIX, Settings, address, forget_service_links

_TIMEOUT_SECONDS = 3


def _setting(name: str) -> str | None:
    return os.environ.get(ENV_PREFIX + name) or None


def _connection(host: str, port: int) -> HTTPConnection:
    if not _setting("TLS_CERT"):
        return HTTPConnection(host, port, timeout=_TIMEOUT_SECONDS)
    # The certificate names the public host, not loopback, and nothing secret is sent.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if cert := _setting("CLIENT_CERT"):
        context.load_cert_chain(cert, _setting("CLIENT_KEY"))
    return HTTPSConnection(host, port, timeout=_TIMEOUT_SECONDS, context=context)


def main() -> None:
    forget_service_links()
    host = (_setting("HOST") or Settings.host).strip("[]")
    host = {"0.0.0.0": Settings.host, "::": "::1"}.get(host, host)
    port = int(_setting("HTTP_PORT") or Settings.http_port)
    try:
        connection = _connection(host, port)
        connection.request("GET", "/healthz")
        status = connection.getresponse().status
    except (OSError, HTTPException) as error:
        sys.exit(f"{address(host, port)} did not answer: {error}")
    if status != HTTPStatus.OK:
        sys.exit(f"{address(host, port)} is not serving")


if __name__ == "__main__":
    main()
