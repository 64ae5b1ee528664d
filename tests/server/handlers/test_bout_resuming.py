"""Saved games, odds and advice as a caller sees them: what comes back, and what is refused."""

import pytest

from tests.engine.bout.ringside import ROUGH_DECK
from tests.server.bout_calls import MOST_BOUTS, fight, matchup_request
from tests.server.calling import refusal
from titlebout.v1 import bout_service_pb2 as api
from titlebout.v1 import bouts_pb2
from titlebout_server.codec.cards import deck_message

DECK = deck_message(ROUGH_DECK)
CONFLICT, RANGE, MISSING = "CONFLICTING_FIELDS", "OUT_OF_RANGE", "MISSING_FIELD"
INSIDE = {"red_tactic": "TACTIC_INSIDE"}
DRAWN = {"draw_referee": True, "draw_doctor": True, "blue_trainer": "CORNER_QUALITY_POOR"}


@pytest.fixture(scope="module")
def saved(bout_stub):
    bout = fight(bout_stub, seed=1, through_round=3)
    assert not bout.finished
    return bout.setup


def resumed(stub, setup, **fields):
    return stub.SimulateBout(api.SimulateBoutRequest(resume=setup, **fields)).bout


def changed(setup, **fields):
    kept = {field.name: value for field, value in setup.ListFields()}
    return bouts_pb2.Setup(**kept | fields)


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"seed": 0, "through_round": 0},
        {"seed": 2**64 - 1, "index": 3},
        {"seed": 1, "deck": DECK},
        {"seed": 1, "options": {"edition": "classic", "blue_tactic": "TACTIC_COMPUTER", **DRAWN}},
        {"seed": 1, "options": {"reactions": False, "clinch_chart": False}},
        {"seed": 1, "orders": [{"round": 3, "retires": "SIDE_RED"}, {"round": 1, **INSIDE}]},
        {"orders": [{"round": 1, "seed": 0}, {"round": 2, "seed": 5, **INSIDE}], "options": DRAWN},
        {"manual": True, "options": DRAWN},
        {"cards": list(range(1, 101)), "options": DRAWN | INSIDE},
    ],
    ids=lambda asked: "+".join(asked),
)
def test_a_setup_alone_gives_the_same_bout(bout_stub, asked):
    bout = fight(bout_stub, **asked, events=True)
    assert resumed(bout_stub, bout.setup, events=True) == bout


def test_an_own_deck_lasts_through_the_game_and_its_odds(bout_stub):
    start = fight(bout_stub, seed=1, deck=DECK, through_round=0).setup
    later = resumed(bout_stub, resumed(bout_stub, start, through_round=1).setup, through_round=15)
    assert later == fight(bout_stub, seed=1, deck=DECK, through_round=15)
    odds = bout_stub.SimulateMatchup(api.SimulateMatchupRequest(resume=start, bouts=50, seed=2))
    plain = bout_stub.SimulateMatchup(matchup_request(50, deck=DECK, seed=2))
    assert odds.matchup.methods == plain.matchup.methods


def test_an_order_that_repeats_a_played_round_is_no_change(bout_stub, saved):
    again = resumed(bout_stub, saved, orders=[{"round": 2, "red_tactic": "TACTIC_NONE"}])
    assert again.rounds == resumed(bout_stub, saved).rounds


@pytest.mark.parametrize(
    ("fields", "faults"),
    [
        ({"orders": [{"round": 4}, {"round": 3, **INSIDE}]}, {"orders[1]": CONFLICT}),
        ({"orders": [{"round": 2, "retires": "SIDE_BLUE"}]}, {"orders[0]": CONFLICT}),
        ({"orders": [{"round": 4, "seed": 1}]}, {"orders": CONFLICT}),
        ({"orders": [{"round": 4, "red_tactic": 9}]}, {"orders[0].red_tactic": "UNKNOWN_VALUE"}),
        ({"orders": [INSIDE]}, {"orders[0].round": MISSING}),
        ({"through_round": 2}, {"through_round": CONFLICT}),
        ({"through_round": 16}, {"through_round": RANGE}),
        ({"event_detail": 9}, {"event_detail": "UNKNOWN_VALUE"}),
        ({"seed": 1}, {"seed": CONFLICT}),
        ({"index": 0}, {"index": CONFLICT}),
        ({"red_name": "Okonjo"}, {"red_name": CONFLICT}),
        ({"options": {"rounds": 4}}, {"options": CONFLICT}),
        ({"cards": [1]}, {"cards": CONFLICT}),
        ({"deck": DECK}, {"resume.fingerprint": "FINGERPRINT_MISMATCH"}),
    ],
    ids=lambda each: "+".join(each),
)
def test_what_cannot_follow_a_saved_game_is_refused(bout_stub, saved, fields, faults):
    request = api.SimulateBoutRequest(resume=saved, **fields)
    assert refusal(bout_stub.SimulateBout, request).faults == faults


def test_a_round_at_a_table_takes_no_order_after_its_first_card(bout_stub):
    empty, begun = (fight(bout_stub, manual=True, cards=cards).setup for cards in ([], [1]))
    orders = [{"round": 1, **INSIDE}]
    wanted = resumed(bout_stub, empty, orders=orders).next_card
    assert wanted.purpose == bouts_pb2.EVENT_KIND_TACTIC
    request = api.SimulateBoutRequest(resume=begun, orders=orders)
    assert refusal(bout_stub.SimulateBout, request).faults == {"orders[0]": CONFLICT}


@pytest.mark.parametrize(
    ("rpc", "own"),
    [("SimulateBout", {}), ("SimulateMatchup", {"bouts": 1}), ("Advise", {"side": "SIDE_RED"})],
)
@pytest.mark.parametrize(
    ("change", "field", "reason"),
    [
        ({"fingerprint": "old"}, "fingerprint", "FINGERPRINT_MISMATCH"),
        (
            {"options": {"edition": "classic"}, "fingerprint": "old"},
            "fingerprint",
            "FINGERPRINT_MISMATCH",
        ),
        ({"fingerprint": ""}, "fingerprint", MISSING),
        ({"options": {"rounds": 16}}, "options.rounds", RANGE),
        ({"options": {"referee": {"type": 9}}}, "options.referee.type", "UNKNOWN_VALUE"),
        ({"seed": None}, "seed", MISSING),
        ({"orders": [{"round": 1, "seed": 1}]}, "seed", CONFLICT),
        ({"bouts": 5}, "bouts", CONFLICT),
        ({"orders": [{"round": 0}]}, "orders[0].round", RANGE),
        ({"seed": None, "cards": [101]}, "cards[0]", RANGE),
        ({"deck": {"cards": DECK.cards[:3]}}, "deck.cards", "WRONG_LENGTH"),
    ],
)
def test_a_faulty_saved_game_is_refused(bout_stub, saved, rpc, own, change, field, reason):
    request = getattr(api, f"{rpc}Request")(resume=changed(saved, **change), **own)
    assert refusal(getattr(bout_stub, rpc), request).faults == {f"resume.{field}": reason}


@pytest.mark.parametrize(
    ("fields", "faults"),
    [
        ({"resume": None}, {"resume": MISSING}),
        ({"side": None}, {"side": MISSING}),
        ({"side": 3}, {"side": "UNKNOWN_VALUE"}),
        ({"bouts": 0}, {"bouts": RANGE}),
        ({"threads": 0}, {"threads": RANGE}),
    ],
)
def test_a_faulty_request_for_advice_is_refused(bout_stub, saved, fields, faults):
    request = api.AdviseRequest(**{"resume": saved, "side": "SIDE_RED"} | fields)
    assert refusal(bout_stub.Advise, request).faults == faults


def test_a_finished_bout_gets_no_advice(bout_stub):
    request = api.AdviseRequest(resume=fight(bout_stub, seed=1).setup, side="SIDE_BLUE")
    assert refusal(bout_stub.Advise, request).faults == {"resume": CONFLICT}


def test_the_limit_on_bouts_counts_those_of_all_the_orders(bout_stub, saved):
    advice = bout_stub.Advise(api.AdviseRequest(resume=saved, side="SIDE_BLUE", bouts=10)).advice
    again = api.AdviseRequest(resume=saved, side="SIDE_BLUE", bouts=10, seed=advice.seed)
    assert bout_stub.Advise(again).advice == advice
    again.bouts = MOST_BOUTS // len(advice.orders) + 1
    refused = refusal(bout_stub.Advise, again)
    assert refused.code.name == "RESOURCE_EXHAUSTED"
    assert "max_bouts" in str(refused)
