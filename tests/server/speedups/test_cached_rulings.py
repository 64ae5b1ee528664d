"""A cached ruling equals the plain path's, both equal the engine's own, and the budget holds."""

import random
import sys
import tracemalloc
from copy import copy
from unittest.mock import Mock

import pytest

from load.harness.workload import Workload
from tests.engine.checks.asking import ALL_EDITIONS, check, fighter, referee
from tests.engine.checks.examples import EXAMPLES
from tests.engine.house_rules.packs import written
from tests.server.handlers.oracle import assert_the_engine_agrees
from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Adjudicator, Job, Refusal, read_pack
from titlebout_server.handlers.packs import Packs
from titlebout_server.handlers.resolver import Resolver
from titlebout_server.speedups import rulings
from titlebout_server.speedups.rulings import Budget

MAX_TEXT = 200
# Its modifiers push rolls past both ends of the chart, and its texts look like a template's gaps.
ODD_PACK = """
[charts.foul]
why = "100% more %b"
settings.referee = { very_lenient = -70, lenient = -2, normal = 0, strict = 40 }
rows.caution.text = "A 100% caution %b."
"""


def ruled(resolver, asked):
    return pb.Ruling.FromString(resolver.ruling(copy(asked), lambda _: b"")[0])


def assert_all_agree(packs, checks):
    cached, plain = Resolver(packs, MAX_TEXT, Budget()), Resolver(packs, MAX_TEXT)
    engines = {pack.id: Adjudicator(pack) for pack in packs.all}
    for asked in checks:
        expected = ruled(plain, asked)
        assert_the_engine_agrees(engines[asked.edition], asked, expected)
        assert [ruled(cached, asked) for _ in range(3)] == [expected] * 3


def card(index):
    usual = {"rn": index % 80 + 1, "d20": index % 20 + 1, "judge": index % 3 + 1}
    return usual | {"injury": index % 11, "special": index % 13}


@pytest.mark.slow
@pytest.mark.parametrize("order", [range(80), range(79, -1, -1)], ids=["upward", "downward"])
def test_every_face_gets_its_own_ruling_whichever_of_its_band_came_first(order, tmp_path):
    odd = read_pack(written(tmp_path, ODD_PACK, parent="classic"))
    cases = [(edition, *example) for edition in ALL_EDITIONS for example in EXAMPLES.items()]
    cases += [
        (odd.id, "foul", {"fighter": fighter(foul="FOUL_RATING_C"), "referee": referee(name)})
        for name in ("VERY_LENIENT", "STRICT")
    ]
    checks = (
        check(edition, kind, card(index), card(index * 7 + index // 20), **inputs)
        for edition, kind, inputs in cases
        for index in order
    )
    assert_all_agree(Packs(MAX_TEXT, [odd]), checks)


def test_varied_seeded_checks_agree_with_fatigued_fighters_among_them():
    checks, dice = Workload(seed=5).checks(4_000), random.Random(5)
    for asked in checks:
        inputs = getattr(asked, asked.WhichOneof("kind"))
        for role, flag in (("fighter", "fatigued"), ("puncher", "puncher_fatigued")):
            if hasattr(inputs, flag):
                setattr(inputs, flag, dice.random() < 0.5)
                for name in dice.sample(("kd1", "kd2", "ko", "kp", "foul"), 3):
                    value = dice.randint(name == "foul", 5)
                    setattr(getattr(inputs, role).fatigued_ratings, name, value)
    assert_all_agree(Packs(MAX_TEXT), checks)


@pytest.mark.parametrize(("budget", "calls"), [(None, 3), (Budget(), 1)], ids=["plain", "cached"])
def test_a_ruling_comes_from_the_adjudicator_unless_it_is_cached(budget, calls, monkeypatch):
    asked, resolve = [], Adjudicator.resolve
    monkeypatch.setattr(Adjudicator, "resolve", lambda *a, **k: asked.append(a) or resolve(*a, **k))
    resolver = Resolver(Packs(MAX_TEXT), MAX_TEXT, budget)
    for _ in range(3):
        ruled(resolver, check("revised", "select_doctor", card(0)))
    assert len(asked) == calls


def test_a_ruling_without_a_card_is_kept_once_it_has_come_twice():
    resolver = Resolver(Packs(MAX_TEXT), MAX_TEXT, Budget())
    asked = check("revised", "stoppage_time")
    asked.stoppage_time.card = 7
    for is_kept in (False, True):
        ruled(resolver, asked)
        assert bool(resolver.route(asked).cache.find((7,), (), None)) is is_kept


def test_a_check_that_comes_again_is_not_read_again_and_takes_its_own_seed(monkeypatch):
    cached, plain = (
        Resolver(Packs(MAX_TEXT), MAX_TEXT, Budget()),
        Resolver(Packs(MAX_TEXT), MAX_TEXT),
    )
    asked, route = Workload(seed=1).check("foul", "classic"), Mock(wraps=cached.route)
    monkeypatch.setattr(cached, "route", route)
    for asked.seed in range(100):
        assert ruled(cached, asked) == ruled(plain, asked)
    assert route.call_count == 2


def test_rulings_stay_the_same_while_checks_that_were_read_are_forgotten(monkeypatch):
    monkeypatch.setattr(rulings, "_MOST_QUESTION_BYTES", 50_000)
    resolver, kept = Resolver(Packs(MAX_TEXT), MAX_TEXT, Budget()), []
    for asked in Workload(seed=1).checks(1_000):
        assert ruled(resolver, asked) == ruled(resolver, asked) == ruled(resolver, asked)
        kept.append(len(resolver._questions))
    assert kept != sorted(kept)


@pytest.mark.parametrize("scorecards", [3, 100])
def test_checks_that_have_been_read_stay_within_their_bytes(scorecards, monkeypatch):
    monkeypatch.setattr(rulings, "_MOST_QUESTION_BYTES", most_bytes := 100_000)
    resolver, sizes = Resolver(Packs(MAX_TEXT), MAX_TEXT, Budget()), []
    for points in range(200):
        asked = pb.Check(decision={"scorecards": [{"red": points}] + [{}] * (scorecards - 1)})
        resolver.rule([asked, copy(asked)], lambda _: b"", Job())
        kept = [(encoded, inputs[0]) for encoded, (_, inputs, _) in resolver._questions.items()]
        sizes.append(sum(sum(map(sys.getsizeof, (key, cards, *cards))) for key, cards in kept))
    assert most_bytes / 4 < max(sizes) < most_bytes


@pytest.mark.parametrize(
    ("max_text", "texts"), [(MAX_TEXT, {"traits": [""] * 51}), (20, {"name": "x" * 21})]
)
def test_the_smallest_fighter_with_too_much_text_is_refused(max_text, texts):
    asked = pb.Check(foul_type={"fighter": {"style": "STYLE_BOXER", **texts}})
    with pytest.raises(Refusal, match=rf"fighter\.{next(iter(texts))}"):
        ruled(Resolver(Packs(max_text), max_text, Budget()), asked)


@pytest.mark.parametrize("rn", [0, -1, -80, 81])
def test_an_impossible_card_finds_no_cached_ruling(rn):
    resolver = Resolver(Packs(MAX_TEXT), MAX_TEXT, Budget())
    for index in range(80):
        ruled(resolver, check("revised", "select_doctor", card(index)))
    with pytest.raises(Refusal, match=r"cards\[0\].rn"):
        ruled(resolver, check("revised", "select_doctor", {"rn": rn}))


def test_a_full_cache_stays_within_its_bytes_and_changes_no_ruling():
    packs, most_bytes = Packs(MAX_TEXT), 150_000
    roomy, budget = Resolver(packs, MAX_TEXT, Budget()), Budget(most_bytes)
    tight = Resolver(packs, MAX_TEXT, budget)
    checks = Workload(seed=1).checks(1_000)
    expected = [ruled(roomy, asked) for asked in checks]
    tracemalloc.start()
    try:
        assert [ruled(tight, asked) for asked in checks] == expected
        # These have bounds of their own.
        tight._questions = budget.noted = None
        full, _ = tracemalloc.get_traced_memory()
        del tight, budget.caches[:]
        emptied, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes / 3 < full - emptied < most_bytes
