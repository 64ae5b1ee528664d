"""Each order of tie-breaks, against a count in plain Python."""

from collections import Counter
from itertools import permutations

import pytest

from tests.engine.tournament.playing import (
    GROUPS,
    PAIRINGS,
    ROUND_ROBIN,
    SWISS,
    every_format,
    play,
    winner_of,
)
from tests.engine.tournament.test_standings import recount
from titlebout_engine import Seeding, TieBreak

OPPONENTS, WINS, STOPPAGES, MUTUAL = TieBreak
ORDERS = [order for length in (1, 2, 4) for order in permutations(TieBreak, length)]


def ranked(by_seed, bouts, tie_breaks):
    """For a field without byes."""
    counts = recount(bouts)
    points = {one: counts[one]["wins"] + counts[one]["draws"] / 2 for one in by_seed}
    keys = {one: [points[one]] for one in by_seed}
    for tie_break in tie_breaks:
        more = Counter()
        for bout in bouts:
            for one, other in permutations((bout.red, bout.blue)):
                if tie_break is OPPONENTS:
                    more[one] += points[other]
                elif tie_break is MUTUAL and keys[one] == keys[other]:
                    more[one] += (winner_of(bout) == one) - (winner_of(bout) == other)
        for one in by_seed:
            named = {WINS: counts[one]["wins"], STOPPAGES: counts[one]["stoppages"]}
            keys[one].append(named.get(tie_break, more[one]))
    return sorted(by_seed, key=keys.get, reverse=True)


def seed_order(standings):
    return [standing.entrant for standing in sorted(standings, key=lambda each: each.seeded)]


@pytest.mark.parametrize("format", [ROUND_ROBIN, SWISS, PAIRINGS], ids=lambda each: each.name)
def test_the_standings_follow_the_tie_breaks_in_order(format):
    deciding = set()
    for seed, order in enumerate(ORDERS * 2):
        played = play(14, format, tie_breaks=order, seed=seed, seeding=Seeding.LOT)
        by_seed = seed_order(played.result.standings)
        used = [each for each in order if format is SWISS or each is not OPPONENTS]
        assert played.order == ranked(by_seed, played.bouts, used), order
        for left_out in used:
            others = [each for each in used if each is not left_out]
            if played.order != ranked(by_seed, played.bouts, others):
                deciding.add(left_out)
    assert deciding == set(TieBreak) - (set() if format is SWISS else {OPPONENTS})


def test_head_to_head_decides_places_in_a_group():
    played = play(60, GROUPS, tie_breaks=[MUTUAL], seeding=Seeding.LOT)
    for group in range(1, 16):
        table = [standing for standing in played.result.standings if standing.group == group]
        by_seed = seed_order(table)
        bouts = [bout for bout in played.bouts if bout.stage < 3 and bout.red in by_seed]
        by_place = [s.entrant for s in sorted(table, key=lambda s: s.group_place)]
        assert by_place == ranked(by_seed, bouts, [MUTUAL])


def test_head_to_head_decides_each_repeat_s_title_by_its_own_bouts():
    played = play(6, ROUND_ROBIN, tie_breaks=[MUTUAL], repeat=60)
    titles = Counter(
        ranked(range(6), [bout for bout in played.bouts if bout.repeat == repeat], [MUTUAL])[0]
        for repeat in range(1, 61)
    )
    assert titles == Counter({s.entrant: s.titles.count for s in played.result.standings})


@every_format
@pytest.mark.parametrize("repeat", [1, 3])
def test_the_default_is_opponents_points_wins_and_stoppages(format, repeat):
    usual = [OPPONENTS, WINS, STOPPAGES]
    assert play(21, format, tie_breaks=usual, repeat=repeat) == play(21, format, repeat=repeat)
