"""What is encoded by hand equals the plain path's message."""

import json

import pytest
from google.protobuf.json_format import MessageToDict

from load.harness.workload import Workload
from tests.engine.bout.ringside import ROUGH_DECK, cast
from tests.engine.checks.asking import every_edition
from tests.server.bout_calls import bout_request
from titlebout.v1 import bouts_pb2
from titlebout.v1.tournament_service_pb2 import TournamentBouts
from titlebout_engine import Pairings, Simulator, Tournament
from titlebout_engine.tournament import results
from titlebout_server.codec.bouts import bout_message, listed_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.speedups.bouts import encoded_bout, simulator_for
from titlebout_server.speedups.json_replies import from_binary
from titlebout_server.speedups.listing import encode_bouts


@every_edition
@pytest.mark.parametrize("deck", [None, ROUGH_DECK], ids=["house", "rough"])
def test_a_bout_joined_from_parts(edition, deck):
    plain, in_parts = Simulator(edition, deck), simulator_for(edition, deck)
    for seed, detail in enumerate(("all", "all", "action", "highlights")):
        asked = {"seed": seed, "event_detail": detail}
        fighters = cast(edition, seed, brawls=seed % 2)
        expected = bout_message(plain.bout(*fighters, **asked), None)
        encoded = encoded_bout(in_parts.bout(*fighters, **asked), None)
        assert expected.events
        assert bouts_pb2.Bout.FromString(encoded) == expected


@pytest.mark.parametrize(
    "plan",
    [
        {"format": "round_robin", "bouts_per_pairing": 30},
        {"format": "pairings", "pairings": Pairings([0, 2], [1, 3], [4, 15])},
    ],
    ids=lambda plan: plan["format"],
)
def test_a_listing_of_bouts(plan):
    playing = Tournament([*cast("revised", 0), *cast("revised", 5)], seed=1, **plan).play()
    listings = [update for update in playing if isinstance(update, results.TournamentBouts)]
    assert listings
    for fought in listings:
        expected = [listed_message(fought._make(row)) for row in zip(*fought, strict=True)]
        assert list(TournamentBouts.FromString(encode_bouts(fought)).bouts) == expected


def test_a_reply_as_json():
    handlers = Handlers()
    for reply in (
        handlers.call("ResolveBatch", Workload(seed=3).batch()),
        handlers.call("SimulateBout", bout_request(seed=2**64 - 1, events=True)),
    ):
        written = json.loads(from_binary(type(reply), reply.SerializeToString()))
        assert written == MessageToDict(reply, always_print_fields_with_no_presence=True)
