"""Tells why a connection failed, from gRPC's words, which are all that it gives."""

import re

from titlebout._connection.tls import Tls
from titlebout._errors import TitleBoutError

_CERTAIN = {
    r"CERTIFICATE_VERIFY_FAILED(: [^:]+)?": ("tls.ca", "its certificate is not trusted"),
    r"Hostname Verification": ("tls.server_name", "its certificate is for another name"),
    r"WRONG_VERSION_NUMBER": ("tls", "it does not speak TLS"),
    r"ALERT_\w*(CERTIFICATE|UNKNOWN_CA)": ("tls.cert", "it wants a client certificate it trusts"),
    r"Failed to create security handshaker": ("tls.key", "the client's key cannot be used"),
}
_HUNG_UP = re.compile(r"failed to connect.*(Socket closed|reset by peer|Broken pipe)")


def explained(error: TitleBoutError, address: str, tls: Tls | None) -> TitleBoutError:
    """The error in plainer words. A failure that is sure to recur gets a code that ends retries."""
    if error.reason != "UNAVAILABLE":
        return error
    if _HUNG_UP.search(str(error)):
        # Only a guess, since a server that is stopping does the same.
        argument, cause = _likely_cause(tls)
        guess = f"it hung up at once, as it would if it {cause}"
        error.metadata |= {"argument": argument, "guess": guess}
        error.args = (f"{error}; {guess} (see {argument})",)
        return error
    for pattern, (argument, cause) in _CERTAIN.items():
        if found := re.search(pattern, str(error)):
            detail = "".join(found[0].partition(": ")[1:])
            message = f"the TLS handshake with {address} failed: {cause}{detail}"
            failure = TitleBoutError._at(argument, message, "TLS_FAILED")
            failure.code = "FAILED_PRECONDITION"
            return failure
    return error


def _likely_cause(tls: Tls | None) -> tuple[str, str]:
    if tls is None:
        return "tls", "needs TLS"
    verb = "needs a" if tls.cert is None else "does not trust the"
    return "tls.cert", f"{verb} client certificate"
