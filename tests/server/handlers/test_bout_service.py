"""The five RPCs of BoutService, when all goes well."""

from datetime import date

import pytest

from load.harness.sample_files import as_xlsx, sample_rows
from tests.engine.bout.ringside import FIGHTERS, ROUGH_DECK, USUAL, simulator
from tests.engine.checks.asking import both_editions
from tests.server.bout_calls import SAMPLE_ROSTER, bout_request, fight, fight_all, matchup_request
from titlebout.v1 import bout_service_pb2 as api
from titlebout.v1 import bouts_pb2, ring_pb2
from titlebout_engine.rosters import sample_roster
from titlebout_server.codec.cards import deck_message, entry_message, fighter_message

RED, BLUE = FIGHTERS[0], FIGHTERS[3]


def assert_same(message, value):
    """Each field that a message shares with an engine result holds the same."""
    if hasattr(message, "DESCRIPTOR"):
        shared = [name for name in value._fields if name in message.DESCRIPTOR.fields_by_name]
        assert shared
        for name in set(shared) - {"setup", "check"}:
            if getattr(value, name) is not None:
                assert_same(getattr(message, name), getattr(value, name))
    elif isinstance(value, tuple):
        for sent, item in zip(message, value, strict=True):
            assert_same(sent, item)
    else:
        assert message == value


@both_editions
def test_the_server_reports_the_engine_s_results(bout_stub, edition):
    ring, options = simulator(edition), {"edition": edition, "year": USUAL.year}
    for seed in (0, 2**64 - 1):
        bout = fight(bout_stub, options=options, seed=seed, events=True)
        assert_same(bout, ring.bout(RED, BLUE, USUAL, seed=seed, events=True))
        assert (bout.setup.seed, bout.setup.fingerprint) == (seed, ring.fingerprint)
    odds = bout_stub.SimulateMatchup(matchup_request(500, options=options, seed=0)).matchup
    assert_same(odds, ring.matchup(RED, BLUE, 500, USUAL, seed=0))


def test_the_setup_has_every_default_and_repeats_the_bout(bout_stub):
    year = date.today().year
    bout = fight(bout_stub)
    setup, options = bout.setup, bout.setup.options
    assert (setup.red, setup.blue) == (fighter_message(RED), fighter_message(BLUE))
    assert (options.edition, options.rounds, options.reactions) == ("revised", 12, True)
    assert options.year in (year, date.today().year)
    assert options.referee.type == ring_pb2.REFEREE_TYPE_NORMAL
    assert options.doctor == ring_pb2.DOCTOR_REPUTATION_BALANCED
    assert setup.HasField("seed") and setup.seed < 2**53
    assert not bout.events
    again = fight(
        bout_stub,
        red=setup.red,
        blue=setup.blue,
        options=options,
        seed=setup.seed,
        expected_fingerprint=setup.fingerprint,
    )
    assert again == bout


def test_a_bout_goes_round_by_round_with_orders(bout_stub):
    orders = [{"round": 1, "seed": 0}, {"round": 2, "seed": 5}]
    first = fight(bout_stub, orders=orders[:1], events=True)
    second = fight(bout_stub, orders=orders, events_from_round=2)
    assert (first.round, second.round, second.finished) == (1, 2, False)
    assert second.rounds[0] == first.rounds[0]
    assert {event.round for event in second.events} == {2}
    assert fight(bout_stub, orders=orders, through_round=1).rounds == first.rounds
    retired = fight(bout_stub, orders=[*orders, {"round": 3, "seed": 1, "retires": "SIDE_RED"}])
    assert (retired.method, retired.rounds) == (bouts_pb2.METHOD_RETIREMENT, second.rounds)


def test_a_bout_is_played_from_a_real_table(bout_stub):
    waiting = fight(bout_stub, manual=True)
    assert not waiting.finished and not waiting.setup.HasField("seed")
    assert waiting.next_card.purpose and waiting.next_card.sentence
    seeded = fight(bout_stub, seed=1, events=True)
    cards = [card for event in seeded.events for card in event.cards]
    table = fight(bout_stub, cards=[*cards, 1], events=True)
    assert (table.events, table.cards_used) == (seeded.events, len(cards))
    assert table.finished and not table.HasField("next_card")


def test_a_request_s_deck_is_used_for_that_request_only(bout_stub):
    before = fight(bout_stub, seed=1)
    own = fight(bout_stub, seed=1, deck=deck_message(ROUGH_DECK))
    assert own.setup.fingerprint == simulator("revised", ROUGH_DECK).fingerprint
    assert own.rounds != before.rounds
    assert fight(bout_stub, seed=1) == before


def test_a_batch_answers_each_bout_in_order_and_a_faulty_one_fails_alone(bout_stub):
    requests = [bout_request(seed=1), bout_request(options={"rounds": 16}), bout_request(seed=2)]
    first, faulty, last = fight_all(bout_stub, requests)
    assert (first.bout, last.bout) == (fight(bout_stub, seed=1), fight(bout_stub, seed=2))
    assert (faulty.error.reason, faulty.error.field) == ("OUT_OF_RANGE", "options.rounds")
    assert not fight_all(bout_stub, [])


def test_a_matchup_s_bouts_are_replayed_by_index(bout_stub):
    odds = bout_stub.SimulateMatchup(matchup_request(40)).matchup
    replays = fight_all(bout_stub, [bout_request(seed=odds.setup.seed, index=i) for i in range(40)])
    methods = [result.bout.method for result in replays]
    assert {each.method: each.all.count for each in odds.methods} == {
        method: methods.count(method) for method in methods
    }
    assert odds.mean_rounds == sum(result.bout.round for result in replays) / 40


def test_bouts_are_counted_by_edition(server, bout_stub):
    before = server.metric("titlebout_bouts_total", edition="classic")
    options = {"edition": "classic"}
    fight(bout_stub, options=options)
    fight_all(bout_stub, [bout_request(options=options)] * 2 + [bout_request()])
    bout_stub.SimulateMatchup(matchup_request(12_345, options=options))
    assert server.metric("titlebout_bouts_total", edition="classic") - before == 12_348


def test_the_sample_roster_is_listed_and_parsed_alike(bout_stub):
    listed = bout_stub.ListFighters(api.ListFightersRequest())
    assert list(listed.fighters) == [entry_message(entry) for entry in sample_roster().entries]
    assert (len(listed.fighters), listed.next_offset) == (16, 0)
    assert (
        bout_stub.ListFighters(api.ListFightersRequest(offset=15)).fighters == listed.fighters[15:]
    )
    parsed = bout_stub.ParseRoster(api.ParseRosterRequest(content=SAMPLE_ROSTER))
    assert (parsed.fighters, parsed.fault_count) == (listed.fighters, 0)


@pytest.mark.parametrize(("sheet", "offered"), [("", ["A", "B"]), ("C", ["A", "B"]), ("B", [])])
def test_a_workbook_offers_its_rosters_until_one_is_named(bout_stub, sheet, offered):
    content = as_xlsx(A=sample_rows(), Notes=[["Phone"]], B=sample_rows())
    parsed = bout_stub.ParseRoster(api.ParseRosterRequest(content=content, sheet=sheet))
    assert (parsed.sheets, parsed.fault_count) == (offered, bool(offered))


def test_a_file_with_faults_is_an_answer(bout_stub):
    content = SAMPLE_ROSTER.replace(b"The Anvil,7,S,,9,9", b"The Anvil,7,S,,99,x")
    parsed = bout_stub.ParseRoster(api.ParseRosterRequest(content=content))
    assert [(each.row, each.column) for each in parsed.faults] == [
        (2, "Fresh CFB"),
        (2, "Fresh CFS"),
    ]
    assert (len(parsed.fighters), parsed.fault_count) == (15, 2)
