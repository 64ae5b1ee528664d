"""One tactic holds for everyone in a tournament."""

import pytest

from tests.engine.tournament.playing import SHORT, SINGLE, every_format, play, tournament
from titlebout_engine import EventDetail, EventKind, Refusal, Side, Tactic

COMPUTERS = SHORT._replace(red_tactic=Tactic.COMPUTER, blue_tactic=Tactic.COMPUTER)


@every_format
def test_each_bout_is_fought_with_the_tactic_and_replays_with_it(format):
    bouts = play(6, format, COMPUTERS).bouts
    assert bouts != play(6, format).bouts
    cup = tournament(6, format, COMPUTERS)
    for listed in bouts[:5]:
        _, bout = cup.replay(listed.number, event_detail=EventDetail.ACTION)
        assert (bout.winner, bout.method, bout.round) == (
            listed.winner,
            listed.method,
            listed.round,
        )
        planned = {e.fighter for e in bout.events if e.kind is EventKind.COMPUTER_PLAN}
        assert planned == set(Side)
        assert EventKind.CONTROL not in {event.kind for event in bout.events}


def test_a_tactic_for_one_corner_is_refused():
    with pytest.raises(Refusal) as refused:
        play(4, SINGLE, SHORT._replace(red_tactic=Tactic.INSIDE))
    assert [fault.field for fault in refused.value.faults] == ["options.blue_tactic"]
