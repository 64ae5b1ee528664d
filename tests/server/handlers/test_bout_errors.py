"""Bad requests to BoutService: each fault is named by its path, and none is an internal error."""

import grpc
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.engine.bout.ringside import FIGHTERS, ROUGH_DECK
from tests.server.bout_calls import SERVICE, bout_request, fight, fight_all, matchup_request
from tests.server.calling import EXHAUSTED, INVALID, PATIENCE_SECONDS, refusal, unpack
from tests.server.strategies import any_message
from titlebout.v1 import bout_service_pb2 as api
from titlebout_server.codec.cards import deck_message, fighter_message

MISMATCH = grpc.StatusCode.FAILED_PRECONDITION
REQUESTS = {
    method.name: getattr(api, method.input_type.name)
    for method in api.DESCRIPTOR.services_by_name["BoutService"].methods
}
CARD = fighter_message(FIGHTERS[0])


@pytest.fixture(scope="module", autouse=True)
def still_serving(server, bout_stub):
    yield
    assert fight(bout_stub).finished
    assert "Traceback" not in server.log_path.read_text()


@pytest.mark.parametrize(
    ("fields", "path", "reason"),
    [
        ({"red_name": ""}, "red", "MISSING_FIELD"),
        ({"red": CARD, "red_name": "Lamb"}, "red_name", "CONFLICTING_FIELDS"),
        ({"blue_name": "Nobody"}, "blue_name", "UNKNOWN_FIGHTER"),
        ({"blue_name": "row:99"}, "blue_name", "UNKNOWN_FIGHTER"),
        ({"red_name": "Roscoe Tillery"}, "red_name", "AMBIGUOUS_FIGHTER"),
        ({"red_name": "x" * 201}, "red_name", "TEXT_TOO_LONG"),
        ({"options": {"edition": "deluxe"}}, "options.edition", "UNKNOWN_EDITION"),
        ({"options": {"rounds": 0}}, "options.rounds", "OUT_OF_RANGE"),
        ({"options": {"year": 999}}, "options.year", "OUT_OF_RANGE"),
        ({"options": {"referee": {"type": 9}}}, "options.referee.type", "UNKNOWN_VALUE"),
        ({"options": {"referee": {"quality": 9}}}, "options.referee.quality", "UNKNOWN_VALUE"),
        ({"deck": {"cards": deck_message(ROUGH_DECK[1:]).cards}}, "deck.cards", "WRONG_LENGTH"),
        ({"through_round": 16}, "through_round", "OUT_OF_RANGE"),
        ({"events_from_round": 0}, "events_from_round", "OUT_OF_RANGE"),
        ({"cards": [1, 101]}, "cards[1]", "OUT_OF_RANGE"),
        ({"cards": [0]}, "cards[0]", "OUT_OF_RANGE"),
        ({"orders": [{}]}, "orders[0].round", "MISSING_FIELD"),
        ({"orders": [{"round": 2}] * 2}, "orders[1].round", "CONFLICTING_FIELDS"),
    ],
)
def test_one_fault_is_named_alone_and_in_a_batch(bout_stub, fields, path, reason):
    refused = refusal(bout_stub.SimulateBout, bout_request(**fields))
    assert (refused.code, refused.faults) == (INVALID, {path: reason})
    (result,) = fight_all(bout_stub, [bout_request(**fields)])
    assert (result.error.field, result.error.reason) == (path, reason)


@pytest.mark.parametrize(
    "fields",
    [
        {"seed": 1, "cards": [1]},
        {"index": 1},
        {"manual": True, "orders": [{"round": 1, "seed": 1}]},
        {"orders": [{"round": 1, "retires": "SIDE_RED"}]},
        {"options": {"rounds": 3}, "orders": [{"round": 4}]},
    ],
    ids=str,
)
def test_fields_that_make_no_sense_together_are_refused(bout_stub, fields):
    refused = refusal(bout_stub.SimulateBout, bout_request(**fields))
    assert (refused.code, len(refused.faults)) == (INVALID, 1)


@pytest.mark.parametrize("rpc", ["SimulateBout", "SimulateMatchup"])
def test_every_fault_is_reported_at_once(bout_stub, rpc):
    own = {"SimulateBout": {"through_round": -1}, "SimulateMatchup": {"bouts": 0, "threads": 0}}
    request = REQUESTS[rpc](
        red=CARD,
        blue_name="Nobody",
        options={"rounds": 16, "doctor": 9},
        deck=deck_message(ROUGH_DECK),
        **own[rpc],
    )
    request.red.ratings.kd1 = 11
    request.red.fatigued_ratings.defense = -21
    request.red.hitting.ClearField("hook2")
    request.deck.cards[99].control = 21
    assert refusal(getattr(bout_stub, rpc), request).faults == {
        "red.ratings.kd1": "OUT_OF_RANGE",
        "red.fatigued_ratings.defense": "OUT_OF_RANGE",
        "red.hitting.hook2": "MISSING_FIELD",
        "blue_name": "UNKNOWN_FIGHTER",
        "options.rounds": "OUT_OF_RANGE",
        "options.doctor": "UNKNOWN_VALUE",
        "deck.cards[99].control": "OUT_OF_RANGE",
    } | dict.fromkeys(own[rpc], "OUT_OF_RANGE")


def test_an_ambiguous_name_lists_the_candidates(bout_stub):
    refused = refusal(bout_stub.SimulateBout, bout_request(red_name="Tillery"))
    assert "Early years" in refused.message and "Comeback" in refused.message


def test_a_thousand_faults_fit_an_error(bout_stub):
    refused = refusal(bout_stub.SimulateBout, bout_request(red={}, deck={"cards": [{}] * 100}))
    assert (refused.code, len(refused.violations)) == (INVALID, 20)
    assert refused.size < 8192


def test_another_fingerprint_is_refused(bout_stub):
    saved = fight(bout_stub).setup.fingerprint
    for change in ({"options": {"edition": "classic"}}, {"deck": deck_message(ROUGH_DECK)}):
        actual = fight(bout_stub, **change).setup.fingerprint
        asked = change | {"expected_fingerprint": saved}
        for refused in (
            refusal(bout_stub.SimulateBout, bout_request(**asked)),
            refusal(bout_stub.SimulateMatchup, matchup_request(1, **asked)),
        ):
            assert (refused.code, refused.info.reason) == (MISMATCH, "FINGERPRINT_MISMATCH")
            assert refused.info.metadata["fingerprint"] == actual != saved
        (result,) = fight_all(bout_stub, [bout_request(**asked)])
        assert result.error.reason == "FINGERPRINT_MISMATCH"


def test_a_negative_offset_is_refused(bout_stub):
    for rpc in ("ListFighters", "ParseRoster"):
        refused = refusal(getattr(bout_stub, rpc), REQUESTS[rpc](offset=-1))
        assert refused.faults == {"offset": "OUT_OF_RANGE"}


def assert_answered_or_refused(channel, rpc, payload):
    try:
        channel.unary_unary(f"/{SERVICE}/{rpc}")(payload, timeout=PATIENCE_SECONDS)
    except grpc.RpcError as error:
        assert unpack(error).code in (INVALID, EXHAUSTED, MISMATCH)


def brief(request):
    if isinstance(request, api.SimulateMatchupRequest):
        request.bouts = min(request.bouts, 50)
    return request.SerializeToString()


@pytest.mark.parametrize("rpc", REQUESTS)
def test_arbitrary_messages(channel, rpc):
    @settings(max_examples=15)
    @given(any_message(REQUESTS[rpc]))
    def send(request):
        assert_answered_or_refused(channel, rpc, brief(request))

    send()


@pytest.mark.parametrize("rpc", REQUESTS)
@settings(max_examples=15)
@given(payload=st.binary(max_size=40))
@example(payload=b"\xff")
@example(payload=b"\x1a\x02\xc3\x28")  # Not UTF-8.
@example(payload=b"\x0a\x04PK\x03\x04")  # As a file, the start of a workbook.
def test_arbitrary_bytes(channel, rpc, payload):
    assert_answered_or_refused(channel, rpc, payload)


def test_a_sound_request_with_one_number_changed(bout_stub):
    """These pass every check but one, or all, so they get further than arbitrary messages do."""
    setup = fight(bout_stub, seed=1).setup
    sound = bout_request(red=setup.red, options=setup.options, seed=1, through_round=2)
    sound.orders.add(round=2)

    def with_a_number_changed(message):
        for field in message.DESCRIPTOR.fields:
            value = getattr(message, field.name)
            if field.message_type:
                for part in value if field.is_repeated else [value][: message.HasField(field.name)]:
                    yield from with_a_number_changed(part)
            elif field.type in (field.TYPE_INT32, field.TYPE_ENUM) and not field.is_repeated:
                was_set = field in dict(message.ListFields())
                for number in (-(2**31), -1, 0, 3, 20, 80, 256, 2**31 - 1):
                    setattr(message, field.name, number)
                    yield api.SimulateBoutRequest.FromString(sound.SerializeToString())
                setattr(message, field.name, value) if was_set else message.ClearField(field.name)

    results = fight_all(bout_stub, list(with_a_number_changed(sound)))
    reasons = {result.error.reason for result in results}
    assert reasons - {"CONFLICTING_FIELDS"} == {
        "",
        "MISSING_FIELD",
        "OUT_OF_RANGE",
        "UNKNOWN_VALUE",
    }
