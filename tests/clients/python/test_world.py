"""WorldService, through the SDK."""

from unittest.mock import Mock

import pytest

from titlebout import Client, TitleBoutError
from titlebout._calls.world import WorldDelivery
from titlebout.v1 import world_service_pb2 as wire
from titlebout_engine import Refusal, world
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Limits


def test_each_method_gives_what_the_engine_does(client):
    start, bouts = client.new_world(24, seed=1), []
    pair = [each.fighter.card.name for each in client.rank_world(start)[-2:]]
    entered = client.enter_result(start, *pair, method="draw")
    after = client.run_world(client.book_bout(entered.world, *pair), 30, on_bout=bouts.append)
    expected, _ = world.enter_result(world.new_world(24, seed=1), *pair, None, "draw")
    months = list(world.run(world.book(expected, *pair), 30))
    assert [(b.seed, b.red.name, b.method) for b in bouts] == [
        (b.seed, b.red.name, b.method) for month in months for b in month.bouts
    ]
    assert [(r.fighter.id, r.fighter.points, r.age) for r in client.rank_world(after)] == [
        (r.fighter.id, r.fighter.points, r.age) for r in world.ranks(months[-1].world)
    ]


def test_a_faulty_world_is_named(client):
    made = client.new_world(4, seed=1)
    made.fighters[2].card.ClearField("ratings")
    with pytest.raises(TitleBoutError, match=r"world\.fighters\[2\]\.card\.ratings"):
        client.run_world(made, 1)


def test_a_run_keeps_to_the_servers_limit_on_bouts(client):
    request = wire.RunWorldRequest(world=client.new_world(20, seed=1), months=101)
    with pytest.raises(Refusal, match="max_bouts"):
        next(Handlers(Limits(max_bouts=1_000)).stream("RunWorld", request))


@pytest.mark.slow
def test_the_largest_world_fits_a_servers_messages(server):
    client = Client(server.address)
    updates = list(client.world_updates(client.new_world(world.MAX_FIGHTERS, seed=1), 1))
    assert max(len(update.bouts) for update in updates) == 200
    assert len(client.rank_world(updates[-1].world)) == world.MAX_FIGHTERS
    client.close()


def test_a_run_that_is_tried_again_gives_nothing_twice_and_no_other_history():
    delivery = WorldDelivery(None, Mock())
    first, second, other = (wire.RunWorldResponse(months=n) for n in (1, 2, 3))
    assert delivery.news(first) is first
    delivery.pause_after(TitleBoutError("down"))
    assert (delivery.news(first), delivery.news(second)) == (None, second)
    delivery.pause_after(TitleBoutError("down"))
    with pytest.raises(TitleBoutError, match="differs"):
        delivery.news(other)
