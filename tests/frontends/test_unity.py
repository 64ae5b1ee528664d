"""The Unity package, built for .NET and for WebGL. In the second, Unity's types are stand-ins."""

import base64
import json
import re
import subprocess
import tomllib

import grpc
import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo

from scripts.csharp import PACKAGE
from scripts.generated import ROOT
from tests.checks.examples import EXAMPLES
from tests.frontends.unity import building
from tests.frontends.unity.scripted import HANG, HANG_UP, connect_error, frame, scripted
from titlebout._statuses import error_from
from titlebout._tournament_requests import allowance
from titlebout.v1 import adjudication_pb2, bout_service_pb2, tournament_service_pb2

RPCS = {
    rpc.name: rpc
    for module in (adjudication_pb2, bout_service_pb2, tournament_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
}
LAST_SEED = str(2**64 - 1)
ROSTER = (ROOT / "engine/titlebout_engine/rosters/samples/roster.csv").read_bytes()
PAIR = {"red_name": "row:2", "blue_name": "row:3"}
CUT = {"check": {"cut": {}}}
SWISS = {"format": "TOURNAMENT_FORMAT_SWISS", "seed": LAST_SEED}
RUN = {"tournament": SWISS}
START, END = frame({"start": {"entrants": 2}}), frame({}, flag=2)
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
    ("ListFighters", {}),
    ("ParseRoster", {"content": encoded(ROSTER)}),
    ("RunTournament", RUN),
    ("RunTournament", {"tournament": {**SWISS, "repeat": 3}, "standings_only": True}),
    ("ReplayTournamentBout", {**RUN, "number": 1}),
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
    ("RunTournament", {"tournament": {"repeat": 0}}),
]


def message(rpc, fields):
    return ParseDict(fields, GetMessageClass(RPCS[rpc].input_type)())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return building.build(tmp_path_factory.mktemp("unity"))


@pytest.fixture(scope="module", params=["dotnet", "webgl"])
def call(request, built, server):
    with subprocess.Popen(
        ["dotnet", built / request.param / "Driver.dll"],
        env=building.ENVIRONMENT,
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
        ("SimulateMatchup", PAIR, 1),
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


def test_a_pause_can_be_cancelled(call):
    with scripted((503, connect_error("unavailable", LONG_WAIT))) as mock:
        outcome = call("Resolve", CUT, mock.address, timeout=1000, cancelAfterMs=200)
    assert outcome["thrown"] == "cancelled"


@pytest.mark.parametrize("format", [1, 2, 4])
def test_a_tournaments_deadline_is_that_of_the_python_sdk(call, format):
    fields = {"tournament": {"format": format, "repeat": 3, "bouts_per_pairing": 50}}
    with scripted((200, END)) as mock:
        call("RunTournament", fields, mock.address)
    seconds = 10 + allowance(message("RunTournament", fields).tournament, 3)
    sent = int(mock.seen[0]["headers"]["connect-timeout-ms"]) / 1000
    assert sent == pytest.approx(seconds, rel=0.01)


def test_a_stream_is_retried_only_before_its_first_update(call):
    refusal = frame({"error": OVERLOADED}, flag=2)
    with scripted((200, refusal), (503, b"<html>"), (200, START[:9]), (200, START)) as mock:
        outcome = call("RunTournament", RUN, mock.address)
    assert outcome["replies"] == [{"start": {"entrants": 2}}]
    assert outcome["error"]["reason"] == "UNAVAILABLE"
    assert len(mock.seen) == 4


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


@pytest.mark.parametrize("setting", [{"address": "localhost:8080"}, {"timeout": 0}])
def test_a_bad_setting_is_named(call, setting):
    (name,) = setting
    assert f"Parameter '{name}'" in call("Resolve", CUT, **setting)["thrown"]


def test_the_sample_fights_a_bout(built, server):
    lines = building.run(built / "webgl/Driver.dll", f"http://{server.http_address}").splitlines()
    assert len(lines) > 1
    assert re.search(r" Seed: \d+$", lines[-1])


def test_the_webgl_build_names_nothing_that_needs_a_thread(built):
    threaded = rb"ConfigureAwait|CancelAfter|ContinueWith|ThreadPool|Timer|Delay\0|HttpClient"
    assert re.findall(threaded, (built / "dotnet/TitleBout.dll").read_bytes())
    assert not re.findall(threaded, (built / "webgl/TitleBout.dll").read_bytes())


def test_the_package_has_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert json.loads((PACKAGE / "package.json").read_bytes())["version"] == project["version"]
