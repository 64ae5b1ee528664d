"""The address of a server, as gRPC reads it."""

import re
from ipaddress import ip_address

from titlebout._requests.fields import misfit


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
