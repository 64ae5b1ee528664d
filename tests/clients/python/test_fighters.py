"""FighterService, through the SDK."""

from operator import attrgetter

import pytest
from google.protobuf.json_format import MessageToJson

from titlebout import Client, TitleBoutError
from titlebout.v1 import fighter_service_pb2 as wire
from titlebout.v1.fighter_service_pb2_grpc import FighterServiceStub
from titlebout_engine import Refusal, fighters
from titlebout_server.codec.cards import fighter_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import MAX_REPLY_BYTES, Limits


def test_each_method_gives_what_the_engine_does(client):
    made = client.generate(3, overall=range(3, 6), division="flyweight", fixed={"kp": 9})
    recipe = fighters.Recipe((3, 4, 5), division="flyweight", fixed={"kp": 9})
    cards = fighters.generate(3, recipe, seed=made.seed)
    assert list(made.fighters) == list(map(fighter_message, cards))
    rated = client.rate(made.fighters, margin=100).fighters
    measured = map(attrgetter(*fighters.Strength._fields), rated)
    assert list(measured) == fighters.rate(cards, margin=100)
    old = client.age(made.fighters[0], stage="end").fighters
    assert list(old) == [fighter_message(fighters.aged(cards[0], "end"))]


def test_a_page_fits_a_reply_even_as_json(channel):
    request = wire.GenerateFightersRequest(count=100_000, seed=1, division="DIVISION_HEAVYWEIGHT")
    page = FighterServiceStub(channel).GenerateFighters(request)
    assert page.next_offset == len(page.fighters) == 2_000
    assert len(MessageToJson(page, indent=None)) < MAX_REPLY_BYTES


def test_a_fault_in_a_later_piece_names_the_callers_card(server):
    with Client(server.address) as client:
        cards = client.generate(1_002, seed=1).fighters
        cards[1_001].ratings.kd1 = 11
        with pytest.raises(TitleBoutError, match=r"fighters\[1001\]") as raised:
            client.age(cards, 30)
    assert raised.value.fields == ("fighters[1001].ratings.kd1",)


def test_rating_keeps_to_the_servers_limit_on_bouts():
    request = wire.RateFightersRequest(fighters=map(fighter_message, fighters.generate(5, seed=1)))
    with pytest.raises(Refusal, match="max_bouts"):
        Handlers(Limits(max_bouts=100_000)).call("RateFighters", request)
