"""Tactics in whole bouts, and what a reply tells a screen."""

import pytest

from tests.engine.bout.ringside import (
    COMPUTERS,
    FIGHTERS,
    PAIRS,
    USUAL,
    pair,
    play,
    simulator,
    varied_bouts,
)
from tests.engine.checks.asking import both_editions
from tests.engine.house_rules.packs import written
from titlebout_engine import (
    EventDetail,
    EventKind,
    RoundOrders,
    Side,
    Simulator,
    Style,
    Tactic,
    read_pack,
)
from titlebout_engine.charts.loader import shipped_document

TRIES = {EventKind.CONTROL, EventKind.NO_CONTROL}


@both_editions
@pytest.mark.parametrize("tactic", Tactic, ids=lambda each: each.name)
def test_a_bout_is_the_same_without_events_in_a_matchup_and_at_a_table(edition, tactic):
    ring, arguments = simulator(edition), (*pair(tactic), COMPUTERS._replace(red_tactic=tactic))
    bout = ring.bout(*arguments, seed=5, index=0, events=True)
    assert ring.bout(*arguments, seed=5, index=0) == bout._replace(events=())
    matchup = ring.matchup(*arguments[:2], 1, arguments[2], seed=5)
    assert [each.method for each in matchup.methods if each.all.count] == [bout.method]
    assert matchup.mean_rounds == bout.round
    cards = [card for event in bout.events for card in event.cards]
    at_table = ring.bout(*arguments, cards=cards, events=True)
    assert play(at_table) == play(bout)._replace(cards_used=len(cards))


@both_editions
def test_no_tactic_is_the_plain_bout(edition):
    ring, none = simulator(edition), USUAL._replace(red_tactic=Tactic.NONE, blue_tactic=Tactic.NONE)
    plain, ordered = (ring.bout(*PAIRS[0], each, seed=1, events=True) for each in (USUAL, none))
    assert play(plain) == play(ordered)
    assert plain.setup.fingerprint == ordered.setup.fingerprint


@pytest.mark.parametrize(("computer", "player"), [("red", "blue"), ("blue", "red")])
def test_the_computer_never_sees_the_opponent_s_order(computer, player):
    ring, chosen = simulator("revised"), set()
    options = USUAL._replace(**{f"{computer}_tactic": Tactic.COMPUTER})
    for seed in range(12):
        fighters = [fighter._replace(style=Style.EITHER) for fighter in pair(seed)]
        number, choices = 1 + seed % 3, set()
        for tactic in Tactic:
            style = Style.BOXER if tactic % 2 else Style.SLUGGER
            orders = RoundOrders(number, **{f"{player}_tactic": tactic, f"{player}_style": style})
            asked = {"through_round": number, "events_from_round": number, "orders": [orders]}
            bout = ring.bout(*fighters, options, seed=seed, **asked)
            plans = [e for e in bout.events if e.kind is EventKind.COMPUTER_PLAN]
            own = tuple(e.tactic for e in plans if e.fighter.word == computer)
            choices.add((own, getattr(bout, computer).style))
        assert len(choices) == 1
        chosen |= choices
    assert len({tactics for tactics, _ in chosen if tactics}) > 1


@pytest.mark.parametrize(
    "change",
    [
        "tactic.settings.trainer.average = -10",
        "tactic_effects.rows.inside.cost.control = -10",
        "computer_plan.settings.hurt_points = 1",
    ],
)
def test_a_house_pack_changes_the_tactics_and_the_fingerprint_but_no_plain_bout(tmp_path, change):
    house, shipped = (
        Simulator(read_pack(written(tmp_path, f"charts.{change}"))),
        simulator("revised"),
    )
    assert house.fingerprint != shipped.fingerprint
    tactics = USUAL._replace(red_tactic=Tactic.INSIDE, blue_tactic=Tactic.COMPUTER)
    for options in (USUAL, tactics):
        ours, theirs = (ring.matchup(*PAIRS[0], 300, options, seed=1) for ring in (house, shipped))
        assert (play(ours) == play(theirs)) == (options is USUAL)


def test_new_words_and_the_same_numbers_keep_the_fingerprint(tmp_path):
    unrated = shipped_document("revised")["charts"]["tactic"]["settings"]["unrated"]
    body = f"""[charts]
        tactic.settings.unrated = {unrated}
        tactic_effects.rows.inside.text = "Get in there."
        computer_plan.title = "Our plan"
    """
    house = Simulator(read_pack(written(tmp_path, body)))
    assert house.fingerprint == simulator("revised").fingerprint


@both_editions
def test_each_detail_is_a_part_of_the_next(edition):
    for seed, (ring, (red, blue, options)) in enumerate(varied_bouts(edition, 2)):
        arguments = red, blue, options._replace(red_tactic=Tactic.INSIDE)
        whole = ring.bout(*arguments, seed=seed, events=True)
        few, action, every = (ring.bout(*arguments, seed=seed, event_detail=d) for d in EventDetail)
        assert every == whole
        assert action == whole._replace(
            events=tuple(e for e in whole.events if e.kind not in TRIES)
        )
        assert few._replace(events=()) == whole._replace(events=())
        remaining = iter(action.events)
        assert all(event in remaining for event in few.events)
        assert len(few.events) < len(action.events) / 2
        assert sum(event.kind is EventKind.TACTIC for event in few.events) == whole.round
        later = ring.bout(
            *arguments, seed=seed, events_from_round=2, event_detail=EventDetail.HIGHLIGHTS
        )
        assert later.events == tuple(event for event in few.events if event.round >= 2)


def test_legal_orders_are_for_the_next_round_and_end_with_the_bout():
    ring, blue = simulator("revised"), FIGHTERS[1]._replace(style=Style.BOXER)
    arguments = FIGHTERS[0]._replace(style=Style.EITHER), blue, USUAL._replace(rounds=2)
    before, between, after = (ring.bout(*arguments, seed=1, through_round=n) for n in range(3))
    assert before.red.legal_orders == (1, tuple(Tactic), (Style.BOXER, Style.SLUGGER), False)
    assert between.blue.legal_orders == (2, tuple(Tactic), (Style.BOXER,), True)
    retired = ring.resume(between.setup, orders=[RoundOrders(2, retires=Side.RED)])
    assert {state.legal_orders for b in (after, retired) for state in (b.red, b.blue)} == {None}


@pytest.mark.parametrize(("cards", "number"), [([], 1), ([1], 2)])
def test_at_a_table_a_round_takes_orders_until_its_first_card(cards, number):
    bout = simulator("revised").bout(*PAIRS[0], USUAL, cards=cards)
    assert bout.red.legal_orders.round == number


@both_editions
def test_each_injury_has_its_own_words(edition):
    described = {}
    for seed, (ring, arguments) in enumerate(varied_bouts(edition, 40)):
        red = ring.bout(*arguments, seed=seed).red
        for injury, words in zip(red.injuries, red.injury_descriptions, strict=True):
            assert words
            assert described.setdefault(injury, words) == words
    assert len(set(described.values())) > 3


def test_round_by_round_from_before_the_bell_tells_each_event_once():
    ring = simulator("realistic")
    for seed in range(6):
        bout = ring.bout(*pair(seed), seed=seed, through_round=0, events=True)
        first = ring.resume(bout.setup, through_round=1, events_from_round=1)
        whole = ring.bout(*pair(seed), seed=seed, through_round=1, events=True)
        assert (*bout.events, *first.events) == tuple(whole.events)
