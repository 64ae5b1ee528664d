"""A save outlives a change to its pack, if the operator keeps the old file."""

import pytest

from tests.engine.files.owner import workbook
from titlebout.v1.adjudication_pb2 import ListEditionsRequest
from titlebout.v1.bout_service_pb2 import AdviseRequest, SimulateBoutRequest, SimulateMatchupRequest
from titlebout_engine import Reason, Refusal, Simulator, rosters
from titlebout_engine.house_rules.files import parse_pack
from titlebout_server.codec.cards import deck_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content

PACK = 'format = 2\nparent = "revised"\n[charts.tactic_effects]\nrows.knockout.gain.kp = {}\n'
OWN_DECK = deck_message(rosters.house_deck()[::-1])
NEXT = {"orders": [{"round": 3, "red_tactic": "TACTIC_KNOCKOUT"}], "events": True}


def serving(**gains):
    return Handlers(
        house_packs=tuple(parse_pack(name, PACK.format(n)) for name, n in gains.items())
    )


def bout(handlers, **fields):
    return handlers.call("SimulateBout", SimulateBoutRequest(**fields)).bout


def saved(handlers, through_round=2, **fields):
    fields |= {"red_name": "Whitlock", "blue_name": "Karpenko", "options": {"edition": "gym"}}
    return bout(handlers, seed=5, through_round=through_round, **fields).setup


@pytest.mark.parametrize("deck", [None, OWN_DECK], ids=["the server's deck", "its own"])
@pytest.mark.parametrize("later", [{"gym": 1, "old": 8}, {"old": 8}], ids=["changed", "renamed"])
def test_a_save_finds_its_pack_under_another_name(deck, later):
    before, after = serving(gym=8), serving(**later)
    save = saved(before, deck=deck)
    expected, resumed = bout(before, resume=save, **NEXT), bout(after, resume=save, **NEXT)
    assert (resumed.setup.options.edition, resumed.setup.fingerprint) == ("old", save.fingerprint)
    assert (resumed.round, resumed.rounds, resumed.red) == (3, expected.rounds, expected.red)
    odds = SimulateMatchupRequest(resume=save, bouts=200, seed=1)
    wins = [each.call("SimulateMatchup", odds).matchup.red_wins for each in (before, after)]
    advice = AdviseRequest(resume=save, side="SIDE_RED", bouts=20, seed=1)
    assert wins[0] == wins[1] and before.call("Advise", advice) == after.call("Advise", advice)


def test_without_the_old_pack_it_is_refused():
    with pytest.raises(Refusal) as refused:
        bout(serving(gym=1), resume=saved(serving(gym=8)))
    assert refused.value.reason is Reason.FINGERPRINT_MISMATCH


def test_an_edition_has_the_fingerprint_of_its_bouts():
    handlers = serving(gym=8)
    (gym,) = handlers.call("ListEditions", ListEditionsRequest(edition="gym")).editions
    assert gym.bout_fingerprint == saved(handlers).fingerprint != gym.fingerprint


def test_also_if_its_bouts_read_the_deck_s_own_columns(tmp_path):
    (deck := tmp_path / "owner.xlsx").write_bytes(workbook())
    pack = parse_pack("gym", f"{PACK.format(8)}[options]\ninjuries = true")
    handlers = Handlers(content=Content(deck=deck), house_packs=(pack,))
    (gym,) = handlers.call("ListEditions", ListEditionsRequest(edition="gym")).editions
    plain = Simulator(pack, rosters.read_deck(deck)).fingerprint
    assert gym.bout_fingerprint == saved(handlers).fingerprint != plain


def test_only_a_save_with_no_played_round_may_lack_its_fingerprint():
    handlers = serving(gym=8)
    played, fresh = saved(handlers), saved(handlers, through_round=0)
    played.fingerprint = fresh.fingerprint = ""
    assert bout(handlers, resume=fresh, **NEXT).round == 3
    with pytest.raises(Refusal, match=r"resume\.fingerprint: is missing"):
        bout(handlers, resume=played)
