"""Whole bouts with injuries and special actions, their odds, and the deck's columns for them."""

from collections import Counter

import pytest

from tests.engine.bout.ringside import COMPUTERS, PAIRS, USUAL, pair, simulator
from tests.engine.bout.test_interpreted import assert_same_both_ways
from tests.engine.checks.asking import every_edition
from tests.engine.files.owner import CARDS, CARDS_DECK, workbook
from titlebout_engine import (
    Adjudicator,
    BodyInjury,
    EventKind,
    Incident,
    Method,
    Refusal,
    Side,
    Simulator,
    Style,
    checks,
)
from titlebout_engine.ring.deck import USUAL_FIELDS, ActionCard
from titlebout_engine.rosters import house_deck, parse_deck

ON = USUAL._replace(injuries=True, special_actions=True)
DAMAGED = ON._replace(red_injuries=(BodyInjury.RIB, BodyInjury.LEG), blue_cut_points=6)
# A fifth of its cards are one of the two, and every number is common.
EVENTFUL = tuple(
    card._replace(injury=n % 11, special_action=n % 13, kd2=21 - card.kd)._replace(
        **({} if n % 5 else {"action": None, "special": "lull", "incident": Incident(1 + n % 2)})
    )
    for n, card in enumerate(house_deck())
)


@every_edition
@pytest.mark.parametrize(
    "options", [DAMAGED, COMPUTERS._replace(injuries=True, special_actions=True)]
)
def test_a_bout_is_the_same_interpreted_round_by_round_and_at_a_table(edition, options):
    ring = simulator(edition, EVENTFUL)
    for seed in range(4):
        whole = assert_same_both_ways(ring, *pair(seed), options, seed=seed, events=True)
        assert ring.bout(*pair(seed), options, seed=seed) == whole._replace(events=())
        bout, told = ring.bout(*pair(seed), options, seed=seed, through_round=0), ()
        while not bout.finished:
            bout = ring.resume(
                bout.setup, through_round=bout.round + 1, events_from_round=bout.round + 1
            )
            told += bout.events
        assert (told, bout.red, bout.blue) == (whole.events, whole.red, whole.blue)
        cards = [card for event in whole.events for card in event.cards]
        assert ring.bout(*pair(seed), options, cards=cards, events=True).events == whole.events
        assert (
            sum(each.points for each in told)
            == whole.red.punches.points + whole.blue.punches.points
        )
        for event in told:
            if event.kind in (EventKind.INJURY, EventKind.SPECIAL_ACTION):
                assert (
                    Adjudicator(edition).resolve(event.check, cards=event.check_cards).outcome
                    == event.outcome
                )


def test_the_odds_are_the_counts_of_the_boxed_deck():
    odds, shares = Adjudicator().odds(checks.Injury()), Counter()
    for each in odds.outcomes:
        shares[each.outcome.kind or 0] += 100 * each.numerator / odds.denominator
    assert [shares[n] for n in range(11)] == [73.5, 5, 4, 2, 6, 2, 1, 2, 2, 2, 0.5]


def test_the_house_deck_rolls_every_injury():
    ring = simulator("revised")
    bouts = [ring.bout(*PAIRS[0], ON, seed=seed) for seed in range(600)]
    assert {kind for bout in bouts for kind in bout.red.body_injuries} == set(BodyInjury)


def test_the_odds_of_a_saved_bout_count_the_injuries_that_it_started_with():
    ring = simulator("revised")
    options = USUAL._replace(red_injuries=(BodyInjury.RIB,), rounds=2)
    saved = ring.bout(*PAIRS[0], options, seed=1, through_round=0).setup
    (stopped,) = (
        m for m in ring.odds(saved, 4_000, seed=1).methods if m.method is Method.TKO_INJURY
    )
    assert stopped.blue_wins == stopped.all
    assert stopped.all.fraction == pytest.approx(0.1, abs=0.015)


def test_the_columns_count_in_the_fingerprint_only_with_the_options():
    whole = Simulator(deck=CARDS_DECK)
    bare = Simulator(deck=[ActionCard(*card[:USUAL_FIELDS]) for card in CARDS_DECK])
    off, on = (whole.bout(*PAIRS[0], each, seed=1, through_round=2) for each in (USUAL, ON))
    assert bare.resume(off.setup) == off
    assert whole.resume(on.setup) == on
    with pytest.raises(Refusal, match="fingerprint"):
        bare.resume(on.setup)


@pytest.mark.parametrize(
    ("heading", "cell"), [("KD2", "21"), ("Injury", "rib"), ("Special Action", "13")]
)
def test_a_bad_cell_is_a_fault_only_with_the_options(heading, cell):
    cards = [list(row) for row in CARDS]
    cards[6][cards[0].index(heading)] = cell
    ring = Simulator(deck=parse_deck(workbook(Cards=cards)))
    assert ring.bout(*PAIRS[0], USUAL, seed=1) == Simulator(deck=CARDS_DECK).bout(
        *PAIRS[0], USUAL, seed=1
    )
    with pytest.raises(Refusal, match=f"row 7, column {heading}: is .?{cell}"):
        ring.bout(*PAIRS[0], ON, seed=1)


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize(("style", "left"), [(Style.EITHER, (Style.SLUGGER,)), (Style.BOXER, ())])
def test_one_who_must_slug_is_not_offered_or_advised_to_box(style, left, played):
    ring, card = simulator("revised"), pair(0)[0]._replace(style=style)
    options = USUAL._replace(blue_injuries=(BodyInjury.LEG,))
    bout = ring.bout(card, card, options, seed=1, through_round=played)
    assert Style.BOXER in bout.red.legal_orders.styles
    assert bout.blue.legal_orders.styles == left
    advice = ring.advice(bout.setup, Side.BLUE, 2, seed=1)
    assert {each.style for each in advice.orders} == set(left or [None])
