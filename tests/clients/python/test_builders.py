import inspect
import pickle

import numpy as np
import pytest

from tests.clients.python.examples import EXAMPLES
from titlebout import AsyncClient, Client, TitleBoutError, checks
from titlebout.v1 import ring_pb2 as ring
from titlebout.v1.adjudication_pb2 import Check


def test_every_check_of_the_api_has_a_builder_and_methods():
    kinds = {field.name for field in Check.DESCRIPTOR.oneofs_by_name["kind"].fields}
    assert set(checks.__all__) == set(EXAMPLES) == kinds
    for name in kinds:
        parameters = inspect.signature(getattr(checks, name)).parameters
        for client in (Client(), AsyncClient()):
            assert inspect.signature(getattr(client, name)).parameters == parameters


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_builder_reaches_every_field_of_its_check(name):
    fields = Check.DESCRIPTOR.fields_by_name[name].message_type.fields_by_name
    parameters = inspect.signature(getattr(checks, name)).parameters
    assert set(fields) <= {each.removesuffix("_stoppage") for each in parameters}


def test_a_stoppage_rating_goes_to_the_referee():
    built = checks.technical_knockout(referee_stoppage="very late")
    assert built == Check(
        technical_knockout={"referee": {"stoppage": "REFEREE_STOPPAGE_VERY_LATE"}}
    )


def test_flat_arguments_land_in_nested_fields_and_zero_is_kept():
    assert checks.knockdown(kd1=0, kp=np.int64(7), edition="classic", seed=0) == Check(
        edition="classic",
        seed=0,
        knockdown={"fighter": {"ratings": {"kd1": 0}}, "puncher": {"ratings": {"kp": 7}}},
    )


@pytest.mark.parametrize(
    "referee",
    [
        "very_lenient",
        "Very Lenient",
        "very-lenient",
        "REFEREE_TYPE_VERY_LENIENT",
        ring.REFEREE_TYPE_VERY_LENIENT,
        ring.Referee(type=ring.REFEREE_TYPE_VERY_LENIENT),
    ],
)
def test_an_enum_has_several_spellings(referee):
    assert checks.clinch(referee=referee).clinch.referee.type == ring.REFEREE_TYPE_VERY_LENIENT


def test_a_rating_overrides_a_copy_of_the_whole_card():
    card = ring.Fighter(name="Kid", ratings={"kd1": 3, "kd2": 2})
    built = checks.knockdown(kd1=5, fighter=card).knockdown.fighter
    assert built == ring.Fighter(name="Kid", ratings={"kd1": 5, "kd2": 2})
    assert card.ratings.kd1 == 3


def test_a_lone_trait_is_not_split_into_letters():
    assert checks.foul(traits="anger").foul.fighter.traits == ["anger"]


@pytest.mark.parametrize(
    ("check", "cards"),
    [
        (checks.knockdown(d20=[17, 4]), [{"d20": 17}, {"d20": 4}]),
        (checks.knockdown(rn=4, d20=17), [{"d20": 17}, {"rn": 4}]),
        (checks.cut(d20=4, rn=35), [{"rn": 35}, {"d20": 4}]),
        (checks.round_score(judge="even"), [{"judge": ring.JUDGE_LEAN_EVEN}]),
        (checks.cut(cards=[ring.CardDraw(rn=35), {"d20": 4}]), [{"rn": 35}, {"d20": 4}]),
    ],
)
def test_numbers_become_cards_in_the_order_that_the_check_reads_them(check, cards):
    assert list(check.cards) == [ring.CardDraw(**card) for card in cards]


@pytest.mark.parametrize(
    ("name", "arguments", "field", "reason", "words"),
    [
        ("clinch", {"referee": "strikt"}, "check.clinch.referee.type", "UNKNOWN_VALUE", "strict"),
        ("stoppage_time", {"card": 2**31}, "check.stoppage_time.card", "INVALID_VALUE", "32 bits"),
        ("stoppage_time", {"card": "3"}, "check.stoppage_time.card", "INVALID_VALUE", "not '3'"),
        ("stoppage_time", {"card": 2.5}, "check.stoppage_time.card", "INVALID_VALUE", "whole"),
        ("recovery", {"counts": [1, None]}, "check.recovery.counts[1]", "INVALID_VALUE", "None"),
        ("cut", {"seed": -1}, "check.seed", "INVALID_VALUE", "from 0"),
        ("cut", {"seed": 10**5000}, "check.seed", "INVALID_VALUE", "huge"),
        ("cut", {"manual": "no"}, "check.manual", "INVALID_VALUE", "True or False"),
        ("cut", {"edition": "\udcff"}, "check.edition", "INVALID_VALUE", "Unicode"),
        ("cut", {"cards": [35]}, "check.cards[0]", "INVALID_VALUE", "CardDraw"),
        ("cut", {"cards": [{"d6": 1}]}, "check.cards[0].d6", "UNKNOWN_FIELD", "rn, d20, judge"),
        ("cut", {"cards": [{"rn.x": 1}]}, "check.cards[0].rn.x", "UNKNOWN_FIELD", "rn, d20"),
        ("cut", {"cards": [], "rn": 1}, "check.cards", "INVALID_VALUE", "not both"),
        ("knockdown", {"kd": 3}, "kd", "UNKNOWN_FIELD", "kd1"),
        ("knockdown", {"fighter": "Kid"}, "check.knockdown.fighter", "INVALID_VALUE", "Fighter"),
    ],
)
def test_a_mistake_is_caught_locally(name, arguments, field, reason, words):
    with pytest.raises(TitleBoutError, match=words) as caught:
        getattr(checks, name)(**arguments)
    error = caught.value
    assert (error.code, error.reason, error.fields) == ("INVALID_ARGUMENT", reason, (field,))


def test_an_error_survives_pickling():
    error = TitleBoutError(
        "no", code="ABORTED", reason="R", faults=[("f", "m", "R")], metadata={"a": "b"}
    )
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (TitleBoutError, "no", vars(error))
