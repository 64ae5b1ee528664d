"""One careless caller, with legal calls, cannot fill the server's memory."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from load.harness import requests
from load.harness.callers import framed
from load.harness.launch import running_server
from load.harness.programs import installed
from load.harness.proof import CALLS
from load.harness.sample_files import as_csv, sample_rows
from load.harness.watching import IN_FLIGHT, is_idle, megabytes, soon
from load.harness.wire import connect, path_of
from tests.sizes import sized
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2 import ParseRosterRequest

pytestmark = pytest.mark.slow
any_connections = pytest.mark.parametrize("connections", sized([1, 25], [25]))
MOST_MEGABYTES = 300


@pytest.fixture
def flooded(tmp_path):
    """Gives a server and its h2load, which unlike gRPC's client holds one copy of a request."""

    @contextmanager
    def flood(method, request, calls, connections, serve=(), h2load=()):
        (body := tmp_path / "request").write_bytes(framed(request.SerializeToString()))
        with running_server(*serve, bouts=True) as server:
            before = megabytes(server)
            command = [
                *(installed("h2load"), f"-n{calls}", f"-m{calls}", f"-c{connections}", "-d", body),
                *("-H", "content-type: application/grpc", "-H", "te: trailers", *h2load),
                f"http://{server.address}{path_of(method)}",
            ]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as sending:
                try:
                    yield server, sending
                finally:
                    sending.kill()
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / 1e6
            assert peak - before < MOST_MEGABYTES

    return flood


def large_roster():
    header, *rows = sample_rows()
    copies = sized(9_000_000, 100_000) // len(as_csv(rows))
    return ParseRosterRequest(content=as_csv([header, *rows * copies]))


@any_connections
def test_unread_replies_are_dropped_and_another_caller_is_answered(flooded, connections):
    rolls, flags = requests.MILLION_ROLLS, (["--max-stall-seconds=4"], ["--window-bits=0"])
    with (
        flooded("LookUp", rolls, 300, connections, *flags) as (server, _),
        connect(server.address) as channel,
    ):
        assert soon(lambda: server.metric(IN_FLIGHT) > 200)
        assert len(AdjudicationServiceStub(channel).LookUp(rolls).rows) == len(rolls.rolls)
        assert soon(lambda: is_idle(server))


@any_connections
@pytest.mark.parametrize(
    ("method", "make", "calls"),
    [
        ("LookUp", lambda: requests.MILLION_ROLLS, sized(1_000, 100)),
        ("ParseRoster", large_roster, sized(150, 25)),
    ],
)
def test_each_call_of_a_burst_is_answered_or_refused(flooded, method, make, calls, connections):
    with flooded(method, make(), calls, connections) as (server, sending):
        sending.wait()
        assert soon(lambda: is_idle(server))
        answered = server.metric(CALLS, method=method, code="OK")
        assert answered
        assert answered + server.metric(CALLS, method=method, code="RESOURCE_EXHAUSTED") == calls


def test_requests_that_take_long_to_read_get_their_usual_codes(channel):
    for what, method, body, code in requests.costly(sized(2_000_000, 100_000)):
        assert channel.unary_unary(path_of(method)).future(body).code().name == code, what
