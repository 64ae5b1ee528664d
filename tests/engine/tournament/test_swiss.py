"""Swiss pairing, against a search that shares no code with it."""

from collections import Counter

import pytest

from tests.engine.tournament.playing import HOUSE, STALEMATE, SWISS, play, tournament
from titlebout_engine import Reason, Refusal
from titlebout_engine.tournament.matching import pair_up

BYE = None


def can_pair_afresh(waiting, met):
    if not waiting:
        return True
    first, *rest = waiting
    return any(
        frozenset((first, second)) not in met
        and can_pair_afresh([other for other in rest if other != second], met)
        for second in rest
    )


def most_rounds(size):
    return size if size % 2 else size - 1


def test_a_pairing_or_a_bye_comes_again_only_when_nothing_else_is_possible():
    forced = 0
    for size in range(2, 13):
        everyone, rounds = [*range(size), *[BYE] * (size % 2)], most_rounds(size)
        for seed, ring in enumerate([STALEMATE, *[HOUSE] * 7]):
            played, met = play(size, SWISS, swiss_rounds=rounds, seed=seed, simulator=ring), set()
            for stage in range(rounds):
                pairs = {frozenset((m.first, m.second)) for m in played.matches if m.stage == stage}
                assert Counter(one for pair in pairs for one in pair) == Counter(everyone)
                assert pairs.isdisjoint(met) == can_pair_afresh(everyone, met), (size, seed, stage)
                forced += not pairs.isdisjoint(met)
                met |= pairs
    assert forced, "no field ran out of fresh pairings"


@pytest.mark.parametrize("size", [2, 3, 8, 9])
def test_more_rounds_than_the_field_allows_are_refused(size):
    with pytest.raises(Refusal, match=f"{size} entrants allow") as caught:
        tournament(size, SWISS, swiss_rounds=most_rounds(size) + 1)
    assert [(f.field, f.reason) for f in caught.value.faults] == [
        ("swiss_rounds", Reason.OUT_OF_RANGE)
    ]


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    opening = play(9, SWISS, swiss_rounds=1).matches
    assert [(m.first, m.second) for m in opening] == [(0, 4), (1, 5), (2, 6), (3, 7), (8, BYE)]


def test_the_second_round_pairs_equal_scores_but_for_one_from_each_odd_group():
    played = play(64, SWISS, swiss_rounds=2)
    half_points = Counter()
    for match in played.matches[:32]:
        half_points.update([match.first, match.second] if match.winner is None else [])
        half_points[match.winner] += 2
    gaps = [abs(half_points[m.first] - half_points[m.second]) for m in played.matches[32:]]
    winners = sum(half_points[entrant] == 2 for entrant in range(64))
    assert 0 < winners < 32
    assert sum(gaps) == 2 * (winners % 2)


def test_a_score_gap_of_any_size_is_better_than_a_second_meeting():
    assert pair_up([0, 0, 3, 3], [[1], [0], [3], [2]]) == [(0, 2), (1, 3)]
