"""Swiss pairing, against a search that shares no code with it."""

from collections import Counter
from itertools import groupby, product

import pytest

from tests.engine.bout.ringside import USUAL
from tests.engine.tournament.playing import HOUSE, STALEMATE, SWISS, faults_of, play, tournament
from titlebout_engine import Method, Reason, Refusal, Seeding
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


def rematches_at_least(waiting, met):
    if not waiting:
        return 0
    first, *rest = waiting
    return min(
        (frozenset((first, second)) in met)
        + rematches_at_least([other for other in rest if other != second], met)
        for second in rest
    )


def rounds_of(played):
    """Each round's matches, with the half points and the meetings before it."""
    scores, met = Counter(), set()
    for _, matches in groupby(played.matches, lambda match: match.stage):
        matches = list(matches)
        yield matches, scores, met
        for match in matches:
            drawn = match.winner is None and any(
                (bout.stage, bout.red, bout.method) == (match.stage, match.first, Method.DRAW)
                for bout in played.bouts
            )
            scores.update([match.first, match.second] if drawn else [match.winner] * 2)
            met.add(frozenset((match.first, match.second)))


def test_the_bye_goes_to_the_lowest_who_has_had_none_and_leaves_the_rest_pairable():
    passed_over = stuck = 0
    # It is rare that the lowest must be passed over, as in the last of these.
    for size, seed in [*product(range(3, 12), range(20)), (11, 89)]:
        played = play(size, SWISS, swiss_rounds=most_rounds(size), seed=seed)
        for matches, scores, met in rounds_of(played):
            resting = [match.first for match in matches if match.second is BYE]
            assert len(resting) == size % 2
            if not resting:
                continue
            lowest_first = sorted(range(size), key=lambda one: (scores[one], -one))
            due = [one for one in lowest_first if frozenset((one, BYE)) not in met]
            others = {one: [other for other in range(size) if other != one] for one in due}
            best = next((one for one in due if can_pair_afresh(others[one], met)), None)
            if best is None:
                stuck += 1
                best = min(due, key=lambda one: rematches_at_least(others[one], met))
            assert resting == [best], (size, seed)
            passed_over += best != due[0]
    assert passed_over
    assert stuck


def test_a_sole_leader_of_five_never_rests_and_whoever_rested_can_win_a_tie_for_the_title():
    ties_won = Counter()
    for seed in range(200):
        played = play(5, SWISS, USUAL, seeding=Seeding.RATING, seed=seed)
        for matches, scores, _ in rounds_of(played):
            resting = matches[-1].first
            assert any(scores[one] >= scores[resting] for one in range(5) if one != resting)
        champion, second, *_ = played.result.standings
        if champion.points == second.points and champion.byes != second.byes:
            ties_won[champion.byes] += 1
    assert ties_won.keys() == {0, 1}


def test_only_an_odd_field_has_a_fingerprint_of_its_own():
    fair, first = tournament(5, SWISS).fingerprint, HOUSE.fingerprint
    assert fair != first == tournament(6, SWISS).fingerprint
    for each in (fair, first):
        assert tournament(5, SWISS, expected_fingerprint=each).fingerprint == each
    assert play(5, SWISS, expected_fingerprint=fair) == play(5, SWISS)
    assert play(5, SWISS, expected_fingerprint=first) != play(5, SWISS)
    for size, expected in ((5, "0" * 16), (6, fair)):
        faults = faults_of(size, SWISS, expected_fingerprint=expected)
        assert faults == {"expected_fingerprint": "FINGERPRINT_MISMATCH"}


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
