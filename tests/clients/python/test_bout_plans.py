"""What the SDK sends, seen by a scripted server."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from titlebout import TitleBoutError, bout_request
from titlebout._calls.retries import Attempts
from titlebout.v1 import bout_service_pb2 as wire
from titlebout.v1 import bout_service_pb2_grpc as service
from titlebout.v1.bouts_pb2 import Setup


class Scripted(service.BoutServiceServicer):
    """Is overloaded once for each of `delays`, then answers."""

    def __init__(self):
        self.delays, self.requests, self.deadlines = [], [], []

    def receive(self, request, context):
        self.requests.append(request)
        self.deadlines.append(context.time_remaining())
        if self.delays:
            status = status_pb2.Status(code=code_pb2.RESOURCE_EXHAUSTED, message="busy")
            retry = error_details_pb2.RetryInfo()
            retry.retry_delay.FromMilliseconds(self.delays.pop(0))
            status.details.add().Pack(error_details_pb2.ErrorInfo(reason="OVERLOADED"))
            status.details.add().Pack(retry)
            context.abort_with_status(rpc_status.to_status(status))

    def SimulateBout(self, request, context):
        self.receive(request, context)
        return wire.SimulateBoutResponse()

    def SimulateMatchup(self, request, context):
        self.receive(request, context)
        return wire.SimulateMatchupResponse()

    def Advise(self, request, context):
        self.receive(request, context)
        return wire.AdviseResponse()

    def ListFighters(self, request, context):
        page = [{"row": request.offset}, {"row": request.offset + 1}]
        return wire.ListFightersResponse(fighters=page, next_offset=(request.offset + 2) % 6)

    def ParseRoster(self, request, context):
        page = self.ListFighters(request, context)
        faults = [{"column": request.sheet, "message": request.content.decode()}]
        return wire.ParseRosterResponse(
            fighters=page.fighters, next_offset=page.next_offset, faults=faults
        )


@pytest.fixture
def scripted():
    servicer = Scripted()
    server = grpc.server(ThreadPoolExecutor(1))
    service.add_BoutServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    server.stop(None).wait()


def test_an_overloaded_call_is_repeated_with_its_seed(connect, scripted):
    client = connect(scripted.address)
    for call in (
        lambda: client.bout("a", "b"),
        lambda: client.matchup("a", "b", 5),
        lambda: client.matchup(resume=Setup(), bouts=5),
        lambda: client.advice(Setup(), "red"),
    ):
        scripted.delays, scripted.requests = [1], []
        call()
        first, second = scripted.requests
        assert first == second
        assert first.HasField("seed")
        assert first.seed < 2**53


def test_the_pause_is_at_least_what_the_server_asks():
    busy = TitleBoutError("busy", code="RESOURCE_EXHAUSTED", reason="OVERLOADED", retry_after=30)
    assert 30 <= Attempts(3600, retry=True).pause_after(busy) < 31


@pytest.mark.parametrize(("delay", "settings"), [(1, {"retry": False}), (9000, {"timeout": 5})])
def test_an_overload_that_cannot_be_waited_out(connect, scripted, delay, settings):
    scripted.delays = [delay]
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address, **settings).bout("a", "b")
    assert (caught.value.reason, caught.value.retry_after) == ("OVERLOADED", delay / 1000)
    assert len(scripted.requests) == 1


def test_no_seed_is_added_where_the_server_would_add_none(connect, scripted):
    client = connect(scripted.address)
    orders = [{"round": 1, "seed": 0}]
    for play in ({"seed": 0}, {"cards": [1]}, {"manual": True}, {"orders": orders}, {"index": 0}):
        client.bout("a", "b", **play)
        assert scripted.requests.pop() == bout_request("a", "b", **play)
    client.bout(resume=Setup())
    assert scripted.requests.pop() == wire.SimulateBoutRequest(resume={})
    client.bout("a", "b", orders=[{"round": 2, "retires": "red"}])
    assert scripted.requests.pop().HasField("seed")


def test_only_a_default_deadline_grows_with_the_work(connect, scripted):
    client, hurried = connect(scripted.address), connect(scripted.address, timeout=10)
    client.bout("a", "b")
    client.matchup("a", "b", 50_000_000)
    client.matchup("a", "b", 50_000_000, timeout=10)
    hurried.matchup("a", "b", 50_000_000)
    one, many, *chosen = scripted.deadlines
    assert max(chosen) < 11 < 30 < one < 1000 < many


def test_advice_has_the_time_of_a_matchup_for_each_order(connect, scripted):
    client = connect(scripted.address)
    client.advice(Setup(), "red", 1_000_000)
    client.matchup("a", "b", 12_000_000)
    advice, matchup = scripted.deadlines
    assert advice == pytest.approx(matchup, rel=0.02)


def test_pages_are_joined(connect, scripted, tmp_path):
    client, path = connect(scripted.address), tmp_path / "roster.csv"
    path.write_bytes(b"content")
    assert [entry.row for entry in client.fighters()] == list(range(6))
    for file in (b"content", path, str(path)):
        roster = client.parse_roster(file, sheet="Heavy")
        assert ([entry.row for entry in roster.fighters], roster.next_offset) == ([*range(6)], 0)
        assert [(fault.column, fault.message) for fault in roster.faults] == [("Heavy", "content")]


def test_a_file_that_cannot_be_read(connect, scripted, tmp_path):
    for file in (tmp_path / "missing.csv", tmp_path, "a\0b", 0):
        with pytest.raises(TitleBoutError) as caught:
            connect(scripted.address).parse_roster(file)
        assert caught.value.fields == ("file",)
