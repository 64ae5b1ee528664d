import json

import grpc
import pytest

from load.harness.sample_files import as_csv
from tests.engine.files.specimens import changed
from tests.engine.tournament.playing import SINGLE
from tests.server.bout_calls import NAMES, SERVICE, bout_request, bout_server, fight
from tests.server.calling import PATIENCE_SECONDS
from tests.server.handlers.test_tournament_service import asked
from tests.server.transports.http.calls import JSON, send
from titlebout.v1.bout_service_pb2 import ParseRosterRequest, SimulateBoutRequest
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
    ("asked", "chosen"),
    [
        ("en;q=0, *", "es"),
        ("en;Q=0.1, es", "es"),
        ("en;q=0.1, *", "es"),
        ("es-MX, en;q=0.5", "es"),
        ("ES_mx;q=0.9, fr", "es"),
        ("es, en", "es"),
        ("en, es", "en"),
        ("es;q=0, *", "en"),
        ("es-MX;q=0, es", "es"),
        ("*", "en"),
    ],
)
def test_a_list_is_negotiated_in_the_header_and_in_the_field(channel, asked, chosen):
    assert replay(channel, metadata=[("accept-language", asked)]).language == chosen
    assert replay(channel, asked).language == chosen


@pytest.mark.parametrize(
    ("language", "cause"),
    [("xx", "en, es"), ("es-MX;q=0", "en, es"), ("es," * 999, "max_text")],
    ids=["unknown", "unwanted", "overlong"],
)
def test_an_unknown_or_overlong_language_is_refused(channel, language, cause):
    for call in (
        lambda: replay(channel, language),
        lambda: fight(BoutServiceStub(channel), language=language),
    ):
        with pytest.raises(grpc.RpcError, match=f"language.*{cause}"):
            call()


def test_a_roster_s_short_name_reaches_the_commentary_and_the_saved_game(channel):
    headings, *rows = as_csv(changed((2, "Name", "Kim Min-jae"))).decode().splitlines()
    content = f"Short Name,{headings}\nKim,{rows[0]}\n,{rows[1]}\n".encode()
    stub = BoutServiceStub(channel)
    roster = stub.ParseRoster(ParseRosterRequest(content=content), timeout=PATIENCE_SECONDS)
    red, blue = (entry.fighter for entry in roster.fighters)
    assert (red.short_name, blue.short_name, list(roster.warnings)) == ("Kim", "", [])
    request = SimulateBoutRequest(red=red, blue=blue, seed=1, events_from_round=2)
    bout = stub.SimulateBout(request, timeout=PATIENCE_SECONDS).bout
    story = " ".join(event.commentary for event in bout.events[:-1])
    assert "Kim" in story
    assert "Min-jae" not in story
    assert bout.setup.red.short_name == "Kim"
