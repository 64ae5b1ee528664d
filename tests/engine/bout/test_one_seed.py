"""One seed gives one result, however the bout is asked for."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings

from tests.engine.bout import interpreted
from tests.engine.bout.ringside import EVERY_OPTION, PAIRS, USUAL, play, simulator, varied_bouts
from tests.engine.bout.strategies import DECK, PAIRING
from tests.engine.checks.asking import every_edition
from tests.server.strategies import SEEDS
from titlebout_engine import EventKind, Method, RoundOrders, Side, Style, Winner
from titlebout_engine.ring.generator import output


def cards_of(events):
    return [card for event in events for card in event.cards]


def in_rounds(events, first, last):
    return [event for event in events if first <= event.round <= last]


def as_told(bout):
    """What a real table and a seed have in common."""
    return play(bout)._replace(cards_used=None)


@pytest.mark.slow
@every_edition
@settings(max_examples=25)
@given(PAIRING, DECK, SEEDS)
def test_any_bout_is_the_same_without_events_and_at_a_table(edition, pairing, deck, seed):
    ring = simulator(edition, deck)
    whole = ring.bout(*pairing, seed=seed, events=True)
    assert ring.bout(*pairing, seed=seed) == whole._replace(events=())
    table = ring.bout(*pairing, cards=cards_of(whole.events), events=True)
    assert as_told(table) == as_told(whole)


@every_edition
def test_events_change_nothing_and_their_cards_replay_the_bout(edition):
    for seed, (ring, arguments) in enumerate(varied_bouts(edition, 12)):
        whole = ring.bout(*arguments, seed=seed, events=True)
        assert ring.bout(*arguments, seed=seed) == whole._replace(events=())
        cards = cards_of(whole.events)
        table = ring.bout(*arguments, cards=cards, events=True)
        assert as_told(table) == as_told(whole)
        assert (table.cards_used, table.next_card, table.setup.seed) == (len(cards), None, None)


@every_edition
def test_a_real_table_waits_for_each_card_and_never_takes_an_event_back(edition):
    ring, arguments = simulator(edition), (*PAIRS[0], EVERY_OPTION._replace(rounds=2))
    whole = ring.bout(*arguments, seed=3, events=True)
    cards = cards_of(whole.events)
    for turned in range(len(cards)):
        part = ring.bout(*arguments, cards=cards[:turned], events=True)
        assert (part.finished, part.cards_used) == (False, turned)
        assert part.next_card.sentence
        assert part.events == whole.events[: len(part.events)]


@pytest.mark.slow
def test_interpreted_bouts_equal_compiled_ones():
    ended = subprocess.run(
        [sys.executable, "-W", "error", "-m", interpreted.__name__],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
    )
    assert (ended.stderr.decode(), ended.returncode) == ("", 0)
    assert pickle.loads(ended.stdout) == interpreted.results()


@every_edition
@pytest.mark.parametrize("bouts", [1, 7, 10_001])
def test_threads_change_nothing(edition, bouts):
    first, *others = (
        simulator(edition).matchup(*PAIRS[5], bouts, EVERY_OPTION, seed=9, threads=threads)
        for threads in (1, 2, 7, None)
    )
    assert others == [first] * 3


@every_edition
def test_round_by_round_tells_the_same_bout(edition):
    for seed, (ring, arguments) in enumerate(varied_bouts(edition, 6)):
        whole = ring.bout(*arguments, seed=seed, events=True)
        assert ring.bout(*arguments, seed=seed, through_round=0).round == 0
        for number in range(1, whole.round + 1):
            part = ring.bout(*arguments, seed=seed, through_round=number, events_from_round=number)
            assert (part.round, part.finished) == (number, number == whole.round)
            assert part.rounds == whole.rounds[:number]
            for so_far, card in zip(part.scorecards, whole.scorecards, strict=True):
                assert so_far.rounds == card.rounds[:number]
            assert in_rounds(part.events, 1, 15) == in_rounds(whole.events, number, number)
        assert part._replace(events=()) == whole._replace(events=())


@every_edition
def test_round_seeds_play_as_far_as_they_go(edition):
    ring = simulator(edition)
    arguments = (*PAIRS[9], EVERY_OPTION._replace(draw_referee=False, draw_doctor=False))
    orders = [RoundOrders(round=number, seed=output(4, number)) for number in range(1, 13)]
    for given_seeds in range(1, len(orders) + 1):
        by_rounds = ring.bout(*arguments, orders=orders[:given_seeds], events=True)
        by_bout = ring.bout(*arguments, seed=4, through_round=given_seeds, events=True)
        assert play(by_rounds) == play(by_bout)
    assert by_rounds.finished
    assert ring.bout(*arguments, orders=[orders[0], orders[2]]).round == 1


@every_edition
@pytest.mark.parametrize(
    "order", [{"seed": 0}, {"red_style": Style.BOXER}, {"retires": Side.BLUE}], ids=str
)
def test_later_orders_never_change_earlier_rounds(edition, order):
    red, blue = PAIRS[20]
    arguments = (red._replace(style=Style.EITHER), blue, EVERY_OPTION._replace(rounds=3))
    orders = [RoundOrders(round=number, seed=number) for number in (1, 2, 3)]
    before, after = (
        simulator(edition).bout(*arguments, orders=[*orders[:2], last], events=True)
        for last in (orders[2], orders[2]._replace(**order))
    )
    earlier = [e for e in in_rounds(after.events, 0, 2) if e.kind != EventKind.RESULT]
    assert earlier == in_rounds(before.events, 0, 2)
    assert after.events != before.events


@every_edition
def test_a_resolved_setup_repeats_its_bout(edition):
    for seed, (ring, arguments) in enumerate(varied_bouts(edition, 20)):
        bout = ring.bout(*arguments, seed=seed, index=seed % 3 or None)
        setup = bout.setup
        assert setup.fingerprint == ring.fingerprint
        assert ring.bout(setup.red, setup.blue, setup.options, seed=setup.seed) == bout


def test_a_bout_without_a_seed_reports_the_one_that_was_picked():
    ring = simulator("revised")
    first, second = ring.bout(*PAIRS[0]), ring.bout(*PAIRS[0])
    assert first.setup.seed != second.setup.seed < 2**53
    assert ring.bout(*PAIRS[0], first.setup.options, seed=first.setup.seed) == first


@every_edition
def test_a_matchup_is_the_sum_of_its_replayed_bouts(edition):
    for ring, (red, blue, options) in varied_bouts(edition, 2):
        matchup = ring.matchup(red, blue, 300, options, seed=2**64 - 1)
        bouts = [ring.bout(red, blue, options, seed=2**64 - 1, index=i) for i in range(300)]
        assert bouts[7] == ring.bout(red, blue, options, seed=output(2**64 - 1, 7))

        endings = Counter((bout.method, bout.winner) for bout in bouts)
        for each in matchup.methods:
            assert each.red_wins.count == endings[each.method, Winner.RED]
            assert each.blue_wins.count == endings[each.method, Winner.BLUE]
        methods = Counter(bout.method for bout in bouts)
        assert {each.method: each.all.count for each in matchup.methods} == methods
        assert matchup.draws.count == methods[Method.DRAW] + methods[Method.TECHNICAL_DRAW]
        judged = {Method.DRAW, *(m for m in Method if m.name.endswith("_DECISION"))}
        judged.remove(Method.TECHNICAL_DECISION)
        stopped = Counter(bout.round for bout in bouts if bout.method not in judged)
        assert Counter({each.round: each.all.count for each in matchup.rounds}) == stopped
        knockdowns = sum(bout.red.times_down + bout.blue.times_down for bout in bouts)
        assert matchup.mean_knockdowns == pytest.approx(knockdowns / 300)
        assert matchup.mean_rounds == pytest.approx(sum(bout.round for bout in bouts) / 300)


def test_the_ends_of_an_interval_are_1_96_standard_errors_from_the_share():
    """That is how Wilson's interval is defined."""
    matchup = simulator("revised").matchup(*PAIRS[0], 50, USUAL, seed=1)
    for share in (matchup.red_wins, matchup.draws, matchup.no_contests):
        assert 0 <= share.low <= share.fraction == share.count / 50 < share.high <= 1
        for end in (share.low, share.high):
            expected = 1.96**2 * end * (1 - end) / 50
            assert (end - share.fraction) ** 2 == pytest.approx(expected, rel=1e-3)
