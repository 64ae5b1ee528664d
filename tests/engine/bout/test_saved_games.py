"""A bout's setup is a saved game: for playing on, for the odds from there, and for advice."""

import gc
import random
from math import sqrt

import pytest

from tests.engine.bout.ringside import COMPUTERS, FIGHTERS, USUAL, cast, pair, play, simulator
from tests.engine.checks.asking import every_edition
from titlebout_engine import Method, RoundOrders, Side, Simulator, Style, Tactic, Winner
from titlebout_engine.bout.arena import PackAndDeck

RING = simulator("revised")
EITHER = FIGHTERS[0]._replace(style=Style.EITHER)
AGAINST_COMPUTER = USUAL._replace(blue_tactic=Tactic.COMPUTER)
BOUTS = 400


def games(count, round_seeds=False, edition="revised"):
    """The fighters and options of short bouts, with orders for every round. Some retire."""
    for number in range(count):
        dice, (red, blue) = random.Random(number), cast(edition, number)
        orders = [
            RoundOrders(
                round,
                red_style=dice.choice([None, Style.BOXER, Style.SLUGGER]),
                retires=dice.choice(list(Side)) if round == 4 and number % 3 == 0 else None,
                seed=dice.getrandbits(64) if round_seeds else None,
                red_tactic=dice.choice([None, *Tactic]),
            )
            for round in range(1, 6)
        ]
        options = (COMPUTERS if number % 2 else USUAL)._replace(rounds=5)
        yield dice, (red._replace(style=Style.EITHER), blue, options), orders


def cards_of(bout):
    return [card for event in bout.events for card in event.cards]


@every_edition
@pytest.mark.parametrize("round_seeds", [False, True])
def test_playing_on_in_any_steps_gives_the_whole_bout(edition, round_seeds):
    ring, methods = simulator(edition), set()
    for dice, arguments, orders in games(6, round_seeds, edition):
        seed = None if round_seeds else dice.getrandbits(64)
        whole = ring.bout(*arguments, seed=seed, orders=orders, events=True)
        assert ring.resume(whole.setup, events=True) == whole
        bout = ring.bout(*arguments, seed=seed, orders=orders[:1], through_round=1, events=True)
        told = bout.events
        while not bout.finished:
            assert ring.resume(bout.setup) == bout._replace(events=())
            more = orders[bout.round : bout.round + dice.randint(1, 2)]
            bout = ring.resume(bout.setup, orders=more, events_from_round=bout.round + 1)
            told += bout.events
        assert play(ring.resume(bout.setup, events=True)) == play(whole)
        # A retirement is told in the round before it.
        assert told == whole.events[: len(told)]
        assert len(whole.events) - len(told) <= (whole.method is Method.RETIREMENT)
        methods.add(whole.method)
    assert Method.RETIREMENT in methods


@every_edition
def test_playing_on_at_a_table_with_any_handfuls_of_cards_gives_the_whole_bout(edition):
    ring = simulator(edition)
    for dice, arguments, orders in games(4, edition=edition):
        cards = cards_of(ring.bout(*arguments, seed=1, orders=orders, events=True))
        whole = ring.bout(*arguments, cards=cards, orders=orders)
        bout = ring.bout(*arguments, cards=[], orders=orders)
        while not bout.finished:
            assert ring.resume(bout.setup) == bout
            bout = ring.resume(bout.setup, cards=cards[bout.cards_used :][: dice.randint(1, 90)])
        assert bout == whole == ring.resume(whole.setup)


def test_a_picked_seed_and_a_matchup_s_bout_are_saved():
    for asked in ({}, {"seed": 1, "index": 7}):
        bout = RING.bout(*pair(1), COMPUTERS, **asked)
        assert RING.resume(bout.setup) == bout


def test_a_later_through_round_plays_on():
    start, later = (RING.bout(*pair(1), COMPUTERS, seed=1, through_round=n) for n in (0, 3))
    assert RING.resume(start.setup, through_round=3) == later


def saved(through_round=3, options=AGAINST_COMPUTER, seed=1, **asked):
    """Nobody can be knocked down or cut, so the bout lasts whatever the tactics' numbers."""
    safe = EITHER.ratings._replace(kd1=0, ko=0, cut=0, kp=0)
    fighter = EITHER._replace(ratings=safe, fatigued_ratings=None)
    bout = RING.bout(fighter, fighter, options, seed=seed, through_round=through_round, **asked)
    assert not bout.finished
    return bout


def odds(setup, seed=9, bouts=BOUTS, **asked):
    return RING.odds(setup, bouts, seed=seed, **asked)


@every_edition
def test_the_odds_before_the_first_round_are_the_matchup_s(edition):
    ring, (red, blue) = simulator(edition), cast(edition, 2)
    matchup = ring.matchup(red, blue, BOUTS, COMPUTERS, seed=9)
    for start in ({"seed": 1, "through_round": 0}, {"seed": 2, "through_round": 0}):
        setup = ring.bout(red, blue, COMPUTERS, **start).setup
        assert play(ring.odds(setup, BOUTS, seed=9)) == play(matchup)


def test_the_odds_follow_their_own_seed_on_any_threads():
    setup = saved().setup
    one, *others = (odds(setup, bouts=10_000, threads=threads) for threads in (1, 2, None))
    assert others == [one, one]
    assert play(odds(setup, seed=1)) != play(odds(setup, seed=2))


def test_the_odds_know_the_past_and_nothing_of_the_saved_seed_s_future():
    """The same three rounds, from a seed and from a table, where no future exists."""
    seeded = saved(events=True)
    at_table = saved(seed=None, cards=cards_of(seeded))
    assert play(odds(seeded.setup)) == play(odds(at_table.setup))
    assert play(odds(seeded.setup)) != play(odds(saved(seed=2).setup))
    assert not any(each.all.count for each in odds(seeded.setup).rounds[:3])


def test_the_odds_ignore_unplayed_round_seeds_and_unused_cards():
    def with_later_seeds(later):
        orders = [RoundOrders(n, seed=n if n <= 3 else later + n) for n in range(1, 13)]
        return odds(saved(seed=None, orders=orders).setup)

    assert with_later_seeds(100) == with_later_seeds(200)
    cards = cards_of(saved(events=True))
    spare = [odds(saved(seed=None, cards=cards + more).setup) for more in ([], [1] * 300)]
    assert spare[0] == spare[1]


def test_the_odds_do_not_show_the_saved_luck():
    shown = odds(saved(seed=None, orders=[RoundOrders(n, seed=n) for n in range(1, 5)]).setup).setup
    assert (shown.seed, shown.orders, shown.cards) == (9, (), None)


def test_the_odds_keep_the_form_that_was_rolled():
    ring, options = simulator("realistic"), USUAL._replace(rounds=6)
    best, worst = (
        next(number for number, card in enumerate(ring.deck, 1) if card.kd == d20)
        for d20 in (20, 1)
    )
    sharp, flat = (
        ring.odds(ring.bout(EITHER, EITHER, options, cards=cards).setup, BOUTS, seed=9).red_wins
        for cards in ([best, worst], [worst, best])
    )
    assert flat.high < 0.35 < 0.65 < sharp.low


def test_the_odds_in_mid_round_go_on_from_the_last_card():
    """All but the judges' card of a one-round bout, which red has won by a street."""
    options = USUAL._replace(rounds=1)
    bouts = (RING.bout(EITHER, EITHER, options, seed=seed, events=True) for seed in range(500))
    won = next(
        bout
        for bout in bouts
        if bout.method is Method.UNANIMOUS_DECISION
        and bout.rounds[0].red_points > bout.rounds[0].blue_points + 15
    )
    late, early = (RING.bout(EITHER, EITHER, options, cards=cards_of(won)[:n]) for n in (-4, 1))
    assert not late.finished
    assert odds(late.setup).red_wins.fraction > 0.95
    open_odds = odds(early.setup)
    assert min(open_odds.red_wins.fraction, open_odds.blue_wins.fraction) > 0.25


def test_the_odds_at_an_empty_table_agree_with_the_matchup():
    ours = odds(RING.bout(*pair(2), COMPUTERS, cards=[]).setup, bouts=3000).red_wins
    theirs = RING.matchup(*pair(2), 3000, COMPUTERS, seed=1).red_wins
    assert abs(ours.count - theirs.count) <= 4 * sqrt(3000 / 2)


def test_the_odds_of_a_finished_bout_are_its_result():
    for _, arguments, orders in games(4):
        bout = RING.bout(*arguments, seed=1, orders=orders)
        found = odds(bout.setup, bouts=20)
        assert [each.method for each in found.methods if each.all.count] == [bout.method]
        assert found.red_wins.count == 20 * (bout.winner is Winner.RED)


@pytest.mark.parametrize("side", Side)
def test_advice_gives_each_legal_order_the_odds_with_that_order_and_the_same_luck(side):
    bout = saved(orders=[RoundOrders(4, red_tactic=Tactic.OUTSIDE, blue_tactic=Tactic.INSIDE)])
    legal, other = getattr(bout, side.word).legal_orders, "blue" if side is Side.RED else "red"
    advice = RING.advice(bout.setup, side, BOUTS, seed=9)
    assert advice == RING.advice(bout.setup, side, BOUTS, seed=9, threads=1)
    assert (advice.round, advice.bouts, advice.seed) == (legal.round, BOUTS, 9)
    assert sorted(each[:2] for each in advice.orders) == [
        (tactic, style) for tactic in legal.tactics for style in legal.styles
    ]
    scores = [each.wins.count + each.draws.count / 2 for each in advice.orders]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > scores[-1]
    for each in advice.orders:
        order = {f"{side.word}_tactic": each.tactic, f"{side.word}_style": each.style}
        found = odds(bout.setup._replace(orders=(bout.setup.orders[0]._replace(**order),)))
        assert each.wins == getattr(found, f"{side.word}_wins")
        assert each.losses == getattr(found, f"{other}_wins")
        assert each.wins.count + each.losses.count + each.draws.count == BOUTS


def test_the_caches_of_events_let_go_of_old_decks():
    deck, luck = list(RING.deck), random.Random(0)
    for seed in range(100):
        luck.shuffle(deck)
        Simulator(deck=deck).bout(*pair(0), USUAL._replace(rounds=1), seed=seed, events=True)
    gc.collect()
    assert sum(isinstance(each, PackAndDeck) for each in gc.get_objects()) < 50
