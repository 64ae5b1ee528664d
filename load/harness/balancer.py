"""Runs deploy/haproxy.cfg, as it is shipped, in front of two replicas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from load.harness.certificates import Certificates, Identity
from load.harness.programs import DEPLOY, listening, port_of, reserved_address


class Ports(NamedTuple):
    address: str
    http_address: str

    def flags(self) -> list[str]:
        return [f"--port={port_of(self.address)}", f"--http-port={port_of(self.http_address)}"]


@contextmanager
def reserved_ports() -> Iterator[Ports]:
    with reserved_address() as address, reserved_address() as http_address:
        yield Ports(address, http_address)


def with_key(identity: Identity) -> Path:
    """HAProxy reads a certificate and its key from one file."""
    joined = identity.cert.with_suffix(".both")
    joined.write_bytes(identity.cert.read_bytes() + identity.key.read_bytes())
    return joined


@contextmanager
def running_haproxy(
    replicas: Sequence[Ports], certificates: Certificates, **settings: Path | int
) -> Iterator[Ports]:
    with reserved_ports() as front:
        env = {
            "FRONT_GRPC": front.address,
            "FRONT_HTTP": front.http_address,
            "FRONT_CERT": str(with_key(certificates.server)),
            **{name: str(value) for name, value in settings.items()},
        }
        for number, replica in enumerate(replicas, 1):
            env[f"REPLICA_{number}_GRPC"], env[f"REPLICA_{number}_HTTP"] = replica
        config = str(DEPLOY / "haproxy.cfg")
        log = certificates.ca.with_name(f"haproxy-{port_of(front.address)}.log")
        with listening("haproxy", "-db", "-f", config, address=front.address, log=log, env=env):
            yield front
