"""What must hold of every format, for each field from 2 to 70."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from tests.engine.tournament.playing import (
    DOUBLE,
    ROUND_ROBIN,
    SINGLE,
    SWISS,
    collect,
    every_format,
    loser_of,
    tournament,
    winner_of,
)
from titlebout_engine import Bracket

SIZES = range(2, 71)


@cache
def every_size(format):
    planned = {size: tournament(size, format) for size in SIZES}
    return [(size, each, collect(each.play())) for size, each in planned.items()]


@pytest.mark.slow
@every_format
def test_every_bout_has_two_entrants_and_nobody_is_in_two_pairings_of_a_stage(format):
    for size, planned, played in every_size(format):
        assert sorted(played.order) == list(range(size))
        assert {side for bout in played.bouts for side in (bout.red, bout.blue)} == set(range(size))
        assert all(bout.red != bout.blue for bout in played.bouts)
        busy = Counter((stage, one) for _, stage, pair in played.by_pairing() for one in pair)
        busy.update((m.stage, m.first) for m in played.matches if m.second is None)
        assert set(busy.values()) == {1}, size
        assert [bout.number for bout in played.bouts] == list(range(1, played.result.bouts + 1))
        assert len(played.bouts) >= planned.scheduled_bouts


@pytest.mark.parametrize("format", [SINGLE, DOUBLE, SWISS])
def test_matches_hold_exactly_the_listed_bouts_and_a_bye_holds_none(format):
    for size, _, played in every_size(format):
        pairings = played.by_pairing()
        for match in played.matches:
            if match.second is None:
                assert match.first in range(size)
                assert (match.bouts, match.first_wins, match.winner) == (0, 0, match.first)
                continue
            bouts = pairings.pop((1, match.stage, frozenset((match.first, match.second))))
            wins = Counter(map(winner_of, bouts))
            told = match.bouts, match.first_wins, match.second_wins
            assert told == (len(bouts), wins[match.first], wins[match.second])
            if match.first_wins != match.second_wins:
                assert wins[match.winner] > wins[loser_of(match)]
        assert not pairings
        fought = sum(s.wins + s.losses + s.draws + s.no_contests for s in played.result.standings)
        assert fought == 2 * len(played.bouts)


def test_a_round_robin_has_every_pair_once_and_shares_out_the_red_corner():
    for size, _, played in every_size(ROUND_ROBIN):
        met = sorted(tuple(sorted((bout.red, bout.blue))) for bout in played.bouts)
        assert met == list(combinations(range(size), 2))
        reds = Counter(bout.red for bout in played.bouts)
        assert all(abs(2 * reds[entrant] - (size - 1)) <= 1 for entrant in range(size)), size


@pytest.mark.parametrize(("format", "lives"), [(SINGLE, 1), (DOUBLE, 2)])
def test_all_but_the_champion_fight_until_their_last_life_and_no_longer(format, lives):
    for size, _, played in every_size(format):
        lost, out_at = Counter(), {}
        for match in played.contested:
            assert max(lost[match.first], lost[match.second]) < lives
            lost[loser_of(match)] += 1
            out_at[loser_of(match)] = match.stage
        champion, *rest = played.order
        assert lost[champion] < lives
        assert {lost[entrant] for entrant in rest} == {lives}, size
        exits = [out_at[entrant] for entrant in rest]
        assert exits == sorted(exits, reverse=True)


@pytest.mark.parametrize("format", [SINGLE, DOUBLE])
def test_the_top_seeds_get_the_byes_and_the_best_of_the_rest_meets_the_worst(format):
    for size, _, played in every_size(format):
        places = 2 ** (size - 1).bit_length()
        opening = [match for match in played.matches if match.stage == 0]
        assert sorted(m.first for m in opening if m.second is None) == list(range(places - size))
        assert {m.first + m.second for m in opening if m.second is not None} == {places - 1}


def test_the_grand_final_is_reset_when_the_unbeaten_entrant_loses_it():
    resets = Counter()
    for _, planned, played in every_size(DOUBLE):
        by_bracket = {bracket: [] for bracket in Bracket}
        for match in played.contested:
            by_bracket[planned.stages[match.stage].bracket].append(match)
        winners_final = by_bracket[Bracket.WINNERS][-1]
        final, *reset = by_bracket[Bracket.GRAND_FINAL]
        second_chance = (by_bracket[Bracket.LOSERS] or [final])[-1]
        assert loser_of(winners_final) in (second_chance.first, second_chance.second)
        assert winners_final.winner in (final.first, final.second)
        assert len(reset) == (final.winner != winners_final.winner)
        last = (reset or [final])[0]
        assert {last.first, last.second} == {final.first, final.second}
        assert played.order[:2] == [last.winner, loser_of(last)]
        resets[len(reset), last.winner == winners_final.winner] += 1
    assert resets.keys() == {(0, True), (1, True), (1, False)}


def test_a_swiss_of_the_usual_length_repeats_no_pairing_and_no_bye():
    for size, planned, played in every_size(SWISS):
        rounds = len(planned.stages)
        assert 2 ** (rounds - 1) < size <= 2**rounds
        pairs = {frozenset((match.first, match.second)) for match in played.matches}
        assert len(pairs) == len(played.matches) == rounds * ((size + 1) // 2)
        assert len(played.bouts) == rounds * (size // 2)
