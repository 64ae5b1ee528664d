"""Bouts without a winner stall nothing."""

from collections import Counter

import pytest

from tests.engine.tournament.playing import (
    DOUBLE,
    GROUPS,
    SINGLE,
    STALEMATE,
    every_format,
    play,
    winner_of,
)
from titlebout_engine import Method

REMATCHES = 3
brackets = pytest.mark.parametrize("format", [SINGLE, DOUBLE])


@every_format
@pytest.mark.parametrize("size", [2, 8, 11])
def test_fighters_who_can_only_draw_still_finish(format, size):
    played = play(size, format, simulator=STALEMATE)
    assert {bout.method for bout in played.bouts} == {Method.DRAW}
    assert sum(standing.draws for standing in played.result.standings) == 2 * len(played.bouts)
    if not any(standing.byes for standing in played.result.standings):
        assert played.order[:2] == [0, 1]


@brackets
@pytest.mark.parametrize("each", [1, 2])
def test_the_higher_seed_advances_after_three_drawn_rematches(format, each):
    matches = play(11, format, bouts_per_pairing=each, simulator=STALEMATE).contested
    assert len(matches) == {SINGLE: 10, DOUBLE: 20}[format]
    for match in matches:
        assert (match.bouts, match.decided_by_seeding) == (each + REMATCHES, True)
        assert match.winner == min(match.first, match.second)


@brackets
def test_rematches_stop_as_soon_as_someone_leads(format):
    lengths = set()
    for bouts in play(70, format, bouts_per_pairing=2, repeat=3).by_pairing().values():
        lengths.add(len(bouts))
        for fought in range(2, len(bouts) + 1):
            wins = Counter(map(winner_of, bouts[:fought]))
            is_level = wins[bouts[0].red] == wins[bouts[0].blue]
            assert is_level == (fought < len(bouts)) or fought == 2 + REMATCHES
    assert {2, 3, 4} <= lengths <= set(range(2, 3 + REMATCHES))


@every_format
@pytest.mark.parametrize("each", [1, 4, 5])
def test_corners_alternate_even_through_rematches(format, each):
    for bouts in play(9, format, bouts_per_pairing=each, simulator=STALEMATE).by_pairing().values():
        # The larger group of nine entrants takes five stages.
        in_bracket = format in (SINGLE, DOUBLE) or (format is GROUPS and bouts[0].stage >= 5)
        assert len(bouts) == each + REMATCHES * in_bracket
        assert [bout.red for bout in bouts[1:]] == [bout.blue for bout in bouts[:-1]]
