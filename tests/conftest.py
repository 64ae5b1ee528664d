import gc

import grpc
import pytest
from hypothesis import HealthCheck, settings

from load.harness.launch import running_server
from tests.clients.python.locked import certificates, locked  # noqa: F401
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Tests of many bouts make millions of small objects beside a large heap.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def server():
    with running_server(bouts=True) as started:
        yield started


@pytest.fixture(scope="session")
def channel(server):
    with grpc.insecure_channel(server.address) as opened:
        yield opened


@pytest.fixture(scope="session")
def stub(channel):
    return AdjudicationServiceStub(channel)


@pytest.fixture(scope="session")
def bout_stub(channel):
    return BoutServiceStub(channel)
