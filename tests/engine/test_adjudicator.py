import pickle
import subprocess
import sys

import pytest

from titlebout_engine import (
    Adjudicator,
    Card,
    Reason,
    RefereeType,
    Refusal,
    Winner,
    adjudicator,
    checks,
)
from titlebout_engine.ring.generator import output


def test_the_engine_rules_without_grpc_protobuf_or_numba():
    program = """
import sys
from titlebout_engine import Adjudicator, checks
Adjudicator().resolve(checks.Cut())
Adjudicator().look_up("cuts", b"", b"1")
print([name for name in ("grpc", "google.protobuf", "numba") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_the_generator_is_splitmix64():
    assert [output(0, i) for i in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_checks_with_equal_inputs_keep_their_own_rulings():
    judge, cards = Adjudicator(), [Card(rn=80, d20=1)]
    assert judge.resolve(checks.Clinch(RefereeType.NORMAL), cards=cards).outcome.cards_removed == 3
    assert judge.resolve(checks.DoctorCall(RefereeType.NORMAL), cards=cards).outcome.calls_doctor


def test_a_memoised_ruling_equals_a_fresh_one_and_has_its_own_seed():
    warm, check = Adjudicator(), checks.Knockdown(kd1=4)
    for seed in range(200):
        ruling = warm.resolve(check, seed=seed)
        assert ruling == Adjudicator().resolve(check, seed=seed)
        assert ruling.seed == seed


def test_a_picked_seed_replays():
    ruling = Adjudicator().resolve(checks.Cut())
    assert Adjudicator().resolve(checks.Cut(), seed=ruling.seed) == ruling


def test_lists_and_words_are_accepted():
    judge = Adjudicator()
    assert judge.resolve(checks.Recovery([5, 5])).outcome.carry_over
    assert judge.resolve(checks.Decision([[115, 113]] * 3)).outcome.winner is Winner.RED
    clinch = judge.resolve(checks.Clinch("Very Lenient"), cards=[Card(rn=60)])
    assert clinch.outcome.cards_removed == 0


@pytest.mark.parametrize(
    ("check", "options", "fields"),
    [
        (checks.Knockdown(kd1="3", kd2_added=True), {}, ["kd1", "kd2"]),
        (checks.Knockdown(kd1=2.5, carry_over="no", kd2=1), {}, ["kd1", "carry_over"]),
        (checks.Recovery(4), {}, ["counts"]),
        (checks.Decision([(1, 2), (1,), (None, 3)]), {}, ["scorecards[1]", "scorecards[2].red"]),
        (checks.Cut(), {"seed": 2**64}, ["seed"]),
        (checks.Cut(), {"cards": [Card(rn=[1])]}, ["cards[0].rn"]),
    ],
)
def test_every_fault_is_named(check, options, fields):
    with pytest.raises(Refusal) as refused:
        Adjudicator().resolve(check, **options)
    assert [fault.field for fault in refused.value.faults] == fields


def test_a_refusal_crosses_processes():
    refusal = Refusal.of(Reason.CARD_NEEDED, "cards", "turn one", chart="cuts")
    copy = pickle.loads(pickle.dumps(refusal))
    assert (copy.faults, copy.metadata) == (refusal.faults, {"chart": "cuts"})


def test_a_full_memo_starts_again(monkeypatch):
    monkeypatch.setattr(adjudicator, "_MOST_RULINGS", 2)
    judge = Adjudicator()
    first, _, last = (judge.resolve(checks.Cut(), cards=[Card(rn=rn)]) for rn in (1, 2, 3))
    assert judge.resolve(checks.Cut(), cards=[Card(rn=3)]) is last
    again = judge.resolve(checks.Cut(), cards=[Card(rn=1)])
    assert again == first and again is not first


@pytest.mark.parametrize("rn", [None, 0, -1, 81, "80", 2.5])
def test_a_faulty_card_finds_no_memoised_ruling(rn):
    warm, fresh = Adjudicator(), Adjudicator(remember=False)
    for face in range(1, 81):
        warm.resolve(checks.SelectDoctor(), cards=[Card(rn=face)])

    def answer(judge):
        try:
            return judge.resolve(checks.SelectDoctor(), cards=[Card(rn=rn)])
        except Refusal as refusal:
            return refusal.faults

    assert answer(warm) == answer(fresh)
