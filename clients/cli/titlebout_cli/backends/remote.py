"""The SDK's client for `--server`, with its failures put in terms of flags."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from titlebout import Client, TitleBoutError, Tls
from titlebout_cli.backends.access import KEY_FILE_FLAG, KEY_VARIABLE, Given, Remote, key_in
from titlebout_cli.failures import note

_UNANSWERED = ("UNAVAILABLE", "DEADLINE_EXCEEDED")


@contextmanager
def connected(server: Remote, timeout: float | None) -> Iterator[Client]:
    key, tls = _key(server), None
    try:
        if server.tls:
            tls = Tls(
                ca=server.ca_file.value, cert=server.client_cert.value, key=server.client_key.value
            )
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as warned:
            client = Client(
                server.address, api_key=key.value, tls=tls, timeout=timeout, retry=False
            )
        for warning in warned:
            note(f"warning: {warning.message}; add --tls")
        with client:
            yield client
    except TitleBoutError as error:
        if (message := _reworded(error, server, key)) is None:
            raise
        raise TitleBoutError(message, code=error.code, reason=error.reason) from error


def _key(server: Remote) -> Given:
    if server.api_key_file is not None:
        return Given(KEY_FILE_FLAG, key_in(server.api_key_file))
    return Given(KEY_VARIABLE, os.environ.get(KEY_VARIABLE) or None)


def _reworded(error: TitleBoutError, server: Remote, key: Given) -> str | None:
    address = server.address
    files = [file for file in (server.ca_file, server.client_cert) if file.value is not None]
    sources = {
        "address": "--server",
        "api_key": key.source,
        "tls": files[0].source if files else "--tls",
        "tls.ca": server.ca_file.source,
        "tls.cert": server.client_cert.source,
        "tls.key": server.client_key.source,
        "tls.server_name": "--server",
    }
    if error.code == "UNAUTHENTICATED":
        if key.value is None:
            return f"{KEY_FILE_FLAG}: {address} needs an API key; give this flag or {KEY_VARIABLE}"
        return f"{key.source}: {address} does not accept this key"
    if error.fields and error.fields[0] in sources:
        return f"{sources[error.fields[0]]}: {error.faults[0].message}"
    if guess := error.metadata.get("guess"):
        return f"{sources[error.metadata['argument']]}: no answer from {address}; {guess}"
    if error.code == "UNIMPLEMENTED":
        return f"--server: {address} does not offer this call; was it given --checks-only?"
    if error.code in _UNANSWERED and error.reason not in ("CLUSTER_FAILED", "SERVER_TROUBLE"):
        return f"--server: no answer from {address}; is 'titlebout serve' running there?"
    return None
