"""Streams that fail or are left, seen by a scripted server."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing

import grpc
import pytest
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from titlebout import AsyncClient, Client, TitleBoutError
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1 import tournament_service_pb2_grpc as service
from titlebout.v1.ring_pb2 import Fighter

KEYS = {"bouts": "number", "matches": "position", "standings": "place"}
START = {"start": {"tournament": {"seed": 7, "expected_fingerprint": "abc"}}}
SUMMARY = {"summary": {"bouts": 5}}
LOST = ("UNAVAILABLE", "")
ENDLESS = object()


def some(kind, *numbers):
    return {kind: {kind: [{KEYS[kind]: number} for number in numbers]}}


class Scripted(service.TournamentServiceServicer):
    """Plays the next of `attempts`: updates, and perhaps a failure as (code, reason).

    An attempt may be a function, which makes them from the request.
    """

    def __init__(self):
        self.attempts, self.requests, self.deadlines = [], [], []
        self.ended = threading.Event()

    def RunTournament(self, request, context):
        self.requests.append(request)
        self.deadlines.append(context.time_remaining())
        context.add_callback(self.ended.set)
        attempt = self.attempts.pop(0)
        for step in attempt(request) if callable(attempt) else attempt:
            if step is ENDLESS:
                self.ended.wait(60)
            elif isinstance(step, tuple):
                status = status_pb2.Status(code=code_pb2.Code.Value(step[0]), message="scripted")
                status.details.add().Pack(error_details_pb2.ErrorInfo(reason=step[1]))
                context.abort_with_status(rpc_status.to_status(status))
            else:
                yield wire.RunTournamentResponse(**step)


@pytest.fixture
def scripted():
    servicer, server = Scripted(), grpc.server(ThreadPoolExecutor(2))
    service.add_TournamentServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    server.stop(None).wait()


@pytest.mark.parametrize("kind", KEYS)
def test_each_item_comes_once_however_the_attempts_split_them(connect, scripted, kind):
    scripted.attempts = [
        [("RESOURCE_EXHAUSTED", "OVERLOADED")],
        [START, some(kind, 1, 2), some(kind, 3), LOST],
        [START, some(kind, 1), LOST],
        [START, some(kind, 1), some(kind, 2, 3, 4), some(kind, 5), SUMMARY, LOST],
    ]
    result = connect(scripted.address).tournament([Fighter()] * 2, format="swiss", bouts=True)
    assert [getattr(item, KEYS[kind]) for item in getattr(result, kind)] == [1, 2, 3, 4, 5]
    first, second, *_, last = (request.tournament for request in scripted.requests)
    assert first == second
    assert first.HasField("seed")
    assert (last.expected_fingerprint, len(last.entrants)) == ("abc", 2)


@pytest.mark.parametrize("own_cards", [False, True], ids=["the server's roster", "entrants"])
@pytest.mark.parametrize(
    "setup",
    [
        {"format": "swiss", "seeding": "lot"},
        {"format": "pairings", "pairings": [(0, 1), (3, 2, 15)], "repeat": 2},
        {"format": "groups", "final_rounds": 15, "tie_breaks": "head to head"},
        {"format": "single elimination", "draw_referee": True, "draw_doctor": True, "repeat": 2},
    ],
)
def test_a_real_tournament_is_resumed(server, channel, scripted, own_cards, setup):
    def whole(request):
        updates = service.TournamentServiceStub(channel).RunTournament(request)
        return [{field.name: value for field, value in each.ListFields()} for each in updates]

    def broken(request):
        return [*whole(request)[:2], LOST]

    scripted.attempts = [broken, broken, whole]
    with Client(server.address) as direct, Client(scripted.address) as client:
        entrants = direct.fighters()[:4] if own_cards else None
        setup = {**setup, "entrants": entrants, "seed": 7, "bouts": True}
        assert client.tournament(**setup) == direct.tournament(**setup)
    assert scripted.requests[1] == scripted.requests[2]


def test_a_change_in_the_servers_roster_is_noticed(connect, scripted):
    before, after = ({"start": {"tournament": {"entrants": [{"row": row}]}}} for row in (2, 3))
    scripted.attempts = [[before, LOST], [after, SUMMARY]]
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address).tournament(format="swiss")
    assert caught.value.reason == "TOURNAMENT_CHANGED"
    assert not scripted.requests[1].tournament.entrants


def test_a_stream_that_ends_without_its_summary_is_broken(connect, scripted):
    scripted.attempts = [[START], [START, SUMMARY], [START]]
    assert connect(scripted.address).tournament(format="swiss").summary.bouts == 5
    with pytest.raises(TitleBoutError, match="without its summary") as caught:
        connect(scripted.address, retry=False).tournament(format="swiss")
    assert caught.value.code == "UNAVAILABLE"


def test_the_start_comes_once_and_progress_never_goes_back(scripted):
    one, two, three = ({"progress": {"bouts": bouts}} for bouts in (1, 2, 3))
    scripted.attempts = [[START, two, LOST], [START, one, two, three, SUMMARY]]
    with Client(scripted.address) as client:
        updates = list(client.tournament_updates(format="swiss"))
    assert updates == [wire.RunTournamentResponse(**u) for u in (START, two, three, SUMMARY)]


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        ([("UNAVAILABLE", "CLUSTER_FAILED")], "CLUSTER_FAILED"),
        ([START, ("RESOURCE_EXHAUSTED", "LIMIT_EXCEEDED")], "LIMIT_EXCEEDED"),
        ([{"start": {"entrant_count": 3}}], "TOURNAMENT_CHANGED"),
        ([START, some("bouts", 9, 2)], "TOURNAMENT_CHANGED"),
    ],
)
def test_some_failures_are_final(connect, scripted, second, reason):
    scripted.attempts = [[START, some("bouts", 1), LOST], second]
    with pytest.raises(TitleBoutError) as caught:
        connect(scripted.address).tournament(format="swiss")
    assert (caught.value.reason, len(scripted.requests)) == (reason, 2)


def test_an_absent_server_is_not_awaited_for_the_whole_default_deadline(scripted, monkeypatch):
    monkeypatch.setattr("titlebout._connection.clients._STREAM_PATIENCE_SECONDS", 0.2)
    scripted.attempts = [[LOST]] * 10
    with Client(scripted.address) as client, pytest.raises(TitleBoutError) as caught:
        client.tournament(format="round robin")
    assert caught.value.code == "UNAVAILABLE"


def test_the_default_deadline_grows_with_the_bouts(scripted):
    scripted.attempts = [[START, SUMMARY]] * 2
    with Client(scripted.address) as client:
        for repeat in (1, 1000):
            client.tournament([Fighter()] * 100, format="round robin", repeat=repeat)
    assert scripted.deadlines[0] < 100 < 900 < scripted.deadlines[1]


def test_closing_the_iterator_cancels_the_call(scripted):
    scripted.attempts = [[START, ENDLESS]]
    with Client(scripted.address) as client:
        with closing(client.tournament_updates(format="swiss")) as updates:
            assert next(updates).HasField("start")
        assert scripted.ended.wait(10)


def test_closing_the_async_iterator_cancels_the_call(scripted):
    async def leave_early():
        async with AsyncClient(scripted.address) as client:
            async with aclosing(client.tournament_updates(format="swiss")) as updates:
                assert (await anext(updates)).HasField("start")
            return await asyncio.to_thread(scripted.ended.wait, 10)

    scripted.attempts = [[START, ENDLESS]]
    assert asyncio.run(leave_early())
