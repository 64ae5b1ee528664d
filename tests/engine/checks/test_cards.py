"""Where rolls come from: given cards, a seed, or neither."""

from itertools import islice

import pytest

from tests.engine.checks.asking import (
    cards_read,
    check,
    d20,
    fighter,
    judge,
    resolve,
    results,
    rn,
    rulings,
    seeded,
)
from tests.engine.checks.examples import EXAMPLES
from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.ring_pb2 import CardDraw

SEEDS = [*range(300), 2**32, 2**53, 2**63 - 1, 2**63, 2**64 - 1]
STAR_CELL = {"fighter": fighter(kd1=2), "puncher": fighter(kp=5)}


def splitmix64(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        yield mixed ^ mixed >> 31


def drawn(seed, position, number):
    output = next(islice(splitmix64(seed), position, None))
    index = (output >> 32) * {"rn": 80, "d20": 20, "judge": 100}[number] >> 32
    if number == "judge":
        return judge("HIGH_SCORER" if index < 58 else "LOW_SCORER" if index < 82 else "EVEN")
    return {number: index + 1}


def test_the_reference_generator_gives_splitmix64s_known_outputs():
    expected = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert list(islice(splitmix64(0), 3)) == expected


@pytest.mark.parametrize(
    ("kind", "number"), [("select_doctor", "rn"), ("doctor", "d20"), ("round_score", "judge")]
)
def test_a_seeded_roll_is_the_generators_first_output(stub, kind, number):
    answers = rulings(stub, (seeded("revised", kind, seed, **EXAMPLES[kind]) for seed in SEEDS))
    for seed, ruling in zip(SEEDS, answers, strict=True):
        assert cards_read(ruling) == [CardDraw(**drawn(seed, 0, number))]
        assert ruling.HasField("seed")
        assert ruling.seed == seed


@pytest.mark.parametrize(("edition", "number"), [("revised", "d20"), ("classic", "rn")])
def test_a_second_roll_takes_the_second_output_whoever_gave_the_first(stub, edition, number):
    inputs = {"fighter": fighter(kd1=1), "puncher": fighter(kp=5)}
    twenties = [seed for seed in SEEDS if drawn(seed, 0, "d20") == d20(20)]
    checks = [seeded(edition, "knockdown", seed, d20(20), **inputs) for seed in SEEDS]
    checks += [seeded(edition, "knockdown", seed, **inputs) for seed in twenties]
    assert twenties
    for asked, ruling in zip(checks, rulings(stub, checks), strict=True):
        assert cards_read(ruling) == [CardDraw(d20=20), CardDraw(**drawn(asked.seed, 1, number))]


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_a_single_call_returns_its_seed(stub, seed):
    ruling = resolve(stub, seeded("revised", "select_doctor", seed))
    assert ruling.HasField("seed")
    assert (ruling.seed, cards_read(ruling)) == (seed, [CardDraw(**drawn(seed, 0, "rn"))])


def test_a_picked_seed_is_new_fits_a_double_and_replays(stub):
    picked = rulings(stub, [Check(cut={})] * 100) + [resolve(stub, Check(cut={})) for _ in range(5)]
    seeds = [ruling.seed for ruling in picked]
    assert len(set(seeds)) == len(seeds)
    assert max(seeds) < 2**53
    assert rulings(stub, (seeded("revised", "cut", seed) for seed in seeds)) == picked


def test_given_cards_come_before_the_seed_and_spare_ones_are_ignored(stub):
    with_seed = resolve(stub, seeded("revised", "cut", 7, rn(33), rn(80), d20(1)))
    without = resolve(stub, Check(cards=[rn(33)], cut={}))
    assert cards_read(with_seed) == [CardDraw(rn=33)]
    assert (with_seed.cut, with_seed.seed) == (without.cut, 7)
    assert not without.HasField("seed")


@pytest.mark.parametrize(
    ("asked", "chart", "number"),
    [
        (check("revised", "cut"), "cuts", "rn"),
        (check("revised", "round_score", **EXAMPLES["round_score"]), "scoring", "judge"),
        (check("classic", "knockdown", d20(20), **STAR_CELL), "knockdown_second_card", "rn"),
        (check("classic", "reaction", rn(71), deduction=1), "reaction_second_card", "rn"),
        (Check(cards=[rn(35)], cut={}), "cut_cause", "d20"),
        (Check(manual=True, seed=1, cut={}), "cuts", "rn"),
    ],
    ids=["manual", "judge", "second card", "reaction", "cards but no seed", "manual with a seed"],
)
def test_running_out_of_cards_names_the_next_number(stub, asked, chart, number):
    (result,) = results(stub, [asked])
    assert result.error.reason == "CARD_NEEDED"
    assert (result.error.metadata["chart"], result.error.metadata["number"]) == (chart, number)
    assert number in result.error.message


def test_a_card_that_lacks_the_number_is_an_error_even_with_a_seed(stub):
    faulty = {
        "cards[0].rn": seeded("revised", "cut", 1, d20(3)),
        "cards[1].d20": seeded("revised", "cut", 1, rn(35), rn(3), d20(3)),
        "cards[0].judge": seeded("revised", "round_score", 1, rn(3), **EXAMPLES["round_score"]),
    }
    errors = [(each.error.field, each.error.reason) for each in results(stub, faulty.values())]
    assert errors == [(field, "MISSING_FIELD") for field in faulty]
