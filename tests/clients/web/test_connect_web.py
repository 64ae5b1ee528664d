"""The official @connectrpc/connect-web client gets the same answers as gRPC."""

import shutil
from base64 import b64decode, b64encode
from pathlib import Path

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2

from tests.clients.web.node import toolbox
from tests.server.calling import PATIENCE_SECONDS, unpack
from titlebout.v1 import adjudication_pb2, bout_service_pb2, tournament_service_pb2
from titlebout_engine import rosters
from titlebout_server.codec.cards import fighter_message

TOP_SEED = 2**64 - 1
REQUEST_ID = "from-node"
METHODS = {
    method.name: method
    for module in (adjudication_pb2, bout_service_pb2, tournament_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
    if not method.client_streaming
}

ROSTER = (toolbox.ROOT / "engine/titlebout_engine/rosters/samples/roster.csv").read_bytes()
FOUL = {"foul": {"fighter": {"name": "Zoë 🥊", "ratings": {"foul": 5}}, "referee": {"type": 4}}}
PAIR = {"red_name": "Echeverría", "blue_name": "row:2", "options": {"year": 1975}}
CUP = {"format": "TOURNAMENT_FORMAT_SINGLE_ELIMINATION", "options": {"year": 1975}}
CARD = fighter_message(rosters.sample_roster().entries[0].fighter)
SAVED = {"red": CARD, "blue": CARD, "options": {"year": 1975}, "seed": 1, "through_round": 0}
GOOD = [
    *(
        call
        for seed in (0, TOP_SEED)
        for call in [
            ("Resolve", {"check": {**FOUL, "seed": seed}}),
            ("ResolveBatch", {"checks": [{"cut": {}, "seed": seed}, {"foul": {}}]}),
            ("SimulateBout", {**PAIR, "seed": seed, "events": True}),
            ("SimulateBouts", {"bouts": [{**PAIR, "seed": seed}, {"red_name": "Nobody"}]}),
            ("SimulateMatchup", {**PAIR, "seed": seed, "bouts": 300}),
            ("Advise", {"resume": SAVED, "side": "SIDE_RED", "seed": seed, "bouts": 100}),
            ("RunTournament", {"tournament": {**CUP, "seed": seed}}),
            ("ReplayTournamentBout", {"tournament": {**CUP, "seed": seed}, "number": 2}),
        ]
    ),
    ("GetOdds", {"check": {**FOUL, "edition": "classic"}}),
    ("LookUp", {"chart": "cuts", "rolls": bytes(range(1, 81))}),
    ("ListEditions", {}),
    ("GetChart", {"chart": "recovery"}),
    ("ListFighters", {}),
    ("ListOfficials", {}),
    ("ParseRoster", {"content": ROSTER}),
]
BAD = [
    ("Resolve", {"check": {"foul": {}, "seed": 0}}),
    ("Resolve", {"check": {"cut": {}, "manual": True}}),
    ("Resolve", {"check": {"doctor": {"reputation": 99}, "seed": 0}}),
    ("Resolve", {"check": {**FOUL, "seed": 0, "expected_fingerprint": "other"}}),
    ("ResolveBatch", {"checks": [{}] * 1001}),
    ("GetOdds", {"check": {**FOUL, "edition": "100% naïve"}}),
    ("LookUp", {"chart": "cuts", "rolls": b"\xff"}),
    ("GetChart", {"chart": "nothing"}),
    ("SimulateBout", {**PAIR, "red_name": "Nobody", "seed": 0}),
    ("SimulateBouts", {"bouts": [{}] * 1001}),
    ("SimulateMatchup", {**PAIR, "seed": 0, "bouts": 0}),
    ("Advise", {"resume": SAVED}),
    ("ListFighters", {"offset": -1}),
    ("ParseRoster", {"content": ROSTER, "offset": -1}),
    ("RunTournament", {"tournament": {"seed": 0, "repeat": 0}}),
    ("ReplayTournamentBout", {"tournament": {**CUP, "seed": 0}, "number": TOP_SEED}),
]
CALLS = GOOD + BAD


def serialized(name, fields):
    return GetMessageClass(METHODS[name].input_type)(**fields).SerializeToString()


def parsed(name, replies):
    """A stream's parts by kind, without progress: how they are split into messages may vary."""
    messages = list(map(GetMessageClass(METHODS[name].output_type).FromString, replies))
    if not METHODS[name].server_streaming:
        return messages
    merged = {}
    for message in messages:
        merged.setdefault(message.WhichOneof("update"), type(message)()).MergeFrom(message)
    merged.pop("progress", None)
    return merged


def over_grpc(channel, name, fields):
    call = channel.unary_stream(f"/{METHODS[name].containing_service.full_name}/{name}")
    metadata = [("x-request-id", REQUEST_ID)]
    return parsed(name, call(serialized(name, fields), PATIENCE_SECONDS, metadata))


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = toolbox.installed(tmp_path_factory)
    shutil.copytree(toolbox.ROOT / "proto", folder / "proto")
    (folder / "proto/google/rpc").mkdir(parents=True)
    details = Path(error_details_pb2.__file__).with_name("error_details.proto")
    shutil.copy(details, folder / "proto/google/rpc")
    toolbox.run(folder, "npx", "--no", "buf", "generate", "proto")
    return folder


@pytest.fixture(scope="module", params=["connect-json", "connect-binary", "grpc-web"])
def report(request, generated, server):
    return toolbox.ask(
        generated,
        "connect-web.js",
        baseUrl=f"http://{server.http_address}",
        transportName=request.param,
        requestId=REQUEST_ID,
        calls=[
            {"name": call[0], "request": b64encode(serialized(*call)).decode()} for call in CALLS
        ],
    )


def test_every_rpc_is_called():
    assert {name for name, _ in GOOD} == set(METHODS)
    assert {name for name, _ in BAD} == set(METHODS) - {"ListEditions", "ListOfficials"}


@pytest.mark.parametrize("call", GOOD, ids=lambda call: call[0])
def test_replies_equal_those_of_grpc(report, channel, call):
    answer = report["answers"][CALLS.index(call)]
    assert "replies" in answer, answer
    assert parsed(call[0], map(b64decode, answer["replies"])) == over_grpc(channel, *call)


@pytest.mark.parametrize("call", BAD, ids=lambda call: call[0])
def test_errors_equal_those_of_grpc(report, channel, call):
    with pytest.raises(grpc.RpcError) as caught:
        over_grpc(channel, *call)
    refused, answer = unpack(caught.value), report["answers"][CALLS.index(call)]
    assert (answer["code"], answer["message"]) == (refused.code.value[0], refused.message)
    assert answer["requestId"] == refused.request_id == REQUEST_ID
    infos = [error_details_pb2.ErrorInfo.FromString(b64decode(each)) for each in answer["infos"]]
    assert infos == [refused.info]
    assert refused.violations == [
        violation
        for each in answer["badRequests"]
        for violation in error_details_pb2.BadRequest.FromString(b64decode(each)).field_violations
    ]


def test_the_lowest_and_highest_seeds_survive_javascript(report):
    assert report["seeds"] == [["bigint 0"] * 2, [f"bigint {TOP_SEED}"] * 2]
