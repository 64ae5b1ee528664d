"""Tactics, saved games, odds and advice against a real server."""

import pytest
from google.protobuf import json_format

from titlebout import TitleBoutError, bout_request
from titlebout.v1 import bouts_pb2 as bouts
from titlebout.v1 import ring_pb2 as ring

PAIR = ("Whitlock", "Lamb")
RULES = {"rounds": 4, "blue_tactic": "computer", "red_trainer": "very good"}
ORDERS = [
    {"round": 1, "red_tactic": "cover up", "red_style": "boxer"},
    {"round": 2, "red_tactic": ring.TACTIC_OUTSIDE},
]


@pytest.fixture
def saved(client):
    return client.bout(*PAIR, seed=7, through_round=0, **RULES).setup


def test_a_game_played_from_its_json_saves_is_the_bout_of_its_orders(client, saved):
    for orders in ORDERS:
        loaded = json_format.Parse(json_format.MessageToJson(saved), bouts.Setup())
        bout = client.bout(resume=loaded, orders=[orders], events=True)
        assert loaded == saved
        saved = bout.setup
    assert bout == client.bout(*PAIR, seed=7, orders=ORDERS, through_round=2, events=True, **RULES)
    assert client.bout(resume=saved, events=True) == bout
    assert saved.options.blue_tactic == ring.TACTIC_COMPUTER
    assert saved.options.red_trainer == ring.CORNER_QUALITY_VERY_GOOD


def test_a_batch_resumes_games(client, saved):
    (result,) = client.bouts([bout_request(resume=saved, orders=ORDERS)])
    assert result.bout == client.bout(resume=saved, orders=ORDERS)


def test_a_real_table_takes_only_the_further_cards(client):
    saved = client.bout(*PAIR, cards=[1, 2]).setup
    assert client.bout(resume=saved, cards=[3]) == client.bout(*PAIR, cards=[1, 2, 3])
    assert client.bout(resume=saved, cards=[]).setup == saved


def test_less_detail_is_fewer_events(client, saved):
    highlights, action, everything = (
        client.bout(resume=saved, orders=ORDERS, event_detail=detail).events
        for detail in ("highlights", bouts.EVENT_DETAIL_ACTION, "all")
    )
    assert 0 < len(highlights) < len(action) < len(everything)


def test_advice_has_the_odds_of_each_legal_order(client, saved):
    legal = client.bout(resume=saved).red.legal_orders
    advice = client.advice(saved, "red", 200, threads=1)
    assert (advice.round, advice.bouts) == (legal.round, 200)
    assert len(advice.orders) == len(legal.tactics) * len(legal.styles)
    assert client.advice(saved, bouts.SIDE_RED, 200, seed=advice.seed) == advice
    best = advice.orders[0]
    saved.orders.add(round=1, red_tactic=best.tactic, red_style=best.style)
    assert client.matchup(resume=saved, bouts=200, seed=advice.seed).red_wins == best.wins


def test_nothing_but_the_setup_depends_on_the_luck_to_come(client):
    def shown(next_seed):
        orders = [{"round": 1, "seed": 1}, {"round": 2, "seed": next_seed}]
        bout = client.bout(*PAIR, orders=orders, through_round=1, events=True, **RULES)
        odds = client.matchup(resume=bout.setup, bouts=200, seed=1)
        advice = client.advice(bout.setup, "red", 50, seed=1)
        bout.ClearField("setup")
        return bout, odds, advice

    assert shown(2) == shown(3)


@pytest.mark.parametrize(
    ("mistake", "field"),
    [
        (lambda client, saved: client.bout(), "red"),
        (lambda client, saved: client.bout("Lamb", resume=saved), "red_name"),
        (lambda client, saved: client.bout(resume=saved, seed=1), "seed"),
        (lambda client, saved: client.bout(resume=saved, red_tactic="inside"), "options"),
        (lambda client, saved: client.bout(resume=bouts.Bout(setup=saved)), "resume"),
        (lambda client, saved: client.bout(resume=saved, event_detail="some"), "event_detail"),
        (lambda client, saved: client.bout(*PAIR, red_tactic="dance"), "options.red_tactic"),
        (lambda client, saved: client.matchup(resume=saved), "bouts"),
        (lambda client, saved: client.matchup(*PAIR), "bouts"),
        (lambda client, saved: client.advice(None, "red"), "resume"),
        (lambda client, saved: client.advice(saved, "green"), "side"),
        (lambda client, saved: client.advice(saved, None), "side"),
        (lambda client, saved: client.advice(saved, "red", 0), "bouts"),
    ],
)
def test_a_mistake_names_its_field(client, saved, mistake, field):
    with pytest.raises(TitleBoutError) as caught:
        mistake(client, saved)
    assert caught.value.fields == (field,)
