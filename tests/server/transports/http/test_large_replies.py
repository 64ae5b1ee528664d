"""A large reply is written and compressed in a way that lets checks through, and is the same."""

import gzip
import json

import pytest

from tests.server.bout_calls import NAMES, SERVICE, bout_request, roster_file
from tests.server.transports.http.calls import JSON, send
from titlebout.v1 import bout_service_pb2 as api
from titlebout.v1.tournament_service_pb2 import RunTournamentRequest
from titlebout_engine import Job
from titlebout_server.handlers.registry import Handlers
from titlebout_server.speedups import json_replies
from titlebout_server.speedups.json_replies import from_binary

FAULTY_ROWS = b'"fighters":[,x\n' * 40
LARGE = {
    "SimulateBout": bout_request(seed=1, events=True),
    "SimulateBouts": api.SimulateBoutsRequest(
        bouts=[bout_request(seed=1, events=True), {}, bout_request(seed=2, events=True)]
    ),
    "ParseRoster": api.ParseRosterRequest(content=roster_file(300) + FAULTY_ROWS),
    "RunTournament": RunTournamentRequest(tournament={"format": 1, "repeat": 10, "seed": 1}),
}


@pytest.mark.parametrize("name", LARGE)
def test_json_in_pieces_equals_json_written_at_once(name, monkeypatch):
    method, request = Handlers().methods[name], LARGE[name].SerializeToString()
    replies = method.stream(request, Job()) if method.streams else [method.answer(request, Job())]
    reply, pieces = max(replies, key=len), []

    def noting_sizes(message_type, piece):
        pieces.append(len(piece))
        return from_binary(message_type, piece)

    monkeypatch.setattr(json_replies, "from_binary", noting_sizes)
    written = json_replies.from_binary_in_pieces(method.response_type, reply)
    whole = from_binary(method.response_type, reply)
    assert (json.loads(written), len(written)) == (json.loads(whole), len(whole))
    assert max(pieces) < len(reply) / 2


@pytest.mark.parametrize(("accepted", "decode"), [("gzip", gzip.decompress), ("xgzip", bytes)])
def test_a_reply_compressed_ahead_is_sent_so_only_if_that_was_agreed(server, accepted, decode):
    body, path = json.dumps({**NAMES, "seed": 1, "events": True}), f"/{SERVICE}/SimulateBout"
    reply = send(server, path, body, JSON | {"accept-encoding": accepted})
    assert decode(reply.body) == send(server, path, body).body
