"""Round-robin groups, and the bracket that follows."""

from collections import defaultdict
from itertools import combinations

import pytest

from tests.engine.tournament.playing import (
    GROUPS,
    assert_replays,
    collect,
    faults_of,
    loser_of,
    tournament,
)
from tests.engine.tournament.test_standings import recount
from titlebout_engine import Seeding

SHAPES = [(size, None, None) for size in range(2, 71)] + [
    (size, groups, advancing)
    for size in (4, 7, 12, 19)
    for groups in range(1, size // 2 + 1)
    for advancing in range(1 + (groups == 1), min(5, size // groups) + 1)
]


def test_each_group_is_a_round_robin_whose_best_go_on():
    for size, groups, advancing in SHAPES:
        planned = tournament(size, GROUPS, groups=groups, advancing=advancing, seeding=Seeding.LOT)
        played, plan, tables = collect(planned.play()), planned.plan, defaultdict(list)
        for standing in sorted(played.result.standings, key=lambda s: s.group_place):
            tables[standing.group].append(standing)
        assert sorted(tables) == list(range(1, plan.groups + 1))
        assert {len(each) - size // plan.groups for each in tables.values()} <= {0, 1}
        early = [bout for bout in played.bouts if not planned.stages[bout.stage].bracket]
        assert sorted(sorted((bout.red, bout.blue)) for bout in early) == sorted(
            sorted((one.entrant, other.entrant))
            for table in tables.values()
            for one, other in combinations(table, 2)
        )
        counts = recount(early)
        for table in tables.values():
            won = [counts[s.entrant] for s in table]
            assert [s.group_place for s in table] == list(range(1, len(table) + 1))
            assert [s.group_points for s in table] == [c["wins"] + c["draws"] / 2 for c in won]
            keys = [
                (s.group_points, c["wins"], c["stoppages"], -s.seeded)
                for s, c in zip(table, won, strict=True)
            ]
            assert keys == sorted(keys, reverse=True)

        through = {s.entrant for table in tables.values() for s in table[: plan.advancing]}
        opening = [m for m in played.matches if m.stage == played.matches[0].stage]
        assert {one for m in opening for one in (m.first, m.second)} - {None} == through
        assert set(played.order[: len(through)]) == through
        rest = [s.group_place for s in played.result.standings[len(through) :]]
        assert rest == sorted(rest)
        final = played.matches[-1]
        assert played.order[:2] == [final.winner, loser_of(final)]
        assert planned.scheduled_bouts == len(early) + len(played.contested)

        if plan.advancing > 1:
            half = {one: 2 * m.position // len(opening) for m in opening for one in m[2:4]}
            for first, second, *_ in tables.values():
                assert len(opening) == 1 or half[first.entrant] != half[second.entrant]


def test_seeds_are_dealt_to_and_fro_and_every_bout_replays():
    planned = tournament(10, GROUPS, groups=3, bouts_per_pairing=2)
    bouts, _, result = collect(planned.play())
    by_seed = sorted(result.standings, key=lambda standing: standing.seeded)
    assert [standing.group for standing in by_seed] == [1, 2, 3, 3, 2, 1, 1, 2, 3, 3]
    assert_replays(planned, bouts)


@pytest.mark.parametrize(
    ("size", "choices", "field"),
    [
        (65, {"groups": 1}, "groups"),
        (7, {"groups": 4}, "groups"),
        (7, {"groups": 2, "advancing": 4}, "advancing"),
        (7, {"groups": 1, "advancing": 1}, "advancing"),
    ],
)
def test_an_impossible_shape_is_refused(size, choices, field):
    assert faults_of(size, GROUPS, **choices) == {field: "OUT_OF_RANGE"}
