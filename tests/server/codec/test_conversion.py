import pytest

from tests.engine.bout.ringside import ROUGH_DECK, cast
from tests.engine.checks.asking import every_edition
from titlebout.v1 import bouts_pb2, deck_pb2, ring_pb2
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout_engine import BoutOptions, Refusal, RoundOrders, Simulator, Tactic, rosters
from titlebout_server import from_message, to_message
from titlebout_server.codec.bouts import bout_message
from titlebout_server.handlers.registry import Handlers

PLAYS = {
    "seed": {"seed": 0, "through_round": 2, "orders": [RoundOrders(2, red_tactic=Tactic.COVER_UP)]},
    "round seeds": {"orders": [RoundOrders(1, seed=2**64 - 1)]},
    "cards": {"cards": [5, 17, 60]},
    "no cards yet": {"cards": []},
}


def test_every_sample_fighter_comes_back_with_the_same_types():
    for entry in rosters.sample_roster().entries:
        assert repr(from_message(to_message(entry.fighter))) == repr(entry.fighter)


@every_edition
@pytest.mark.parametrize("deck", [None, ROUGH_DECK], ids=["house", "own"])
@pytest.mark.parametrize("play", PLAYS)
def test_a_saved_game_comes_back_and_a_server_goes_on_with_it(edition, deck, play):
    simulator, options = Simulator(edition, deck), BoutOptions(rounds=4, clinch_chart=False)
    saved = simulator.bout(*cast(edition, 3), options, **PLAYS[play]).setup
    message = to_message(saved, deck)
    own = message.deck if message.HasField("deck") else None
    assert repr(from_message(message)) == repr(saved)
    assert (own and from_message(own)) == deck
    served = Handlers().call("SimulateBout", SimulateBoutRequest(resume=message)).bout
    assert served == bout_message(simulator.resume(saved), own)


@pytest.mark.parametrize(
    ("message", "field"),
    [(ring_pb2.Fighter(), "ratings."), (bouts_pb2.Setup(), "red."), (deck_pb2.Deck(), "deck")],
)
def test_a_faulty_message_is_refused(message, field):
    with pytest.raises(Refusal, match=field):
        from_message(message)


def test_a_value_of_the_other_side_is_named():
    fighter = cast("revised", 0)[0]
    with pytest.raises(TypeError, match="not titlebout_engine"):
        from_message(fighter)
    with pytest.raises(TypeError, match="ring_pb2"):
        to_message(to_message(fighter))
