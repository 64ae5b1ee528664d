import pytest

from titlebout import TitleBoutError, bout_request

PAIR = ("Granberry", "Crane")


def test_names_entries_and_cards_give_one_bout(client):
    first, *_, last = client.fighters()
    bout = client.bout(*PAIR, seed=7, rounds=4, edition="classic")
    assert bout.finished
    assert (bout.setup.options.rounds, bout.setup.options.edition) == (4, "classic")
    assert client.bout(first, last.fighter, seed=7, rounds=4, edition="classic") == bout


def test_a_setup_replays_its_bout(client):
    bout = client.bout(*PAIR, referee="strict", events=True)
    setup = bout.setup
    again = client.bout(setup.red, setup.blue, options=setup.options, seed=setup.seed, events=True)
    assert bout.events
    assert again == bout


def test_the_bouts_of_a_matchup_can_be_replayed(client):
    odds = client.matchup(*PAIR, 30, rounds=3, seed=7)
    results = client.bouts(bout_request(*PAIR, rounds=3, seed=7, index=i) for i in range(30))
    winners = [result.bout.winner for result in results]
    assert [odds.red_wins.count, odds.blue_wins.count] == [winners.count(1), winners.count(2)]


def test_a_long_batch_keeps_its_order_and_its_faults_apart(client):
    batch = [bout_request(*PAIR, rounds=1, seed=seed) for seed in range(1001)]
    batch[500] = bout_request("Tillery", "Crane")
    results = client.bouts(batch)
    assert results.pop(500).error.reason == "AMBIGUOUS_FIGHTER"
    assert [result.bout.setup.seed for result in results] == [n for n in range(1001) if n != 500]
    assert not batch[500].HasField("seed")


def test_another_fingerprint_is_refused(client):
    with pytest.raises(TitleBoutError) as caught:
        client.matchup(*PAIR, 1, expected_fingerprint="other")
    assert caught.value.reason == "FINGERPRINT_MISMATCH"
    assert caught.value.metadata["fingerprint"] == client.bout(*PAIR).setup.fingerprint
