"""The options' tactic holds for everyone in a tournament, and a card's for its fighter."""

import pytest

from tests.engine.bout.ringside import USUAL
from tests.engine.tournament.playing import (
    ROUND_ROBIN,
    SHORT,
    SINGLE,
    assert_replays,
    collect,
    every_format,
    field,
    play,
    tournament,
)
from titlebout_engine import (
    CornerQuality,
    EventDetail,
    EventKind,
    Refusal,
    Side,
    Style,
    Tactic,
    Tournament,
)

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


def test_no_tactic_for_one_corner_is_refused_only_if_it_would_silence_an_entrant_s_own():
    options, entrants = SHORT._replace(red_tactic=Tactic.NONE), field(4)
    assert play(4, SINGLE, options) == play(4, SINGLE)
    entrants[2] = entrants[2]._replace(tactic=Tactic.INSIDE)
    with pytest.raises(Refusal, match="blue_tactic"):
        Tournament(entrants, SINGLE, options)


def test_an_entrant_s_own_choices_follow_him_to_either_corner():
    first, second = field(2)
    own = first._replace(style=Style.EITHER)
    choices = {"corner": CornerQuality.POOR, "trainer": CornerQuality.POOR, "tactic": Tactic.INSIDE}
    entrants = [own._replace(usual_style=Style.BOXER, **choices), second]
    planned = Tournament(entrants, ROUND_ROBIN, USUAL, bouts_per_pairing=30, seed=1)
    bouts = collect(planned.play()).bouts
    for listed in bouts:
        side, pair = ("blue", (second, own)) if listed.red else ("red", (own, second))
        given = {f"{side}_{n}": each for n, each in (choices | {"style": Style.BOXER}).items()}
        bout = planned.simulator.bout(*pair, USUAL._replace(**given), seed=listed.seed)
        assert [[card.red, card.blue] for card in bout.scorecards] == listed.scorecards
    assert_replays(planned, bouts[:4])
