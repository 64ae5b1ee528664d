"""The server's memo: a ruling from a template is the engine's own, and the budget holds."""

import tracemalloc

import pytest

from load.harness.workload import Workload
from tests.engine.checks.asking import EDITIONS, check, fighter, referee
from tests.engine.checks.examples import EXAMPLES
from tests.engine.house_rules.packs import written
from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Adjudicator, Refusal, read_pack
from titlebout_server.codec.inputs import read_cards
from titlebout_server.codec.wire import fields_of
from titlebout_server.handlers.packs import Packs
from titlebout_server.handlers.resolver import Resolver

MAX_TEXT = 200
# Its modifiers push rolls past both ends of the chart, and its texts look like a template's gaps.
ODD_PACK = """
[charts.foul]
why = "100% more %b"
settings.referee = { very_lenient = -70, lenient = -2, normal = 0, strict = 40 }
rows.caution.text = "A 100% caution %b."
"""


def ruled(resolver, asked):
    return pb.Ruling.FromString(resolver.ruling(asked, resolver.shelf_for(asked)))


def assert_the_engine_agrees(resolver, asked):
    shelf = resolver.shelf_for(asked)
    kind = shelf.kind
    inputs = kind.engine_check._make(kind.read(getattr(asked, kind.name), shelf.pack))
    own = Adjudicator(shelf.pack).resolve(inputs, cards=read_cards(asked.cards))
    ruling = ruled(resolver, asked)
    assert ruling.sentence == own.sentence
    assert list(ruling.steps) == [pb.Step(**fields_of(step)) for step in own.steps]
    assert [each.WhichOneof("kind") for each in ruling.follow_ups] == [
        each.check for each in own.follow_ups
    ]


def card(index):
    return {"rn": index % 80 + 1, "d20": index % 20 + 1, "judge": index % 3 + 1}


@pytest.mark.parametrize("order", [range(80), range(79, -1, -1)], ids=["upward", "downward"])
def test_every_face_gets_its_own_ruling_whichever_of_its_band_came_first(order, tmp_path):
    odd = read_pack(written(tmp_path, ODD_PACK, parent="classic"))
    resolver = Resolver(Packs(MAX_TEXT, [odd]), MAX_TEXT)
    cases = [(edition, *example) for edition in EDITIONS for example in EXAMPLES.items()]
    cases += [
        (odd.id, "foul", {"fighter": fighter(foul="FOUL_RATING_C"), "referee": referee(name)})
        for name in ("VERY_LENIENT", "STRICT")
    ]
    for edition, kind, inputs in cases:
        for index in order:
            asked = check(edition, kind, card(index), card(index * 7 + index // 20), **inputs)
            assert_the_engine_agrees(resolver, asked)


@pytest.mark.parametrize("rn", [0, -1, -80, 81])
def test_an_impossible_card_finds_no_remembered_ruling(rn):
    resolver = Resolver(Packs(MAX_TEXT), MAX_TEXT)
    for index in range(80):
        ruled(resolver, check("revised", "select_doctor", card(index)))
    with pytest.raises(Refusal, match=r"cards\[0\].rn"):
        ruled(resolver, check("revised", "select_doctor", {"rn": rn}))


def test_a_full_memo_stays_within_its_bytes_and_changes_no_ruling():
    packs, budget = Packs(MAX_TEXT), 150_000
    roomy, tight = Resolver(packs, MAX_TEXT), Resolver(packs, MAX_TEXT, budget)
    checks = Workload(seed=1).checks(1_000)
    expected = [ruled(roomy, asked) for asked in checks]
    tracemalloc.start()
    try:
        assert [ruled(tight, asked) for asked in checks] == expected
        full, _ = tracemalloc.get_traced_memory()
        del tight
        emptied, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert budget / 3 < full - emptied < budget
