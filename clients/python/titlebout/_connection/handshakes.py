"""Tells why a connection failed, from gRPC's words, which are all that it gives."""

import re
from typing import NamedTuple

from titlebout._connection.tls import Tls
from titlebout._errors import TitleBoutError


class Diagnosis(NamedTuple):
    """What went wrong, and the argument of the client that is likeliest to mend it."""

    argument: str
    cause: str


_CERTAIN = {
    r"CERTIFICATE_VERIFY_FAILED(: [^:]+)?": ("tls.ca", "its certificate is not trusted"),
    r"Hostname Verification": ("tls.server_name", "its certificate is for another name"),
    r"WRONG_VERSION_NUMBER": ("tls", "it does not speak TLS"),
    r"ALERT_\w*(CERTIFICATE|UNKNOWN_CA)": ("tls.cert", "it wants a client certificate it trusts"),
    r"Failed to create security handshaker": ("tls.key", "the client's key cannot be used"),
}
_HUNG_UP = re.compile(r"failed to connect.*(Socket closed|reset by peer|Broken pipe)")


def diagnosis(error: TitleBoutError, tls: Tls | None) -> Diagnosis | None:
    """A guess, for a server that hung up at once. One that is stopping does the same."""
    if error.reason != "UNAVAILABLE" or not _HUNG_UP.search(str(error)):
        return None
    if tls is None:
        return Diagnosis("tls", "it hung up at once, as it would if it needs TLS")
    wish = "needs a" if tls.cert is None else "does not trust the"
    return Diagnosis("tls.cert", f"it hung up at once, as it would if it {wish} client certificate")


def explained(error: TitleBoutError, address: str, tls: Tls | None) -> TitleBoutError:
    """The error in plainer words. A failure that is sure to recur gets a code that ends retries."""
    if guess := diagnosis(error, tls):
        error.args = (f"{error}; {guess.cause} (see {guess.argument})",)
    elif error.reason == "UNAVAILABLE":
        for pattern, (argument, cause) in _CERTAIN.items():
            if found := re.search(pattern, str(error)):
                detail = "".join(found[0].partition(": ")[1:])
                message = f"the TLS handshake with {address} failed: {cause}{detail}"
                failure = TitleBoutError._at(argument, message, "TLS_FAILED")
                failure.code = "FAILED_PRECONDITION"
                return failure
    return error
