"""The caller's own pairings, and longer late stages."""

import sys

import numpy as np
import pytest

from tests.engine.bout.ringside import COMPUTERS, ROUGH_DECK, simulator
from tests.engine.tournament.playing import (
    DOUBLE,
    PAIRINGS,
    SHORT,
    SINGLE,
    assert_replays,
    collect,
    every_format,
    faults_of,
    fight_card,
    play,
    tournament,
)
from titlebout_engine import (
    Pairings,
    RefereeQuality,
    RefereeStoppage,
    RefereeType,
    Seeding,
    TieBreak,
)
from titlebout_engine.tournament.fight_card import FightCard


@pytest.mark.parametrize("seeding", Seeding)
@pytest.mark.parametrize(("each", "repeat"), [(1, 1), (3, 2)])
def test_the_card_is_fought_in_order_whatever_the_seeding(seeding, each, repeat):
    planned = tournament(7, PAIRINGS, seeding=seeding, bouts_per_pairing=each, repeat=repeat)
    bouts, matches, result = collect(planned.play())
    assert [(b.repeat, b.red, b.blue, b.scheduled_rounds) for b in bouts] == [
        (run + 1, *((blue, red) if nth % 2 else (red, blue)), rounds)
        for run in range(repeat)
        for red, blue, rounds in zip(*fight_card(7)[:3], strict=True)
        for nth in range(each)
    ]
    assert (planned.scheduled_bouts, result.bouts, matches) == (len(bouts), len(bouts), [])
    for s in result.standings:
        fought = sum(s.entrant in (bout.red, bout.blue) for bout in bouts)
        assert s.wins + s.losses + s.draws + s.no_contests == fought
    assert_replays(planned, bouts[::7])


@pytest.mark.parametrize("edition", ["classic", "revised", "realistic"])
@pytest.mark.parametrize("rounds", [1, 15])
def test_a_pairing_s_rounds_give_what_the_same_option_gives(edition, rounds):
    ring, card = simulator(edition, ROUGH_DECK), fight_card(9, 200)._replace(rounds=())
    own = card._replace(rounds=[rounds] * 200)
    by_card = play(9, PAIRINGS, COMPUTERS._replace(rounds=6), simulator=ring, pairings=own)
    by_option = play(9, PAIRINGS, COMPUTERS._replace(rounds=rounds), simulator=ring, pairings=card)
    assert [bout._replace(scheduled_rounds=0) for bout in by_card.bouts] == by_option.bouts
    assert max(bout.round for bout in by_card.bouts) == rounds


@pytest.mark.parametrize("seed", [1, 2])
def test_a_pairing_s_year_and_referee_give_what_the_same_options_give(seed):
    ring = simulator("realistic", ROUGH_DECK)
    options = COMPUTERS._replace(year=1950, referee_errors=True, draw_referee=seed == 2)
    late = {"referee_quality": RefereeQuality.AVERAGE, "referee_stoppage": RefereeStoppage.LATE}
    kinds = [{}, {"year": 1890}, {"year": 2020, "referee": RefereeType.STRICT}, late]
    own = [kinds[n * n % 7 % 4 if n % 5 else 3] for n in range(200)]
    columns = ([each.get(name, 0) for each in own] for name in ("year", "referee", *late))
    plain = fight_card(9, 200)
    same = {"simulator": ring, "seed": seed, "bouts_per_pairing": 2, "repeat": 2}
    planned = tournament(9, PAIRINGS, options, pairings=Pairings(*plain[:3], *columns), **same)
    bouts = collect(planned.play()).bouts
    usual = play(9, PAIRINGS, options, pairings=plain, **same).bouts
    for kind in kinds:
        changed = options._replace(**kind, draw_referee=seed == 2 and "referee" not in kind)
        alike = tournament(9, PAIRINGS, changed, pairings=plain, **same)
        expected = collect(alike.play()).bouts
        places = [at for at in range(800) if own[at // 2 % 200] is kind]
        assert [bouts[at] for at in places] == [expected[at] for at in places]
        assert any(bouts[at] != usual[at] for at in places) == bool(kind)
        assert planned.replay(places[-1] + 1)[1] == alike.replay(places[-1] + 1)[1]


@pytest.mark.parametrize(
    ("pairings", "faults"),
    [
        (Pairings([0], [1], years=[1980, 0]), {"pairings.years": "WRONG_LENGTH"}),
        (
            Pairings([0, 0], [1, 1], years=[0, 80], referees=[5, 0], referee_stoppages=[0, -1]),
            {
                "pairings.years[1]": "OUT_OF_RANGE",
                "pairings.referees[0]": "OUT_OF_RANGE",
                "pairings.referee_stoppages[1]": "OUT_OF_RANGE",
            },
        ),
        (None, {"pairings": "MISSING_FIELD"}),
        ([(0, 1)], {"pairings": "UNKNOWN_VALUE"}),
        (Pairings([], []), {"pairings.red": "MISSING_FIELD"}),
        (Pairings([0], [1], [3, 3]), {"pairings.rounds": "WRONG_LENGTH"}),
        *(
            (Pairings([0], blue), {"pairings.blue": "UNKNOWN_VALUE"})
            for blue in (None, 1, "1", [1.0], [True], [2**70], [[1], 2])
        ),
        (
            Pairings([0, -1, 2, 0], [1, 0, 2, 4], [16, 0, 1, 15]),
            {
                "pairings.rounds[0]": "OUT_OF_RANGE",
                "pairings.red[1]": "OUT_OF_RANGE",
                "pairings.blue[2]": "CONFLICTING_FIELDS",
                "pairings.blue[3]": "OUT_OF_RANGE",
            },
        ),
    ],
)
def test_faults_are_named_by_index(pairings, faults):
    assert faults_of(4, PAIRINGS, pairings=pairings) == faults


def test_a_million_pairings_take_no_more_python_than_ten():
    def lines_run(count):
        card, lines = Pairings(np.zeros(count, int), np.ones(count, int)), []

        def note(frame, event, argument):
            lines.append(event)
            return note

        before = sys.gettrace()
        sys.settrace(note)
        try:
            assert tournament(2, PAIRINGS, pairings=card).scheduled_bouts == count
        finally:
            sys.settrace(before)
        return len(lines)

    tournament(2, PAIRINGS)
    assert lines_run(10**6) < 2 * lines_run(10)


@pytest.mark.parametrize("seeding", Seeding)
@pytest.mark.parametrize("tie_breaks", [(), [TieBreak.HEAD_TO_HEAD]])
def test_leaving_out_entrants_without_a_bout_changes_nothing(seeding, tie_breaks, monkeypatch):
    card = Pairings([0, 7, 7], [499, 0, 250])
    given = {"pairings": card, "repeat": 600, "seeding": seeding, "tie_breaks": tie_breaks}
    played = play(500, PAIRINGS, **given)
    monkeypatch.setattr(FightCard, "contenders", lambda _, keys: np.indices(keys.shape)[1])
    monkeypatch.setattr(FightCard, "repeats_in_one_wave", lambda *_: 0)
    assert play(500, PAIRINGS, **given) == played


@pytest.mark.parametrize("seeding", Seeding)
def test_the_records_that_a_repeated_card_keeps_follow_its_bouts(seeding, monkeypatch):
    shapes, finish = [], FightCard.finish

    def noting(card, block):
        shapes.append(block.record.wins.shape)
        return finish(card, block)

    monkeypatch.setattr(FightCard, "finish", noting)
    card = Pairings([0, 2], [1, 3])
    tournament(1_000, PAIRINGS, pairings=card, repeat=1_000, seeding=seeding).run()
    # The four who fight, and eight who could still be in the top eight.
    assert shapes == [(1_000, 4 + 8)]


@every_format
def test_the_last_stages_have_the_final_rounds(format):
    planned = tournament(8, format, final_rounds=[7, 15], repeat=30)
    bouts, last = collect(planned.play()).bouts, len(planned.stages) - 1
    due = {last - 2: 7, last - 1: 15, last: 15} if format is DOUBLE else {last - 1: 7, last: 15}
    for stage in range(last + 1):
        fought = [bout for bout in bouts if bout.stage == stage]
        assert {bout.scheduled_rounds for bout in fought} == {due.get(stage, 0)}
        assert max(bout.round for bout in fought) == due.get(stage, SHORT.rounds)
        assert_replays(planned, fought[:1])


@pytest.mark.parametrize(("format", "stages"), [(SINGLE, 2), (DOUBLE, 5)])
def test_there_are_no_more_final_rounds_than_stages(format, stages):
    assert {b.scheduled_rounds for b in play(4, format, final_rounds=[3] * stages).bouts} == {3}
    assert faults_of(4, format, final_rounds=[3] * (stages + 1)) == {"final_rounds": "WRONG_LENGTH"}
