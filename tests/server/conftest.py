from contextlib import contextmanager

import grpc
import pytest

from load.harness.launch import running_server
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub


@contextmanager
def connected(*flags, env=None):
    with (
        running_server(*flags, env=env) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        server.channel, server.stub = channel, AdjudicationServiceStub(channel)
        yield server


@pytest.fixture(scope="session")
def strict():
    """A server with small limits, set through the environment, that logs every call."""
    env = {
        "TITLEBOUT_MAX_MESSAGE_BYTES": "2000",
        "TITLEBOUT_MAX_BATCH": "5",
        "TITLEBOUT_MAX_LOOKUPS": "30",
        "TITLEBOUT_MAX_TEXT": "40",
        "TITLEBOUT_LOG_EVERY": "1",
    }
    with connected(env=env) as server:
        yield server


@pytest.fixture(scope="session")
def other():
    """A second server with the default limits, whose flag contradicts its environment."""
    with connected("--log-every", "5", env={"TITLEBOUT_LOG_EVERY": "1"}) as server:
        yield server


@pytest.fixture
def start_server():
    return connected
