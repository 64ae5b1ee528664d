"""Exact odds, by making a check with every run of cards that it can read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm
from typing import Generic, NamedTuple

from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.ruling import Check, OutcomeT, checked
from titlebout_engine.checks.table import Table
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.cards import NUMBERS, Card


class Chance(NamedTuple, Generic[OutcomeT]):
    outcome: OutcomeT
    sentence: str
    numerator: int


class Odds(NamedTuple, Generic[OutcomeT]):
    """Each distinct outcome, the likeliest first, over the lowest common denominator."""

    outcomes: tuple[Chance[OutcomeT], ...]
    denominator: int


def odds(check: Check[OutcomeT], pack: Pack, cards: Iterable[Card] = ()) -> Odds[OutcomeT]:
    check = checked(check, pack)
    shares: dict[OutcomeT, Fraction] = {}
    for (outcome, out_of), ways in _tally(_paths(check, pack, tuple(cards), 1, 1)).items():
        shares[outcome] = shares.get(outcome, 0) + Fraction(ways, out_of)
    denominator = lcm(*(share.denominator for share in shares.values()))
    chances = [Chance(o, check.describe(o), int(s * denominator)) for o, s in shares.items()]
    return Odds(tuple(sorted(chances, key=lambda chance: -chance.numerator)), denominator)


def _tally(paths: Iterable[tuple[OutcomeT, int, int]]) -> Counter[tuple[OutcomeT, int]]:
    tally: Counter[tuple[OutcomeT, int]] = Counter()
    for outcome, ways, out_of in paths:
        tally[outcome, out_of] += ways
    return tally


def _paths(
    check: Check[OutcomeT], pack: Pack, cards: tuple[Card, ...], ways: int, out_of: int
) -> Iterator[tuple[OutcomeT, int, int]]:
    try:
        yield check.rule(Table(pack, cards)), ways, out_of
    except Refusal as refusal:
        if refusal.reason is not Reason.CARD_NEEDED:
            raise
        number = NUMBERS[refusal.metadata["number"]]
        for face, count in Counter(number.faces).items():
            turned = (*cards, number.on_a_card(face))
            yield from _paths(check, pack, turned, ways * count, out_of * len(number.faces))
