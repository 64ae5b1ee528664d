"""Round-robin groups, and the bracket that follows."""

from collections import Counter, defaultdict
from itertools import combinations, product

import pytest

from tests.engine.tournament.playing import (
    GROUPS,
    HOUSE,
    assert_replays,
    collect,
    faults_of,
    loser_of,
    tournament,
)
from tests.engine.tournament.test_standings import recount
from titlebout_engine import Seeding
from titlebout_engine.tournament.brackets import seed_order
from titlebout_engine.tournament.groups import draw_by_halves, halves_suffice, spread_draw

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


def meet_late(rivals, lines):
    """Given one group's lines in the bracket, best first: no part holds more than it must."""
    for parts in (2**level for level in range(lines.bit_length())):
        where = [line * parts // lines for line in rivals]
        is_even = max(Counter(where).values()) == -(-len(rivals) // parts)
        if not is_even or len(set(where[:parts])) < len(where[:parts]):
            return False
    return True


def test_the_draw_keeps_rivals_apart_at_every_size_and_changes_only_where_it_must():
    for groups, advancing in product([*range(1, 21), 32, 48], [*range(1, 13), 17, 64]):
        lines = seed_order(groups * advancing)
        line_of = {seed: line for line, seed in enumerate(lines)}
        spread, halves = spread_draw(groups, advancing), draw_by_halves(groups, advancing)
        assert [seed for place in spread.tolist() for seed in sorted(place)] == list(
            range(spread.size)
        )
        assert spread[0].tolist() == list(range(groups))
        late = [
            all(
                meet_late([line_of[seed] for seed in group], len(lines))
                for group in draw.T.tolist()
            )
            for draw in (spread, halves)
        ]
        assert late == [True, halves_suffice(groups, advancing)], (groups, advancing)


@pytest.mark.parametrize(
    ("groups", "advancing", "changed"), [(3, 3, True), (4, 4, True), (2, 4, False), (4, 2, False)]
)
def test_only_a_changed_bracket_has_its_own_fingerprint(groups, advancing, changed):
    def rivals_meet_late(fingerprint):
        shape = {"groups": groups, "advancing": advancing, "expected_fingerprint": fingerprint}
        planned = tournament(16, GROUPS, **shape)
        _, matches, result = collect(planned.play())
        opening = [m for m in matches if m.stage == matches[0].stage]
        line_of = {one: 2 * m.position + n for m in opening for n, one in enumerate(m[2:4])}
        rivals = defaultdict(list)
        for each in sorted(result.standings, key=lambda s: s.group_place)[: groups * advancing]:
            rivals[each.group].append(line_of[each.entrant])
        return planned.fingerprint, all(meet_late(r, 2 * len(opening)) for r in rivals.values())

    fingerprint, is_late = rivals_meet_late("")
    assert (fingerprint != HOUSE.fingerprint, is_late) == (changed, True)
    assert rivals_meet_late(fingerprint) == (fingerprint, True)
    assert rivals_meet_late(HOUSE.fingerprint) == (HOUSE.fingerprint, not changed)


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
