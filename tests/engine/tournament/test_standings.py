"""Seeding, the counts and tie-breaks of the standings, and title odds."""

from collections import Counter, defaultdict
from itertools import cycle, pairwise

import pytest

from tests.engine.bout.ringside import FIGHTERS, USUAL, simulator
from tests.engine.tournament.playing import (
    DOUBLE,
    GROUPS,
    ROUND_ROBIN,
    SHORT,
    SINGLE,
    STALEMATE,
    SWISS,
    collect,
    every_format,
    field,
    play,
    tournament,
    winner_of,
)
from titlebout_engine import Method, Seeding, SpecialAction, Tournament
from titlebout_engine.rosters import house_deck

COUNTS = ("wins", "losses", "draws", "no_contests", "stoppages")
ON_THE_CARDS = {Method.UNANIMOUS_DECISION, Method.SPLIT_DECISION, Method.MAJORITY_DECISION}
# Every card is a foul, and most are butts, so about one bout in a hundred is no contest.
HEAD_BUTTS = simulator(
    "revised",
    tuple(
        card._replace(action=None, special=SpecialAction.FOUL, result=result)
        for card, result in zip(house_deck(), cycle((50, 75, 68, 12)))
    ),
)


def seeds_of(result):
    return [standing.seeded for standing in sorted(result.standings, key=lambda s: s.entrant)]


def recount(bouts):
    counts = defaultdict(Counter)
    for bout in bouts:
        winner = winner_of(bout)
        for entrant in (bout.red, bout.blue):
            if winner is None:
                counts[entrant]["no_contests" if bout.method == Method.NO_CONTEST else "draws"] += 1
            else:
                counts[entrant]["wins" if entrant == winner else "losses"] += 1
        if winner is not None:
            counts[winner]["stoppages"] += bout.method not in ON_THE_CARDS
    return counts


@every_format
@pytest.mark.parametrize(("each", "repeat"), [(120, 1), (3, 40)])
def test_the_standings_add_up_to_the_listed_bouts(format, each, repeat):
    choices = {"bouts_per_pairing": each, "repeat": repeat, "seeding": Seeding.LOT}
    bouts, _, result = play(11, format, USUAL, simulator=HEAD_BUTTS, **choices)
    counts = recount(bouts)
    assert sum(counts.values(), Counter()).keys() == set(COUNTS)
    for place, standing in enumerate(result.standings, 1):
        mine = counts[standing.entrant]
        assert {n: getattr(standing, n) for n in COUNTS} == {n: mine[n] for n in COUNTS}
        assert standing.points == mine["wins"] + mine["draws"] / 2 + each * standing.byes
        assert standing.place == place
    assert +Counter(result.methods) == Counter(bout.method for bout in bouts)
    assert result.bouts == len(bouts) == len({bout.number for bout in bouts})


def test_a_swiss_counts_a_bye_as_an_opponent_with_the_entrant_s_own_score():
    played = play(15, SWISS, bouts_per_pairing=2)
    points = {standing.entrant: standing.points for standing in played.result.standings}
    for standing in played.result.standings:
        pairs = [{match.first, match.second} for match in played.matches]
        met = [(pair - {standing.entrant}).pop() for pair in pairs if standing.entrant in pair]
        assert standing.byes == met.count(None)
        assert standing.opponents_points == sum(points.get(other, standing.points) for other in met)


@pytest.mark.parametrize(
    ("format", "in_use"), [(ROUND_ROBIN, {0, 2, 3, 4}), (SWISS, {0, 1, 2, 3, 4})]
)
def test_ties_are_broken_by_opponents_points_wins_stoppages_and_seed(format, in_use):
    deciding = set()
    for seed in range(25):
        standings = tournament(24, format, seeding=Seeding.LOT, seed=seed).run().standings
        keys = [(s.points, s.opponents_points, s.wins, s.stoppages, -s.seeded) for s in standings]
        for above, below in pairwise(keys):
            assert above > below
            deciding.add(next(n for n in range(5) if above[n] != below[n]))
    assert deciding == in_use


@every_format
def test_entrants_with_one_name_stay_apart(format):
    namesakes = [fighter._replace(name="Kid", nickname="") for fighter in field(20)]
    alike = Tournament(namesakes, format, SHORT, seed=1).run().standings
    named = Tournament(field(20), format, SHORT, seed=1).run().standings
    assert len(alike) == 20
    assert alike == tuple(standing._replace(name="Kid", nickname="") for standing in named)


@pytest.mark.parametrize(
    ("seeding", "seeds"), [(Seeding.RATING, [4, 1, 2, 5, 3]), (Seeding.FILE_ORDER, [1, 2, 3, 4, 5])]
)
def test_seeding_by_rating_keeps_equals_in_file_order(seeding, seeds):
    entrants = [FIGHTERS[0]._replace(overall=overall) for overall in (3, 9, 7, None, 7)]
    result = Tournament(entrants, SINGLE, SHORT, seeding=seeding, simulator=STALEMATE).run()
    assert seeds_of(result) == seeds
    assert [standing.seeded for standing in result.standings[:2]] == [1, 2]


def test_a_lot_follows_the_seed():
    def lot(seed):
        return tuple(seeds_of(tournament(12, SINGLE, seeding=Seeding.LOT, seed=seed).run()))

    assert sorted(lot(1)) == list(range(1, 13))
    assert len({lot(seed) for seed in (1, 1, 2, 3)}) == 3


def test_each_repeat_has_a_fair_lot_of_its_own():
    # Where every bout is drawn, the title goes to whoever drew the first seed.
    result = tournament(5, SINGLE, seeding=Seeding.LOT, repeat=2000, simulator=STALEMATE).run()
    assert [s.titles.fraction for s in result.standings] == pytest.approx([1 / 5] * 5, abs=0.035)
    assert seeds_of(result) == [0] * 5


@every_format
def test_title_odds_add_up_to_one_and_their_intervals_hold_the_share(format):
    planned = tournament(11, format, repeat=100)
    standings = planned.run().standings
    titles = [standing.titles.count for standing in standings]
    assert (sum(titles), titles) == (100, sorted(titles, reverse=True))
    assert sum(standing.titles.fraction for standing in standings) == pytest.approx(1)
    for standing in standings:
        assert len(standing.reached) == len(planned.milestones)
        for count, share, low, high in (standing.titles, *standing.reached):
            assert 0 <= low <= share == count / 100 <= high <= 1
            assert low < high
    reaching = [
        sum(each.count for each in column)
        for column in zip(*(s.reached for s in standings), strict=True)
    ]
    places = {SINGLE: [11, 8, 4, 2], ROUND_ROBIN: [2, 4, 8], SWISS: [2, 4, 8], GROUPS: [6, 4, 2]}
    if format is not DOUBLE:
        assert reaching == [100 * count for count in places[format]]


@pytest.mark.parametrize("format", [SINGLE, DOUBLE])
def test_the_odds_of_a_bracket_are_those_of_its_listed_bouts(format):
    planned = tournament(8, format, repeat=200, seeding=Seeding.LOT)
    played, reached, last = collect(planned.play()), Counter(), {}
    for (repeat, stage, pair), bouts in played.by_pairing().items():
        reached.update((stage, entrant) for entrant in pair)
        last[repeat] = bouts
    titles = Counter()
    for bouts in last.values():
        # A match that stays level goes to the higher seed, who opens in red.
        wins = Counter(map(winner_of, bouts))
        titles[bouts[0].blue if wins[bouts[0].blue] > wins[bouts[0].red] else bouts[0].red] += 1
    for standing in played.result.standings:
        assert standing.titles.count == titles[standing.entrant]
        due = [reached[stage, standing.entrant] for stage in range(len(planned.milestones))]
        assert [share.count for share in standing.reached] == due
