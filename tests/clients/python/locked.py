"""A real server that wants both a client certificate and an API key."""

import pytest

from load.harness.certificates import make_certificates
from load.harness.launch import running_server

KEY = "a-key-for-these-tests"
WRONG_KEY = "not-the-key-for-these-tests"


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="session")
def locked(certificates):
    flags = (*certificates.flags(mutual=True), "--log-every", "1")
    with running_server(*flags, env={"TITLEBOUT_API_KEYS": KEY}) as started:
        yield started
