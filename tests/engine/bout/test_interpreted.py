"""A single bout is interpreted until the kernel is loaded, and comes out the same."""

import threading
from contextlib import contextmanager
from unittest import mock

import pytest
from hypothesis import given, settings

from tests.engine.bout.ringside import COMPUTERS, EXTREME_SEEDS, PAIRS, simulator, varied_bouts
from tests.engine.bout.strategies import DECK, PAIRING
from tests.engine.checks.asking import every_edition
from tests.server.strategies import SEEDS
from titlebout_engine import RoundOrders, Tactic
from titlebout_engine.bout.kernel import entry
from titlebout_engine.bout.loader import KERNEL

pytestmark = pytest.mark.filterwarnings("error")


@contextmanager
def interpreting():
    with mock.patch.object(KERNEL, "without_waiting", return_value=entry.play) as chosen:
        yield
    assert chosen.called


def assert_same_both_ways(ring, *arguments, **request):
    with interpreting():
        interpreted = ring.bout(*arguments, **request)
    assert interpreted == ring.bout(*arguments, **request)
    return interpreted


@pytest.mark.slow
@every_edition
@pytest.mark.parametrize("seed", EXTREME_SEEDS)
def test_with_events_without_them_and_at_a_table(edition, seed):
    for ring, arguments in varied_bouts(edition, 2):
        assert_same_both_ways(ring, *arguments, seed=seed)
        bout = assert_same_both_ways(ring, *arguments, seed=seed, events=True)
        cards = [card for event in bout.events for card in event.cards]
        assert assert_same_both_ways(ring, *arguments, cards=cards[:-1], events=True).next_card


@every_edition
def test_with_every_tactic(edition):
    ring, arguments = simulator(edition), (*PAIRS[3], COMPUTERS._replace(rounds=6))
    orders = [RoundOrders(number, red_tactic=tactic) for number, tactic in enumerate(Tactic, 1)]
    bout = assert_same_both_ways(ring, *arguments, seed=1, orders=orders, events=True)
    cards = [card for event in bout.events for card in event.cards]
    assert assert_same_both_ways(ring, *arguments, cards=cards, orders=orders).finished


@every_edition
@settings(max_examples=20)
@given(PAIRING, DECK, SEEDS)
def test_with_any_fighters_options_and_deck(edition, pairing, deck, seed):
    assert_same_both_ways(simulator(edition, deck), *pairing, seed=seed, events=bool(seed % 2))


def test_beside_a_thread_that_runs_compiled_code():
    ring, done, odds = simulator("revised"), threading.Event(), []

    def keep_fighting():
        while not (done.is_set() and odds):
            odds.append(ring.matchup(*PAIRS[1], 2_000, seed=1, threads=1))

    thread = threading.Thread(target=keep_fighting)
    thread.start()
    try:
        assert_same_both_ways(ring, *PAIRS[0], seed=1, events=True)
    finally:
        done.set()
        thread.join()
    assert odds == [ring.matchup(*PAIRS[1], 2_000, seed=1)] * len(odds)
