"""Tournaments against a real server."""

import pytest

from titlebout import TitleBoutError, TournamentResult
from titlebout.v1.ring_pb2 import TACTIC_INSIDE


def test_the_updates_are_gathered_and_a_bout_is_replayed(client):
    cards = [entry.fighter for entry in client.fighters()[:5]]
    result = client.tournament(cards, format="single-elimination", rounds=4, bouts=True)
    assert isinstance(result, TournamentResult)
    assert sorted(each.name for each in result.standings) == sorted(card.name for card in cards)
    assert len(result.bouts) == result.summary.bouts == sum(m.bouts for m in result.matches) >= 4
    assert result.tournament.options.rounds == 4
    last = result.bouts[-1]
    retold = client.replay(result.tournament, last.number)
    assert (retold.listed, retold.bout.setup.seed) == (last, last.seed)
    assert retold.bout.setup.red.name == cards[last.red].name


def test_a_replay_has_the_tactics_and_the_detail_asked_for(client):
    tactics = {"red_tactic": "inside", "blue_tactic": "inside"}
    result = client.tournament(client.fighters()[:2], format="round robin", rounds=2, **tactics)
    whole = client.replay(result.tournament, 1).bout.events
    brief = client.replay(result.tournament, 1, event_detail="highlights").bout.events
    assert len(brief) < len(whole)
    assert {event.tactic for event in brief if event.tactic} == {TACTIC_INSIDE}


def test_a_fight_card_comes_back_whole_and_replays(client):
    card = iter([(0, 1), (3, 2, 15), (1, 0, None)])
    result = client.tournament(format="pairings", pairings=card, rounds=4, bouts=True)
    fought = [(bout.red, bout.blue, bout.scheduled_rounds) for bout in result.bouts]
    assert fought == [(0, 1, 0), (3, 2, 15), (1, 0, 0)]
    assert client.replay(result.tournament, 2).bout.setup.options.rounds == 15
    as_message = {"pairings": result.tournament.pairings, "seed": result.tournament.seed}
    assert client.tournament(format="pairings", rounds=4, bouts=True, **as_message) == result


def test_the_seed_repeats_a_tournament_of_the_servers_roster(client):
    first = client.tournament(format="swiss", seeding="lot")
    assert (first.bouts, first.start.entrant_count) == ([], 16)
    assert client.tournament(format="swiss", seeding="lot", seed=first.tournament.seed) == first


@pytest.mark.parametrize(
    ("keywords", "field"),
    [
        ({}, "tournament.format"),
        ({"format": "ladder"}, "tournament.format"),
        ({"format": "swiss", "entrants": []}, "tournament.entrants"),
        ({"format": "swiss", "entrants": ["Lamb", "Stilts"]}, "tournament.entrants[0]"),
        ({"format": "swiss", "swiss_rounds": 16}, "tournament.swiss_rounds"),
        ({"format": "swiss", "rounds": "ten"}, "tournament.options.rounds"),
        *(
            ({"format": "pairings", "pairings": each}, "tournament.pairings")
            for each in (None, 7, [0, 1], [(0,)], [(0, 1, 2, 3)], [("Al", "Bo")], [{0, 1}])
        ),
        ({"format": "pairings", "pairings": [(0, 1), (2, 2)]}, "tournament.pairings.blue[1]"),
        ({"format": "groups", "groups": 9}, "tournament.groups"),
        ({"format": "swiss", "tie_breaks": ["wins", "luck"]}, "tournament.tie_breaks[1]"),
        ({"format": "swiss", "repeats": 2}, "repeats"),
    ],
)
def test_a_mistake_names_its_field(client, keywords, field):
    with pytest.raises(TitleBoutError) as caught:
        client.tournament(**keywords)
    assert caught.value.fields == (field,)


def test_a_count_of_bouts_does_not_pass_for_the_switch(client):
    with pytest.raises(TitleBoutError, match="bouts_per_pairing"):
        client.tournament(format="swiss", bouts=10)
