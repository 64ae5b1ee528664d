from collections import Counter
from fractions import Fraction
from math import gcd

import pytest
from hypothesis import given, settings

from tests.engine.checks.asking import (
    ALL_EDITIONS,
    check,
    d20,
    fighter,
    judge,
    outcome,
    results,
    rn,
)
from tests.engine.checks.examples import EXAMPLES
from tests.server.calling import refusal
from tests.server.strategies import sound_checks
from titlebout.v1.adjudication_pb2 import Check, GetOddsRequest

FAIR_CARDS = {
    "rn": [(rn(roll), Fraction(1, 80)) for roll in range(1, 81)],
    "d20": [(d20(roll), Fraction(1, 20)) for roll in range(1, 21)],
    **{
        name: [({name: face}, Fraction(cards, 100)) for face, cards in enumerate(counts)]
        for name, counts in (
            ("injury", (72, 5, 4, 2, 6, 2, 1, 2, 2, 2, 2)),
            ("special", (78, 3, 1, 2, 2, 3, 4, 2, 1, 1, 1, 1, 1)),
        )
    },
    "judge": [
        (judge(lean), Fraction(share, 100))
        for lean, share in (("HIGH_SCORER", 58), ("LOW_SCORER", 24), ("EVEN", 18))
    ],
}


def key(ruling):
    return repr(outcome(ruling))


def with_card(asked, card):
    longer = Check()
    longer.CopyFrom(asked)
    longer.cards.add(**card)
    return longer


def odds_by_turning_every_card(stub, asked):
    start = Check(manual=True)
    start.MergeFrom(asked)
    odds, pending = Counter(), [(start, Fraction(1))]
    while pending:
        answers = zip(pending, results(stub, (each for each, _ in pending)), strict=True)
        pending = []
        for (each, chance), answer in answers:
            if answer.HasField("ruling"):
                odds[key(answer.ruling)] += chance
                continue
            assert answer.error.reason == "CARD_NEEDED", answer.error
            fair = FAIR_CARDS[answer.error.metadata["number"]]
            pending += [(with_card(each, card), chance * share) for card, share in fair]
    return odds


def assert_odds_agree_with_resolve(stub, asked):
    reply = stub.GetOdds(GetOddsRequest(check=asked))
    numerators = [chance.numerator for chance in reply.outcomes]
    assert sum(numerators) == reply.denominator
    assert gcd(*numerators) == 1
    assert numerators == sorted(numerators, reverse=True)
    odds = {
        key(each.ruling): Fraction(each.numerator, reply.denominator) for each in reply.outcomes
    }
    assert len(odds) == len(numerators)
    assert odds == odds_by_turning_every_card(stub, asked)


@pytest.mark.slow
@pytest.mark.parametrize("kind", EXAMPLES)
def test_odds_sum_to_one_and_agree_with_resolve(stub, kind):
    @settings(max_examples=5)
    @given(sound_checks(kind))
    def agree(asked):
        assert_odds_agree_with_resolve(stub, asked)

    agree()
    for edition in ALL_EDITIONS:
        assert_odds_agree_with_resolve(stub, check(edition, kind, **EXAMPLES[kind]))


def test_given_cards_count_as_turned_and_the_seed_is_ignored(stub):
    asked = check("revised", "knockdown", d20(20), fighter=fighter(kd1=0))
    asked.seed = 3
    reply = stub.GetOdds(GetOddsRequest(check=asked))
    found = [(each.ruling.knockdown.knocked_down, each.numerator) for each in reply.outcomes]
    assert (found, reply.denominator, reply.edition) == ([(False, 19), (True, 1)], 20, "revised")
    for chance in reply.outcomes:
        assert {field.name for field, _ in chance.ruling.ListFields()} == {"sentence", "knockdown"}


def test_odds_refuse_what_resolve_refuses(stub):
    missing = refusal(stub.GetOdds, GetOddsRequest(check=check("revised", "knockdown")))
    assert missing.info.reason == "MISSING_FIELD"
    wrong_card = refusal(stub.GetOdds, GetOddsRequest(check=check("revised", "cut", d20(1))))
    assert wrong_card.faults == {"check.cards[0].rn": "MISSING_FIELD"}
