import json

import grpc
import pytest

from tests.engine.tournament.playing import SINGLE
from tests.server.bout_calls import NAMES, SERVICE, bout_request, bout_server, fight
from tests.server.calling import PATIENCE_SECONDS
from tests.server.handlers.test_tournament_service import asked
from tests.server.transports.http.calls import JSON, send
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.tournament_service_pb2 import ReplayTournamentBoutRequest
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub


@pytest.mark.slow
def test_the_header_is_the_default_of_the_field_and_is_never_refused():
    cases = [("fr,es-MX;q=0.8", "", "es"), ("es", "en", "en"), ("xx;q=;" * 99, "", "en")]
    with bout_server() as (server, stub):
        for header, field, expected in cases:
            sent = {"accept-language": header}
            reply = stub.SimulateBout(bout_request(language=field), metadata=[*sent.items()])
            body = json.dumps({"bouts": [NAMES], "language": field})
            batch = json.loads(send(server, f"/{SERVICE}/SimulateBouts", body, JSON | sent).body)
            assert reply.bout.language == batch["results"][0]["bout"]["language"] == expected


def replay(channel, language="", **options):
    request = ReplayTournamentBoutRequest(tournament=asked(2, SINGLE), number=1, language=language)
    call = TournamentServiceStub(channel).ReplayTournamentBout
    return call(request, timeout=PATIENCE_SECONDS, **options).bout


def test_a_replay_is_told_in_the_language_of_the_field_or_else_of_the_header(channel):
    english, spanish = replay(channel), replay(channel, "es")
    assert (english.language, spanish.language) == ("en", "es")
    assert english.events[0].commentary != spanish.events[0].commentary
    assert replay(channel, metadata=[("accept-language", "es-MX")]) == spanish


@pytest.mark.parametrize(
    ("language", "cause"),
    [("xx", "en, es"), ("es," * 999, "max_text")],
    ids=["unknown", "overlong"],
)
def test_an_unknown_or_overlong_language_is_refused(channel, language, cause):
    for call in (
        lambda: replay(channel, language),
        lambda: fight(BoutServiceStub(channel), language=language),
    ):
        with pytest.raises(grpc.RpcError, match=f"language.*{cause}"):
            call()
