import pytest

from titlebout import TitleBoutError, bout_request
from titlebout._requests.bouts import RULES, BoutKeywords
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bouts_pb2 import BoutOptions
from titlebout.v1.ring_pb2 import Fighter
from titlebout.v1.rosters_pb2 import RosterEntry


def test_every_field_has_a_keyword():
    options = {rule.path.partition(".")[0] for rule in RULES.values()}
    # Only released saves have `switched_off`.
    assert options | {"switched_off"} == set(BoutOptions.DESCRIPTOR.fields_by_name)
    others = {*BoutKeywords.__annotations__, "red", "blue", "red_name", "blue_name"} - set(RULES)
    assert others == set(SimulateBoutRequest.DESCRIPTOR.fields_by_name)


def test_a_fighter_is_a_card_an_entry_or_a_name():
    card = Fighter(name="Ann")
    assert bout_request(card, "bea") == SimulateBoutRequest(red=card, blue_name="bea")
    assert bout_request("bea", RosterEntry(row=2, fighter=card)).blue == card


def test_a_rule_overrides_a_copy_of_whole_options():
    options = BoutOptions(rounds=4, year=1950)
    request = bout_request("a", "b", rounds=6, options=options, referee="Strict", reactions=False)
    referee = {"type": "REFEREE_TYPE_STRICT"}
    assert request.options == BoutOptions(rounds=6, year=1950, referee=referee, reactions=False)
    assert options.rounds == 4


def test_no_cards_yet_is_still_a_real_table():
    assert bout_request("a", "b", cards=[]).manual


@pytest.mark.parametrize(
    ("blue", "keywords", "field"),
    [
        (None, {}, "blue"),
        (7, {}, "blue"),
        ("b", {"round": 3}, "round"),
        ("b", {"rounds": "three"}, "options.rounds"),
        ("b", {"referee": "harsh"}, "options.referee.type"),
        ("b", {"seed": -1}, "seed"),
        ("b", {"orders": [{"round": 1, "retires": "green"}]}, "orders[0].retires"),
    ],
)
def test_an_argument_that_does_not_fit_is_named(blue, keywords, field):
    with pytest.raises(TitleBoutError) as caught:
        bout_request("a", blue, **keywords)
    assert caught.value.fields == (field,)


def test_a_switch_is_unset_off_or_on():
    assert not bout_request("a", "b").options.ListFields()
    off = bout_request("a", "b", three_knockdown_rule=False).options
    assert [(field.name, value) for field, value in off.ListFields()] == [
        ("three_knockdown_rule", False)
    ]
    on = bout_request("a", "b", options=off, three_knockdown_rule=True).options
    assert on == BoutOptions(three_knockdown_rule=True)
