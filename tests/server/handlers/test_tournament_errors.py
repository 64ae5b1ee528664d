"""Bad requests to TournamentService, and its limits at and one past."""

import socket

import grpc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.bout.ringside import FIGHTERS, ROUGH_DECK
from tests.engine.tournament.playing import GROUPS, HOUSE, PAIRINGS, ROUND_ROBIN, SINGLE, SWISS
from tests.server.bout_calls import MOST_BOUTS
from tests.server.calling import EXHAUSTED, INVALID, PATIENCE_SECONDS, refusal, unpack
from tests.server.handlers.test_tournament_service import asked, entries, run, start
from tests.server.scheduling.test_bout_long_work import assert_work_stops, fought
from tests.server.strategies import INT32, SEEDS, any_message
from tests.server.test_limits import assert_names_limit
from titlebout.v1 import tournament_service_pb2 as api
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_engine import Reason, Refusal, TieBreak
from titlebout_engine.tournament import cluster
from titlebout_server.codec.cards import deck_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content, Limits

MISMATCH = grpc.StatusCode.FAILED_PRECONDITION
SERVICE = api.DESCRIPTOR.services_by_name["TournamentService"]
REQUESTS = {method.name: getattr(api, method.input_type.name) for method in SERVICE.methods}


@pytest.fixture(scope="module")
def service(server, channel):
    stub = TournamentServiceStub(channel)
    yield stub
    assert run(stub, asked(4, ROUND_ROBIN))[-1].summary.bouts == 6
    assert "Traceback" not in server.log_path.read_text()


def refused_at_once(service, message, **fields):
    with pytest.raises(grpc.RpcError) as caught:
        next(start(service, message, **fields))
    return unpack(caught.value)


def refused_replay(service, message, **fields):
    request = api.ReplayTournamentBoutRequest(tournament=message, **fields)
    return refusal(service.ReplayTournamentBout, request)


def card(red, blue, rounds=()):
    return {"format": PAIRINGS, "pairings": {"red": red, "blue": blue, "rounds": rounds}}


def second_card(**changes):
    return {"entrants": entries([FIGHTERS[0], FIGHTERS[1]._replace(**changes)])}


@pytest.mark.parametrize(
    ("fields", "path", "reason"),
    [
        ({"format": 0}, "format", "MISSING_FIELD"),
        ({"format": 9}, "format", "UNKNOWN_VALUE"),
        ({"seeding": 9}, "seeding", "UNKNOWN_VALUE"),
        ({"size": 1}, "entrants", "WRONG_LENGTH"),
        (second_card(endurance=-1), "entrants[1].fighter.endurance", "OUT_OF_RANGE"),
        (second_card(name="x" * 201), "entrants[1].fighter.name", "TEXT_TOO_LONG"),
        ({"bouts_per_pairing": 0}, "bouts_per_pairing", "OUT_OF_RANGE"),
        ({"repeat": 0}, "repeat", "OUT_OF_RANGE"),
        ({"repeat": 1_000_001}, "repeat", "OUT_OF_RANGE"),
        ({"swiss_rounds": 2}, "swiss_rounds", "CONFLICTING_FIELDS"),
        ({"format": SWISS, "swiss_rounds": 0}, "swiss_rounds", "OUT_OF_RANGE"),
        ({"format": SWISS, "swiss_rounds": 4}, "swiss_rounds", "OUT_OF_RANGE"),
        ({"format": PAIRINGS}, "pairings", "MISSING_FIELD"),
        ({"pairings": {}}, "pairings", "CONFLICTING_FIELDS"),
        (card([], []), "pairings.red", "MISSING_FIELD"),
        (card([0, 1], [1]), "pairings.blue", "WRONG_LENGTH"),
        (card([0, 1], [1, 4]), "pairings.blue[1]", "OUT_OF_RANGE"),
        (card([0], [1], [16]), "pairings.rounds[0]", "OUT_OF_RANGE"),
        (card([0], [1]) | {"final_rounds": [3]}, "final_rounds", "CONFLICTING_FIELDS"),
        ({"groups": 2}, "groups", "CONFLICTING_FIELDS"),
        ({"advancing": 2}, "advancing", "CONFLICTING_FIELDS"),
        *(({"format": GROUPS, "groups": n}, "groups", "OUT_OF_RANGE") for n in (-1, 0, 3)),
        *(({"format": GROUPS, "advancing": n}, "advancing", "OUT_OF_RANGE") for n in (-1, 0, 1, 5)),
        ({"final_rounds": [12, 0]}, "final_rounds[1]", "OUT_OF_RANGE"),
        ({"final_rounds": [12] * 3}, "final_rounds", "WRONG_LENGTH"),
        ({"final_rounds": [12] * 999}, "final_rounds", "WRONG_LENGTH"),
        ({"tie_breaks": [9]}, "tie_breaks[0]", "UNKNOWN_VALUE"),
        ({"tie_breaks": [0]}, "tie_breaks[0]", "MISSING_FIELD"),
        ({"tie_breaks": [2, 2]}, "tie_breaks", "CONFLICTING_FIELDS"),
        ({"tie_breaks": [2] * 999}, "tie_breaks", "WRONG_LENGTH"),
        ({"options": {"rounds": 16}}, "options.rounds", "OUT_OF_RANGE"),
        ({"options": {"edition": "deluxe"}}, "options.edition", "UNKNOWN_EDITION"),
        ({"options": {"red_style": "STYLE_BOXER"}}, "options.red_style", "CONFLICTING_FIELDS"),
        ({"options": {"referee": {"type": 9}}}, "options.referee.type", "UNKNOWN_VALUE"),
        ({"deck": deck_message(ROUGH_DECK[1:])}, "deck.cards", "WRONG_LENGTH"),
    ],
)
def test_one_fault_is_named_by_its_path(service, fields, path, reason):
    message = asked(**{"size": 4, "format": SINGLE} | fields)
    for refused in refused_at_once(service, message), refused_replay(service, message, number=1):
        assert (refused.code, refused.faults) == (INVALID, {f"tournament.{path}": reason})


def test_faults_outside_the_tournament(service):
    message = asked(4, ROUND_ROBIN)
    assert refused_at_once(service, message, threads=0).faults == {"threads": "OUT_OF_RANGE"}
    assert refused_replay(service, message).faults == {"number": "MISSING_FIELD"}
    for number in (0, 7, 2**64 - 1):
        assert refused_replay(service, message, number=number).faults == {"number": "OUT_OF_RANGE"}
    message.ClearField("seed")
    assert refused_replay(service, message, number=1).faults == {"tournament.seed": "MISSING_FIELD"}


def test_another_fingerprint_is_refused(service):
    message = asked(4, SINGLE, expected_fingerprint="0" * 16)
    refused = refused_at_once(service, message)
    assert (refused.code, refused.info.metadata["fingerprint"]) == (MISMATCH, HOUSE.fingerprint)
    assert refused_replay(service, message, number=1).code == MISMATCH


@pytest.mark.parametrize(
    ("limit", "allowed", "message_for"),
    [
        ("max_bouts", MOST_BOUTS, lambda bouts: asked(2, SINGLE, bouts_per_pairing=bouts)),
        ("max_swiss_entrants", 2000, lambda size: asked(size, SWISS)),
        (
            "max_head_to_head_bouts",
            5_000_000,
            lambda bouts: asked(
                2, SINGLE, bouts_per_pairing=bouts, tie_breaks=[TieBreak.HEAD_TO_HEAD]
            ),
        ),
    ],
)
def test_a_tournament_at_a_limit_starts_and_one_past_it_fights_nothing(
    server, service, limit, allowed, message_for
):
    before, too_large = fought(server), message_for(allowed + 1)
    assert_names_limit(refused_at_once(service, too_large), limit, allowed)
    assert_names_limit(refused_replay(service, too_large, number=1), limit, allowed)
    assert fought(server) == before
    call = start(service, message_for(allowed))
    try:
        assert next(call).HasField("start")
    finally:
        call.cancel()
    assert_work_stops(server)


def test_more_than_10000_entrants_are_refused_before_their_cards_are_read(service):
    blank_cards = asked(2, SINGLE, entrants=[{}] * 10_001)
    assert_names_limit(refused_at_once(service, blank_cards), "max_entrants", 10_000)


def test_the_largest_numbers_do_not_overflow_past_the_limit(service):
    message = asked(70, ROUND_ROBIN, bouts_per_pairing=2**31 - 1, repeat=1_000_000)
    assert refused_at_once(service, message).info.metadata["limit"] == "max_bouts"


def test_an_operator_s_limits_count_entrants_and_the_bouts_of_all_repeats():
    handlers = Handlers(Limits(max_entrants=5, max_bouts=40))

    def stream(size, format, **fields):
        request = api.RunTournamentRequest(tournament=asked(size, format, **fields))
        return handlers.stream("RunTournament", request)

    assert list(stream(5, ROUND_ROBIN, repeat=2, bouts_per_pairing=2))[-1].summary.bouts == 40
    for limit, past in (
        ("max_bouts", stream(2, SINGLE, repeat=41)),
        ("max_bouts", stream(2, **card([0] * 41, [1] * 41))),
        ("max_bouts", stream(4, GROUPS, repeat=6)),
        ("max_entrants", stream(6, SINGLE)),
        ("max_entrants", stream(0, SINGLE)),  # The server's own roster.
    ):
        with pytest.raises(Refusal, match=limit):
            next(past)


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        handlers = Handlers(content=Content(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))
        request = api.RunTournamentRequest(tournament=asked(4, SINGLE))
        with pytest.raises(Refusal) as caught:
            list(handlers.stream("RunTournament", request))
    assert [(f.field, f.reason) for f in caught.value.faults] == [
        ("scheduler", Reason.CLUSTER_FAILED)
    ]


def assert_answered_or_refused(channel, name, payload):
    path = f"/{SERVICE.full_name}/{name}"
    call = channel.unary_stream(path)(payload, timeout=PATIENCE_SECONDS)
    try:
        list(call)
    except grpc.RpcError as error:
        assert unpack(error).code in (INVALID, EXHAUSTED, MISMATCH)


@pytest.mark.usefixtures("service")
@pytest.mark.parametrize("name", REQUESTS)
def test_arbitrary_messages_and_bytes(channel, name):
    messages = any_message(REQUESTS[name]).map(lambda message: message.SerializeToString())

    @settings(max_examples=30)
    @given(messages | st.binary(max_size=40))
    def send(payload):
        assert_answered_or_refused(channel, name, payload)

    send()


SMALL = st.none() | st.integers(0, 5)


@pytest.mark.usefixtures("service")
@settings(max_examples=40)
@given(
    message=st.builds(
        asked,
        st.integers(2, 7),
        st.integers(1, 6),
        groups=st.none() | SMALL,
        advancing=st.none() | SMALL,
        bouts_per_pairing=SMALL,
        repeat=SMALL,
        swiss_rounds=st.none() | SMALL,
        seeding=st.integers(0, 3),
        seed=SEEDS,
    ),
    threads=st.none() | INT32,
    number=st.integers(0, 60) | SEEDS,
)
def test_requests_that_nearly_make_sense(channel, message, threads, number):
    """Their cards are sound, so they get further than arbitrary messages do."""
    for name, request in (
        ("RunTournament", api.RunTournamentRequest(tournament=message, threads=threads)),
        (
            "ReplayTournamentBout",
            api.ReplayTournamentBoutRequest(tournament=message, number=number),
        ),
    ):
        assert_answered_or_refused(channel, name, request.SerializeToString())
