"""The Unity package, run on .NET, on Mono and as for WebGL, where Unity's types are stand-ins."""

import base64
import json
import os
import re
import socket
import subprocess
import threading
import tomllib
import uuid
from contextlib import contextmanager
from datetime import datetime

import grpc
import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.serialization.pkcs12 import PBES, serialize_key_and_certificates
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo

from load.harness.certificates import Certificates
from load.harness.launch import running_server
from scripts.csharp import PACKAGE
from scripts.generated import ROOT
from tests.clients.mock_proxy import mock_proxy
from tests.clients.python.locked import KEY, WRONG_KEY
from tests.clients.unity import building
from tests.clients.unity.authority import Authority
from tests.clients.unity.scripted import HANG, HANG_UP, connect_error, frame, scripted
from tests.engine.checks.examples import EXAMPLES
from titlebout._connection.statuses import error_from
from titlebout._requests.defaults import SECONDS_PER_COUNTED_BOUT
from titlebout._requests.tournaments import allowance
from titlebout.v1 import (
    adjudication_pb2,
    bout_service_pb2,
    fighter_service_pb2,
    league_service_pb2,
    tournament_service_pb2,
)
from titlebout_engine.rosters import sample_roster
from titlebout_server.codec.cards import entry_message

RPCS = {
    rpc.name: rpc
    for module in (
        adjudication_pb2,
        bout_service_pb2,
        fighter_service_pb2,
        league_service_pb2,
        tournament_service_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
    if not rpc.client_streaming
}
LAST_SEED = str(2**64 - 1)
ROSTER = (ROOT / "engine/titlebout_engine/rosters/samples/roster.csv").read_bytes()
PAIR = {"red_name": "row:2", "blue_name": "row:3"}
CARD = MessageToDict(entry_message(sample_roster().entries[0]).fighter)
SAVED = {"red": CARD, "blue": CARD, "seed": LAST_SEED, "through_round": 0}
CUT = {"check": {"cut": {}}}
SWISS = {"format": "TOURNAMENT_FORMAT_SWISS", "seed": LAST_SEED}
RUN = {"tournament": SWISS}
FIGHT_CARD = {
    "format": "TOURNAMENT_FORMAT_PAIRINGS",
    "seed": 4,
    "pairings": {"red": [0, 1, 0], "blue": [1, 0, 1], "rounds": [0, 4, 6]},
}
RESULT = {
    "red": {"name": "Zoë"},
    "blue": {"name": "Bo"},
    "winner": "WINNER_RED",
    "method": "METHOD_KO",
}
START, END = frame({"start": {"entrantCount": 2}}), frame({}, flag=2)
OVERLOADED = connect_error(
    "resource_exhausted", ErrorInfo(reason="OVERLOADED"), RetryInfo(retry_delay={"nanos": 10**7})
)


def encoded(content):
    return base64.b64encode(content).decode()


GOOD = [
    *(("Resolve", {"check": {kind: given, "seed": 7}}) for kind, given in EXAMPLES.items()),
    ("ResolveBatch", {"checks": [{"cut": {}, "seed": 0}, {"cut": {}, "manual": True}, {}]}),
    ("GetOdds", {"check": {"knockdown": EXAMPLES["knockdown"]}}),
    ("LookUp", {"chart": "cuts", "rolls": encoded(bytes(range(1, 81)))}),
    ("ListEditions", {}),
    ("GetChart", {"chart": "knockdown", "edition": "classic"}),
    ("SimulateBout", {**PAIR, "seed": 0, "events": True}),
    ("SimulateBout", {**PAIR, "seed": 1, "through_round": 0}),
    ("SimulateBout", {**PAIR, "seed": 2, "options": {"reactions": False, "rounds": 2}}),
    ("SimulateBouts", {"bouts": [{**PAIR, "seed": LAST_SEED}, {"seed": 1}]}),
    ("SimulateMatchup", {**PAIR, "seed": 3, "bouts": 300}),
    ("SimulateMatchup", {"resume": SAVED, "seed": 3, "bouts": 300}),
    ("Advise", {"resume": SAVED, "side": "SIDE_BLUE", "seed": 3, "bouts": 100}),
    ("SimulateBout", {**PAIR, "seed": 0, "events": True, "language": "es"}),
    ("ListFighters", {}),
    ("ListOfficials", {}),
    ("ParseRoster", {"content": encoded(ROSTER)}),
    ("RunTournament", RUN),
    ("RunTournament", {"tournament": {**SWISS, "repeat": 3}, "standings_only": True}),
    ("RunTournament", {"tournament": FIGHT_CARD}),
    ("ReplayTournamentBout", {**RUN, "number": 1}),
    ("GenerateFighters", {"count": 2, "seed": 1, "overall": [3, 4], "stoppage_share": 0.5}),
    ("RateFighters", {"fighters": [CARD], "margin": 100}),
    ("AgeFighters", {"fighters": [CARD], "age": 35}),
    ("Rank", {"entries": [{"bout": RESULT, "date": "1980-06-21", "titles": ["World"]}]}),
]
BAD = [
    ("Resolve", {}),
    ("Resolve", {"check": {"cut": {}, "manual": True}}),
    ("Resolve", {"check": {"cut": {}, "edition": "Zoë <b>🥊"}}),
    ("Resolve", {"check": {"cut": {}, "expected_fingerprint": "other"}}),
    ("Resolve", {"check": {"doctor": {"reputation": 99}}}),
    ("Resolve", {"check": {"control_factors": {"red": -1, "blue": 99}}}),
    ("ResolveBatch", {"checks": [{}] * 1001}),
    ("LookUp", {"chart": "cuts", "rolls": encoded(b"\0")}),
    ("SimulateBout", {**PAIR, "red_name": "2001-02-03T04:05:06.000Z"}),
    ("SimulateMatchup", {**PAIR, "bouts": 0}),
    ("SimulateBout", {"resume": {**SAVED, "fingerprint": "other"}}),
    ("Advise", {"resume": SAVED}),
    ("RunTournament", {"tournament": {"repeat": 0}}),
]


def message(rpc, fields):
    return ParseDict(fields, GetMessageClass(RPCS[rpc].input_type)())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return building.built(tmp_path_factory)


@pytest.fixture(scope="module", params=["dotnet", "mono", "webgl"])
def call(request, built, server):
    with driving(built, request.param, server) as ask:
        yield ask


@contextmanager
def driving(built, platform, server, **variables):
    with subprocess.Popen(
        building.driver_command(built, platform),
        env=building.ENVIRONMENT | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as driver:

        def ask(rpc, fields, address=f"http://{server.http_address}", **settings):
            text = None if fields is None else json.dumps(MessageToDict(message(rpc, fields)))
            order = {"address": address, "rpc": rpc, "request": text, **settings}
            print(json.dumps(order), file=driver.stdin, flush=True)
            return json.loads(driver.stdout.readline())

        yield ask
        driver.kill()


def over_grpc(channel, rpc, fields):
    method = RPCS[rpc]
    path = f"/{method.containing_service.full_name}/{rpc}"
    parse = GetMessageClass(method.output_type).FromString
    replies = channel.unary_stream(path, response_deserializer=parse)
    return [MessageToDict(each) for each in replies(message(rpc, fields).SerializeToString())]


def joined(updates):
    """A stream's content, without what may vary: its progress, and how its lists are split."""
    whole = {}
    for update in updates:
        for kind, content in update.items():
            whole.setdefault(kind, []).extend(content.get(kind, [content]))
    whole.pop("progress", None)
    return whole


def test_every_rpc_is_compared():
    assert {rpc for rpc, _ in GOOD} == set(RPCS)


@pytest.mark.parametrize(("rpc", "fields"), GOOD)
def test_answers_equal_those_of_grpc(call, channel, rpc, fields):
    outcome = call(rpc, fields)
    assert outcome.keys() == {"replies", "request"}, outcome
    view = joined if RPCS[rpc].server_streaming else list
    assert view(outcome["replies"]) == view(over_grpc(channel, rpc, fields))


@pytest.mark.parametrize(("rpc", "fields"), BAD)
def test_refusals_equal_those_of_grpc(call, channel, server, rpc, fields):
    with pytest.raises(grpc.RpcError) as refused:
        over_grpc(channel, rpc, fields)
    expected = error_from(refused.value, server.address)
    outcome = call(rpc, fields)
    error = outcome["error"]
    assert error["code"] == refused.value.code().value[0]
    assert (error["reason"], error["message"]) == (expected.reason, str(expected))
    assert error["metadata"] == expected.metadata
    faults = [(v.get("field", ""), v["description"], v["reason"]) for v in error["violations"]]
    assert faults == list(expected.faults)
    assert re.fullmatch(r"[\w-]{8,}", outcome["requestId"])


@pytest.mark.parametrize("seed", ["0", LAST_SEED])
def test_extreme_seeds_come_back(call, seed):
    (ruled,) = call("Resolve", {"check": {"cut": {}, "seed": seed}})["replies"]
    (fought,) = call("SimulateBout", {**PAIR, "seed": seed})["replies"]
    assert ruled["ruling"]["seed"] == fought["bout"]["setup"]["seed"] == seed


@pytest.mark.parametrize("luck", [{"seed": 0}, {"seed": LAST_SEED}, {"manual": True}])
def test_a_game_that_csharp_has_saved_goes_on(call, channel, luck):
    start = {**PAIR, **luck, "options": {"blue_tactic": "TACTIC_COMPUTER", "reactions": False}}
    more = {
        "orders": [{"round": 1, "red_tactic": "TACTIC_INSIDE"}],
        "cards": [5, 6, 7] if "manual" in luck else [],
        "event_detail": "EVENT_DETAIL_ACTION",
    }
    (waiting,) = call("SimulateBout", {**start, "through_round": 0})["replies"]
    saved = waiting["bout"]["setup"]
    assert call("SimulateBout", {"resume": saved})["replies"] == [waiting]
    played = call("SimulateBout", {"resume": saved, "through_round": 1, **more})["replies"]
    assert played == over_grpc(channel, "SimulateBout", {**start, "through_round": 1, **more})
    assert "TACTIC_INSIDE" in [event.get("tactic") for event in played[0]["bout"]["events"]]


def test_objects_built_in_csharp_send_what_is_set_and_no_more(call):
    with scripted((200, {})) as mock:
        call("ResolveBatch", None, f"{mock.address}/mounted/")
    (seen,) = mock.seen
    assert seen["path"] == "/mounted/titlebout.v1.AdjudicationService/ResolveBatch"
    assert json.loads(seen["body"])["checks"] == [
        {"seed": "0", "roundScore": {"redPoints": 0, "bluePoints": 9}},
        {"seed": LAST_SEED, "doctor": {"reputation": "DOCTOR_REPUTATION_CAUTIOUS"}},
        {"manual": True, "selectDoctor": {}},
    ]


@pytest.mark.parametrize(
    ("rpc", "fields", "picked"),
    [
        ("Resolve", CUT, 1),
        ("ResolveBatch", {"checks": [{}, {}, {"manual": True}, {"cards": [{"rn": 1}]}]}, 2),
        ("GetOdds", CUT, 0),
        ("SimulateBout", {"orders": [{"round": 1}]}, 1),
        ("SimulateBout", {"orders": [{"seed": 0}]}, 0),
        ("SimulateBouts", {"bouts": [{}, {"index": 0}, {"manual": True}, {"cards": [1]}]}, 1),
        ("SimulateBout", {"resume": {}}, 0),
        ("SimulateBouts", {"bouts": [{"resume": {"manual": True}}, {}]}, 1),
        ("SimulateMatchup", PAIR, 1),
        ("SimulateMatchup", {"resume": {}}, 1),
        ("Advise", {"resume": {}}, 1),
        ("RunTournament", {"tournament": {}}, 1),
        ("ReplayTournamentBout", {"tournament": {}}, 0),
    ],
)
def test_seeds_are_picked_once_and_in_a_copy(call, rpc, fields, picked):
    with scripted((503, b""), (403, b"")) as mock:
        outcome = call(rpc, fields, mock.address)
    first, second = (seen["body"] for seen in mock.seen)
    assert first == second
    seeds = {int(seed) for seed in re.findall(rb'"seed":"(\d+)"', first)} - {0}
    assert len(seeds) == picked
    assert all(seed < 2**53 for seed in seeds)
    assert outcome["request"] == MessageToDict(message(rpc, fields))


def test_a_newer_servers_fields_and_values_are_passed_over(call):
    bout = {"new": {"a": [1]}, "method": "METHOD_NEW", "winner": 77, "round": 3, "events": None}
    with scripted((200, {"bout": bout, "$id": 1})) as mock:
        outcome = call("SimulateBout", PAIR, mock.address)
    assert outcome["replies"] == [{"bout": {"winner": 77, "round": 3}}]


@pytest.mark.parametrize(
    ("saved", "name"),
    [({"through_round": 3}, "through_round"), ({"options": {"scoring": "SCORING_NEW"}}, "_NEW")],
)
def test_a_saved_game_is_loaded_whole_or_not_at_all(call, saved, name):
    thrown = call("SimulateBout", None, request=json.dumps({"resume": saved}))["thrown"]
    assert thrown.startswith("JsonSerializationException")
    assert name in thrown


def test_passing_failures_are_retried(call):
    script = [HANG_UP, (502, b"<html>"), (429, OVERLOADED), (200, {"ruling": {"sentence": "Yes"}})]
    with scripted(*script) as mock:
        assert call("Resolve", CUT, mock.address)["replies"] == [{"ruling": {"sentence": "Yes"}}]
    assert len(mock.seen) == len(script)


LONG_WAIT = RetryInfo(retry_delay={"seconds": 300, "nanos": 5 * 10**8})
DAMAGED = [None, *({"type": "google.rpc.ErrorInfo", "value": v} for v in ("Cn8", "!", "gA"))]


@pytest.mark.parametrize(
    ("reply", "settings", "expected"),
    [
        ((429, OVERLOADED), {"noRetry": True}, {"reason": "OVERLOADED", "retryAfter": 0.01}),
        (HANG_UP, {"noRetry": True}, {"reason": "UNAVAILABLE"}),
        ((503, connect_error("unavailable", LONG_WAIT)), {}, {"retryAfter": 300.5}),
        ((503, connect_error("unavailable", ErrorInfo(reason="CLUSTER_FAILED"))), {}, {"code": 14}),
        ((499, {"code": "canceled"}), {"noRetry": True}, {"code": 1, "reason": "CANCELLED"}),
        ((404, b"<html>"), {}, {"reason": "UNIMPLEMENTED"}),
        ((401, {"code": 3}), {}, {"reason": "UNAUTHENTICATED"}),
        ((400, {"code": "invalid_argument", "details": DAMAGED}), {}, {"code": 3}),
        ((200, b"<html>"), {}, {"reason": "INTERNAL"}),
        ((200, b""), {}, {"reason": "INTERNAL"}),
        ((200, {"ruling": {"seed": "-1"}}), {}, {"reason": "INTERNAL"}),
    ],
)
def test_other_failures_are_not(call, reply, settings, expected):
    with scripted(reply) as mock:
        error = call("Resolve", CUT, mock.address, **settings)["error"]
    assert expected.items() <= error.items()
    assert len(mock.seen) == 1


def test_retries_end_with_the_deadline(call):
    with scripted((503, b"")) as mock:
        error = call("Resolve", CUT, mock.address, timeout=0.4)["error"]
    assert error["reason"] in ("UNAVAILABLE", "DEADLINE_EXCEEDED")


@pytest.mark.parametrize(
    ("rpc", "reply"), [("ListEditions", HANG), ("RunTournament", (200, START, HANG))]
)
def test_a_silent_server_meets_the_deadline_or_the_token(call, rpc, reply):
    with scripted(reply) as mock:
        assert call(rpc, {}, mock.address, timeout=0.2)["error"]["reason"] == "DEADLINE_EXCEEDED"
        assert call(rpc, {}, mock.address, cancelAfterMs=200)["thrown"] == "cancelled"


def test_the_retry_hint_is_waited_out_unless_the_call_is_cancelled(call):
    refusal = connect_error("resource_exhausted", ErrorInfo(reason="OVERLOADED"), LONG_WAIT)
    with scripted((429, refusal), (200, {})) as mock:
        outcome = call("Resolve", CUT, mock.address, timeout=1000, cancelAfterMs=300)
    assert outcome["thrown"] == "cancelled"


@pytest.mark.parametrize(
    "plan",
    [
        *({"format": format} for format in (1, 2, 4, 6)),
        {"format": 5, "pairings": {"red": [0] * 3000}},
        {"format": 6, "groups": 200},
    ],
)
def test_a_tournaments_deadline_is_that_of_the_python_sdk(call, plan):
    fields = {"tournament": {**plan, "repeat": 3, "bouts_per_pairing": 50}}
    with scripted((200, END)) as mock:
        call("RunTournament", fields, mock.address)
    seconds = 10 + allowance(message("RunTournament", fields).tournament, 3)
    sent = int(mock.seen[0]["headers"]["connect-timeout-ms"]) / 1000
    assert sent == pytest.approx(seconds, rel=0.01)


def test_advice_has_time_for_each_of_twelve_orders(call):
    with scripted((200, {})) as mock:
        call("Advise", {"bouts": 10**9}, mock.address)
    sent = int(mock.seen[0]["headers"]["connect-timeout-ms"]) / 1000
    assert sent == pytest.approx(12 * 10**9 * SECONDS_PER_COUNTED_BOUT, rel=0.01)


def test_a_stream_is_retried_only_before_its_first_update(call):
    refusal = frame({"error": OVERLOADED}, flag=2)
    with scripted((200, refusal), (503, b"<html>"), (200, START[:9]), (200, START)) as mock:
        outcome = call("RunTournament", RUN, mock.address)
    assert outcome["replies"] == [{"start": {"entrantCount": 2}}]
    assert outcome["error"]["reason"] == "UNAVAILABLE"
    assert len(mock.seen) == 4


@pytest.fixture(scope="module")
def limited():
    limits = ["--max-batch=7", "--max-lookups=50", "--max-message-bytes=4096"]
    with running_server(*limits, bouts=True) as started:
        yield f"http://{started.http_address}"


WHOLE = {
    "ResolveBatch": "ResolveAll",
    "SimulateBouts": "SimulateAllBouts",
    "LookUp": "LookUpAll",
    "ListFighters": "ListAllFighters",
    "ParseRoster": "ParseWholeRoster",
    "RunTournament": "RunWholeTournament",
}
ROLLS = bytes(range(1, 21)) * 8


@pytest.fixture
def whole(call):
    def ask(rpc, fields, *address, **settings):
        outcome = call(rpc, fields, *address, method=WHOLE[rpc], **settings)
        assert outcome["request"] == MessageToDict(message(rpc, fields))
        return outcome

    return ask


@pytest.mark.parametrize(
    ("rpc", "fields"),
    [
        ("ResolveBatch", {"checks": [{"cut": {}, "seed": n} if n % 9 else {} for n in range(30)]}),
        ("ResolveBatch", {}),
        ("SimulateBouts", {"bouts": [{**PAIR, "seed": n} for n in range(16)], "language": "es"}),
        ("LookUp", {"chart": "cuts", "edition": "classic", "rolls": encoded(ROLLS)}),
        (
            "LookUp",
            {"chart": "knockdown", "rolls": encoded(ROLLS), "columns": encoded(b"\0\1\2\3" * 40)},
        ),
    ],
)
def test_a_split_call_gives_what_one_call_would(whole, limited, channel, rpc, fields):
    assert whole(rpc, fields, limited)["replies"] == over_grpc(channel, rpc, fields)


@pytest.mark.parametrize(("size", "limit"), [(5000, "max_message_bytes"), (9500, "max_body_bytes")])
def test_an_item_that_is_too_large_fails_alone(whole, limited, size, limit):
    checks = [{"cut": {}, "seed": n, "edition": "x" * size * (n == 3)} for n in range(9)]
    results = whole("ResolveBatch", {"checks": checks}, limited)["replies"][0]["results"]
    error = results.pop(3)["error"]
    assert (error["reason"], error["metadata"]["limit"]) == ("LIMIT_EXCEEDED", limit)
    assert [int(each["ruling"]["seed"]) for each in results] == [0, 1, 2, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("limit", "allowed", "counts"),
    [
        ("max_batch", 300, [1000, 300, 300, 300, 200]),
        ("max_reply_bytes", 9, [1000, 500, 600]),
        ("max_json_values", 9, [1000, 500, 600]),
    ],
)
def test_pieces_shrink_by_what_the_server_says(whole, limit, allowed, counts):
    info = ErrorInfo(reason="LIMIT_EXCEEDED", metadata={"limit": limit, "allowed": str(allowed)})
    with scripted((429, connect_error("resource_exhausted", info)), (200, {})) as mock:
        whole("SimulateBouts", {"bouts": [{"seed": 1}] * 1100, "language": "es"}, mock.address)
    sent = [json.loads(seen["body"]) for seen in mock.seen]
    assert [(len(each["bouts"]), each["language"]) for each in sent] == [(n, "es") for n in counts]


@pytest.mark.parametrize(
    "fields",
    [
        {"chart": "cuts", "rolls": encoded(ROLLS + b"\0")},
        {"chart": "knockdown", "rolls": encoded(ROLLS), "columns": encoded(bytes(159) + b"c")},
        {"chart": "unknown"},
    ],
)
def test_a_split_look_up_is_refused_as_one_call_would_be(call, whole, limited, fields):
    assert whole("LookUp", fields, limited)["error"] == call("LookUp", fields)["error"]


def test_a_look_up_needs_a_column_for_each_roll(whole, limited):
    fields = {"chart": "knockdown", "rolls": encoded(ROLLS), "columns": encoded(bytes(161))}
    error = whole("LookUp", fields, limited)["error"]
    assert (error["reason"], error["violations"][0]["field"]) == ("WRONG_LENGTH", "columns")


@pytest.mark.parametrize(
    ("rpc", "fields", "rest"),
    [("ListFighters", {}, {}), ("ParseRoster", {"sheet": "Heavy"}, {"warningCount": 2})],
)
def test_pages_are_joined(whole, rpc, fields, rest):
    rows = [{"row": n} for n in range(2, 7)]
    pages = [
        {"fighters": rows[:2], "nextOffset": 2},
        {"fighters": rows[2:3], "nextOffset": 3},
        {"fighters": rows[3:]},
    ]
    with scripted(*((200, {**page, **rest}) for page in pages)) as mock:
        assert whole(rpc, fields, mock.address)["replies"] == [{"fighters": rows, **rest}]
    sent = [json.loads(seen["body"]) for seen in mock.seen]
    assert sent == [fields, {**fields, "offset": 2}, {**fields, "offset": 3}]


def stream(*updates):
    return 200, b"".join(map(frame, updates))


def listed(kind, *stages):
    return {kind: {kind: [{"stage": stage} for stage in stages]}}


@pytest.mark.parametrize(
    "tournament",
    [
        {**SWISS, "options": {"rounds": 4, "three_knockdown_rule": False}},
        {**FIGHT_CARD, "entrants": [{"fighter": CARD}, {"fighter": {**CARD, "name": "Twin"}}]},
    ],
)
def test_a_resumed_tournament_is_pinned_and_gives_each_thing_once(whole, channel, tournament):
    updates = over_grpc(channel, "RunTournament", {"tournament": tournament})
    # The server may repeat its progress, which the client then leaves out.
    updates = [update for update in updates if "progress" not in update]
    breaks = [stream(*updates[:count]) for count in (1, len(updates) - 1, 2, len(updates))]
    with scripted(*breaks) as mock:
        outcome = whole("RunTournament", {"tournament": tournament}, mock.address)
    assert (outcome["replies"], outcome.get("error"), len(mock.seen)) == (updates, None, 4)
    again = json.loads(mock.seen[-1]["body"][5:])
    assert again["tournament"]["expectedFingerprint"]
    assert joined(over_grpc(channel, "RunTournament", again)) == joined(updates)


BEGUN = [{"start": {"entrantCount": 2}}, {"progress": {"bouts": "2"}}, listed("bouts", 1, 2)]
SUMMARY = {"summary": {"bouts": "3"}}


def test_a_resumed_stream_may_be_split_differently(whole):
    again = [*BEGUN[:2], listed("bouts", 1), listed("matches", 1), listed("bouts", 2, 3), SUMMARY]
    with scripted(stream(*BEGUN), (503, b""), stream(*again)) as mock:
        replies = whole("RunTournament", {"tournament": {}}, mock.address)["replies"]
    assert replies == [*BEGUN, listed("matches", 1), listed("bouts", 3), SUMMARY]
    (body,) = {seen["body"] for seen in mock.seen}
    assert b'"seed"' in body


@pytest.mark.parametrize(
    "again",
    [
        [{"start": {"entrantCount": 3}}],
        [BEGUN[0], listed("bouts", 1, 9, 3)],
        [BEGUN[0], listed("bouts", 1), SUMMARY],
    ],
)
def test_a_tournament_that_has_changed_is_not_joined(whole, again):
    with scripted(stream(*BEGUN), stream(*again)) as mock:
        outcome = whole("RunTournament", RUN, mock.address)
    assert (outcome["replies"], outcome["error"]["reason"]) == (BEGUN, "TOURNAMENT_CHANGED")


@pytest.mark.parametrize("settings", [{"noRetry": True}, {"onUpdate": "fail"}])
def test_a_tournament_is_not_resumed_without_retries_or_after_its_callback_fails(whole, settings):
    with scripted(stream(*BEGUN), stream(*BEGUN, SUMMARY)) as mock:
        error = whole("RunTournament", RUN, mock.address, **settings)["error"]
    assert (error["reason"], len(mock.seen)) == ("UNAVAILABLE", 1)


def test_a_page_is_no_stream(call):
    with scripted((200, b"<html>")) as mock:
        assert call("RunTournament", RUN, mock.address)["error"]["reason"] == "INTERNAL"


@pytest.mark.parametrize(
    ("act", "thrown"), [("cancel", "cancelled"), ("throw", "IOException: The game's own.")]
)
def test_a_callback_can_end_a_tournament(call, act, thrown):
    outcome = call("RunTournament", {"tournament": {**SWISS, "repeat": 1000}}, onUpdate=act)
    assert outcome["thrown"] == thrown
    assert [list(update) for update in outcome["replies"]] == [["start"]]


@pytest.mark.parametrize(
    ("setting", "name"),
    [({"address": "localhost:8080"}, "'address'|name: address"), ({"timeout": 0}, "Timeout")],
)
def test_a_bad_setting_is_named(call, setting, name):
    assert re.search(name, call("Resolve", CUT, sendNothing=True, **setting)["thrown"])


def test_the_sample_plays_round_by_round_against_the_computer(built, server, channel):
    lines = building.run(built / "webgl/Driver.dll", f"http://{server.http_address}").splitlines()
    sentence, seed = lines.pop().split(" Seed: ")
    pressed = [line.split()[1] for line in lines if line.startswith("pressed ")]
    tactics = ["TACTIC_INSIDE", "TACTIC_OUTSIDE", "TACTIC_COVER_UP"][: len(pressed)]
    whole = {
        **PAIR,
        "seed": seed,
        "events": True,
        "options": {"rounds": 3, "blue_tactic": "TACTIC_COMPUTER"},
        "orders": [{"round": n, "red_tactic": each} for n, each in enumerate(tactics, 1)],
    }
    bout = over_grpc(channel, "SimulateBout", whole)[0]["bout"]
    assert (sentence, len(pressed)) == (bout["sentence"], bout["round"])
    told = [line for line in lines if not line.startswith("pressed ")]
    assert told == [event.get("commentary", "") for event in bout["events"]]


def test_the_webgl_build_names_nothing_that_needs_a_thread(built):
    threaded = rb"ConfigureAwait|CancelAfter|ContinueWith|ThreadPool|Timer|Delay\0|HttpClient"
    assert re.findall(threaded, (built / "dotnet/TitleBout.dll").read_bytes())
    assert not re.findall(threaded, (built / "webgl/TitleBout.dll").read_bytes())


def test_the_package_has_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert json.loads((PACKAGE / "package.json").read_bytes())["version"] == project["version"]


def in_webgl(request):
    return request.node.callspec.params["call"] == "webgl"


def pkcs12(identity):
    key = serialization.load_pem_private_key(identity.key.read_bytes(), None)
    cert = x509.load_pem_x509_certificate(identity.cert.read_bytes())
    # Mono reads only the old ciphers.
    cipher = serialization.PrivateFormat.PKCS12.encryption_builder().hmac_hash(hashes.SHA1())
    cipher = cipher.key_cert_algorithm(PBES.PBESv1SHA1And3KeyTripleDESCBC).build(b"password")
    packed = serialize_key_and_certificates(None, key, cert, None, cipher)
    (path := identity.cert.with_suffix(".pfx")).write_bytes(packed)
    return str(path)


@pytest.fixture(scope="module")
def keyed():
    with running_server(bouts=True, env={"TITLEBOUT_API_KEYS": KEY}) as started:
        yield started


@pytest.mark.parametrize(("rpc", "fields"), [("Resolve", CUT), ("RunTournament", RUN)])
def test_a_key_is_needed_and_a_refusal_is_final(call, keyed, rpc, fields):
    address = f"http://{keyed.http_address}"
    assert call(rpc, fields, address, apiKey=f"{KEY}\n").keys() == {"replies", "request"}
    for key, reason in [(None, "API_KEY_MISSING"), (WRONG_KEY, "API_KEY_INVALID")]:
        request_id = uuid.uuid4().hex
        outcome = call(rpc, fields, address, apiKey=key, headers={"x-request-id": request_id})
        assert (outcome["error"]["code"], outcome["error"]["reason"]) == (16, reason)
        assert outcome["requestId"] == request_id
        assert [line.get("request_id") for line in keyed.logs()].count(request_id) == 1


PAST = {"not_before": datetime(2000, 1, 1), "not_after": datetime(2001, 1, 1)}
MANY_NAMES = [f"host-{number}.test" for number in range(30)]
with_own_tls = pytest.mark.parametrize("call", ["dotnet", "mono"], indirect=True)


@pytest.fixture
def ours(request, tmp_path):
    # Mono checks no chain that has an elliptic curve.
    on_mono = request.node.callspec.params["call"] == "mono"
    return Authority(tmp_path, trustme.KeyType.RSA if on_mono else trustme.KeyType.ECDSA)


def test_mutual_tls_with_a_private_authority(call, ours, request):
    client, stranger = ours.identity("client.test"), ours.another().identity("client.test")
    own = ours.identity("127.0.0.1")
    flags = Certificates(ours.file, own, client, stranger).flags(mutual=True)
    with running_server(*flags, env={"TITLEBOUT_API_KEYS": KEY}) as locked:

        def attempt(**settings):
            given = {"ca": str(ours.file), "apiKey": KEY, "noRetry": True, **settings}
            return call("Resolve", CUT, f"https://{locked.http_address}", **given)

        outcome = attempt(identity=pkcs12(client))
        if in_webgl(request):
            assert "cannot be set in WebGL" in outcome["thrown"]
            return
        assert outcome["replies"], outcome
        # None of these may get the connection of the client before it.
        assert "error" in attempt()
        assert "error" in attempt(identity=pkcs12(stranger))
        for ca in (None, str(ours.another().file)):
            assert attempt(ca=ca, identity=pkcs12(client))["error"]["reason"] == "TLS_FAILED"
        assert "no private key" in attempt(identity=str(client.cert))["thrown"]


@with_own_tls
@pytest.mark.parametrize("shows_identity", [False, True])
def test_only_a_certificate_of_that_authority_and_name_is_trusted(call, ours, shows_identity):
    here, ca = "127.0.0.1", {"ca": str(ours.file), "noRetry": True}
    if shows_identity:
        ca["identity"] = pkcs12(ours.identity("client.test"))
    cases = {
        "its own": (ours.issue(here), here, ca, True),
        "by way of another": (ours.child().issue(here), here, ca, True),
        "one of many names": (ours.issue(*MANY_NAMES, "localhost"), "LocalHost", ca, True),
        "only a subject": (ours.issue("a@b.test", common_name="localhost"), "localhost", ca, True),
        "without Ca": (ours.issue(here), here, {**ca, "ca": None}, False),
        "another name": (ours.issue("other.test"), here, ca, False),
        "another address": (ours.issue("127.0.0.2"), here, ca, False),
        "like names": (ours.issue(here, "localhost.test", "*.localhost"), "localhost", ca, False),
        "not listed": (ours.issue("other.test", common_name="localhost"), "localhost", ca, False),
        "for clients only": (ours.issue_for_clients(here), here, ca, False),
        "signed by a server": (ours.server_as_authority().issue(here), here, ca, False),
        "expired": (ours.issue(here, **PAST), here, ca, False),
        "another authority": (ours.another().issue(here), here, ca, False),
        "signed with another key": (ours.impostor().issue(here), here, ca, False),
    }
    seen = {}
    for name, (cert, host, settings, _) in cases.items():
        with scripted((200, {}), cert=cert) as mock:
            outcome = call("Resolve", CUT, mock.address.replace(here, host), **settings)
        seen[name] = (outcome.get("error", {}).get("reason"), len(mock.seen))
    assert seen == {name: (None, 1) if c[-1] else ("TLS_FAILED", 0) for name, c in cases.items()}


@pytest.mark.parametrize("call", ["mono"], indirect=True)
def test_a_certificate_that_mono_cannot_check_says_what_to_do(call, tmp_path):
    curved = Authority(tmp_path, trustme.KeyType.ECDSA)
    with scripted((200, {}), cert=curved.issue("127.0.0.1")) as mock:
        error = call("Resolve", CUT, mock.address, ca=str(curved.file))["error"]
    assert (error["reason"], mock.seen) == ("TLS_FAILED", [])
    assert "RSA keys" in error["message"]


@with_own_tls
def test_mutual_tls_has_headers_retries_streams_and_deadlines(call, ours):
    tls = {"ca": str(ours.file), "identity": pkcs12(ours.identity("client.test"))}
    script = [HANG_UP, (429, OVERLOADED), (200, START, HANG), HANG]
    headers = {"User-Agent": "game/1 (test)", "x-player": "7"}
    with scripted(*script, cert=ours.issue("127.0.0.1")) as mock:
        outcome = call(
            "RunTournament", RUN, mock.address, onUpdate="cancel", headers=headers, **tls
        )
        late = call("Resolve", CUT, mock.address, timeout=0.5, **tls)
    assert (len(outcome["replies"]), outcome["thrown"]) == (1, "cancelled")
    assert {name: mock.seen[0]["headers"][name] for name in headers} == headers
    assert late["error"]["reason"] == "DEADLINE_EXCEEDED"


@with_own_tls
def test_a_server_that_is_away_is_no_tls_failure(call, ours):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=lambda: listener.accept()[0].close(), daemon=True).start()
        address = f"https://127.0.0.1:{listener.getsockname()[1]}"
        error = call("Resolve", CUT, address, ca=str(ours.file), noRetry=True)["error"]
    assert error["reason"] == "UNAVAILABLE", error


@pytest.mark.parametrize("call", ["webgl"], indirect=True)
def test_unitys_ban_on_plain_http_says_what_to_do(call):
    with scripted((200, {})) as mock:
        error = call("Resolve", CUT, f"{mock.address}/banned")["error"]
    assert (error["code"], error["reason"], mock.seen) == (9, "HTTP_NOT_ALLOWED", [])
    assert "Allow downloads over HTTP" in error["message"]


@pytest.mark.parametrize(
    "settings",
    [{"apiKey": f"{KEY} 2"}, {"apiKey": " "}, {"headers": {"x": f"{KEY}\r\ny: z"}}],
    ids=["key", "empty", "header"],
)
def test_an_unfit_key_or_header_is_refused_without_being_shown(call, settings):
    thrown = call("Resolve", CUT, **settings)["thrown"]
    assert thrown.startswith("ArgumentException")
    assert KEY not in thrown


@pytest.mark.parametrize(
    ("address", "warns"),
    [("http://referee.example", True), ("https://referee.example", False), ("http://[::1]", False)],
)
def test_a_key_in_the_clear_gets_a_warning(call, address, warns):
    outcome = call("Resolve", CUT, address, apiKey=KEY, sendNothing=True)
    assert ("unencrypted" in outcome.get("warning", "")) == warns


@pytest.mark.parametrize("platform", ["dotnet", "mono", "desktop"])
@pytest.mark.parametrize("tls", [None, "ca", "mutual"])
def test_a_loopback_call_never_goes_to_a_proxy(built, server, tmp_path, platform, tls):
    ours, variables = Authority(tmp_path, trustme.KeyType.RSA), ("http_proxy", "https_proxy")
    settings = {"ca": str(ours.file)} if tls else {}
    if tls == "mutual":
        settings["identity"] = pkcs12(ours.identity("client.test"))
    with (
        mock_proxy(*variables) as was_called,
        scripted((200, {}), cert=ours.issue("127.0.0.1") if tls else None) as mock,
        driving(built, platform, server, **{name: os.environ[name] for name in variables}) as call,
    ):
        outcome = call("Resolve", CUT, mock.address, apiKey=KEY, **settings)
        assert (was_called(), outcome["replies"]) == (False, [{}])
