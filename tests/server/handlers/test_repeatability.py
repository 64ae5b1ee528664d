from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.engine.checks.asking import ALL_EDITIONS, resolve, rulings, seeded
from tests.engine.checks.examples import EXAMPLES
from tests.server.strategies import INPUTS, SEEDS, sound_checks
from titlebout.v1.adjudication_pb2 import Check

SEEDED_CHECKS = st.one_of([sound_checks(kind, SEEDS) for kind in INPUTS])


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(SEEDED_CHECKS, min_size=4, max_size=8))
def test_another_process_gives_the_same_rulings_in_any_order(stub, other, checks):
    one_by_one = [resolve(other.stub, asked) for asked in reversed(checks)]
    assert rulings(stub, checks) == one_by_one[::-1]


def test_rulings_do_not_depend_on_which_neighbour_came_first(stub, other):
    """Checks that differ in one input only are those that a memo is likeliest to confuse."""
    variants = {
        "knockdown": [{"kd2_added": True}, {"carry_over": True}, {"fatigued": True}],
        "foul": [{"year": 1944}, {"year": 1945}, {"year": 1969}, {"deductions": 3}],
        "cut": [{"earlier_cut_points": 9}, {"earlier_cut_points": 19}, {"referee": {"type": 1}}],
        "corner": [{"cut_points": 0}, {"cut_points": 9}],
        "recovery": [{"counts": [7]}, {"counts": [4, 3]}],
    }
    shaken = {"fighter": {"ratings": {"kd1": 3, "kd2": 2}, "fatigued_ratings": {"kd1": 5}}}
    examples = EXAMPLES | {"knockdown": EXAMPLES["knockdown"] | shaken}
    checks = [
        seeded(edition, kind, seed, **inputs | variant)
        for kind, inputs in examples.items()
        for variant in [{}, *variants.get(kind, [])]
        for edition in ALL_EDITIONS
        for seed in range(25)
    ]
    assert rulings(stub, checks) == rulings(other.stub, checks[::-1])[::-1]


def test_an_edition_left_out_is_the_revised_one(stub):
    assert resolve(stub, Check(seed=9, cut={})) == resolve(stub, seeded("revised", "cut", 9))
