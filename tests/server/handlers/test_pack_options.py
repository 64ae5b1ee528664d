"""A pack's default options, as requests and replies carry them."""

import pytest

from tests.engine.bout.ringside import pair
from tests.engine.house_rules.packs import written
from tests.engine.house_rules.test_options import LEAGUE, SWITCHES
from tests.server.bout_calls import bout_request, matchup_request
from titlebout.v1 import tournament_service_pb2 as tournaments
from titlebout.v1.adjudication_pb2 import ListEditionsRequest
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout_engine import Reason, RefereeStoppage, Refusal, ScoringSystem
from titlebout_engine.charts.loader import load_pack
from titlebout_server.codec.cards import fighter_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content

CHANGES = [
    {},
    {"rounds": 6, "referee": {"type": "REFEREE_TYPE_STRICT", "stoppage": "REFEREE_STOPPAGE_EARLY"}},
    dict.fromkeys(("three_knockdown_rule", "draw_referee", "form_chart", "traits"), False),
]
RED, BLUE = (fighter_message(each._replace(traits=("Safety First",))) for each in pair(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    written(folder, LEAGUE, "realistic", "league.toml", format=2)
    return Handlers(content=Content(rules=folder))


def fight(server, **options):
    request = bout_request(red=RED, blue=BLUE, options={"edition": "league"} | options, seed=1)
    return server.call("SimulateBout", request).bout


def options_used(server, **options):
    """A matchup's, since a bout's name the officials who were drawn."""
    request = matchup_request(1, options={"edition": "league"} | options)
    return server.call("SimulateMatchup", request).matchup.setup.options


def test_a_field_that_is_left_out_has_the_pack_s_default(server):
    used = options_used(server)
    assert (used.rounds, used.scoring) == (4, ScoringSystem.ROUNDS)
    assert (used.referee.stoppage, used.switched_off) == (RefereeStoppage.VERY_LATE, [])
    assert all(getattr(used, name) for name in (*SWITCHES, "three_knockdown_rule", "draw_referee"))
    assert fight(server).last_round == 4


def test_a_request_s_own_fields_win(server):
    named, off = (options_used(server, **changes) for changes in CHANGES[1:])
    assert (named.rounds, named.referee.stoppage) == (6, RefereeStoppage.EARLY)
    assert (named.draw_referee, named.three_knockdown_rule) == (False, True)
    assert not any((off.three_knockdown_rule, off.draw_referee, off.form_chart, off.traits))
    assert (off.rounds, off.distress_chart) == (4, True)


@pytest.mark.parametrize("changes", CHANGES)
def test_a_reply_s_options_give_the_same_bout_when_sent_back(server, changes):
    bout = fight(server, **changes)
    again = bout_request(red=RED, blue=BLUE, options=bout.setup.options, seed=1)
    assert server.call("SimulateBout", again).bout == bout
    assert server.call("SimulateBout", SimulateBoutRequest(resume=bout.setup)).bout == bout


@pytest.mark.parametrize("changes", CHANGES)
def test_a_tournament_has_the_same_options_and_can_be_sent_back(server, changes):
    def replayed(tournament):
        request = tournaments.ReplayTournamentBoutRequest(tournament=tournament, number=1)
        return server.call("ReplayTournamentBout", request)

    asked = tournaments.Tournament(
        format=tournaments.TOURNAMENT_FORMAT_ROUND_ROBIN,
        entrants=[{"fighter": RED}, {"fighter": BLUE}],
        options={"edition": "league"} | changes,
        seed=1,
    )
    first, *_ = server.stream("RunTournament", tournaments.RunTournamentRequest(tournament=asked))
    assert first.start.tournament.options == options_used(server, **changes)
    first.start.tournament.entrants.extend(asked.entrants)
    assert replayed(first.start.tournament) == replayed(asked)


@pytest.mark.parametrize(
    ("options", "field", "reason"),
    [
        ({"switched_off": ["traits", "rounds"]}, "switched_off[1]", Reason.UNKNOWN_VALUE),
        ({"referee": {"stoppage": 9}}, "referee.stoppage", Reason.UNKNOWN_VALUE),
    ],
)
def test_a_faulty_option_is_named(server, options, field, reason):
    with pytest.raises(Refusal) as refused:
        fight(server, **options)
    assert [(each.field, each.reason) for each in refused.value.faults] == [
        (f"options.{field}", reason)
    ]


def test_a_switch_wins_over_a_released_save_s_list(server):
    used = options_used(server, switched_off=["traits", "draw_referee"], traits=True)
    assert (used.traits, used.draw_referee, used.switched_off) == (True, False, [])


def test_bouts_matchups_and_tournaments_say_when_traits_are_off(server):
    on, off = fight(server), fight(server, traits=False)
    assert (on.notes, on.red.active_traits, off.red.active_traits) == ([], ["Safety First"], [])
    (note,) = off.notes
    assert "Safety First" in note
    request = matchup_request(10, red=RED, blue=BLUE)
    assert server.call("SimulateMatchup", request).matchup.notes == [note]
    for edition, notes in (("revised", [note]), ("league", [])):
        entrants, options = [{"fighter": RED}, {"fighter": BLUE}], {"edition": edition}
        asked = {"format": "TOURNAMENT_FORMAT_SWISS", "entrants": entrants, "options": options}
        run = tournaments.RunTournamentRequest(tournament=asked)
        first, *_ = server.stream("RunTournament", run)
        assert first.start.notes == notes


def editions(server):
    return server.call("ListEditions", ListEditionsRequest()).editions


def test_an_edition_lists_its_defaults(server):
    listed = {
        edition.id: {each.name: each.ListFields()[-1][1] for each in edition.options}
        for edition in editions(server)
    }
    ours = dict.fromkeys(SWITCHES, True)
    league = {"rounds": 4, "scoring": "rounds", "referee_stoppage": "very_late"}
    league |= {"three_knockdown_rule": True, "draw_referee": True}
    assert listed == {"revised": {}, "classic": {}, "realistic": ours, "league": ours | league}


def test_an_edition_lists_the_options_that_its_bouts_have(server):
    listed = {
        edition.id: {each.name: each.ListFields()[-1][1] for each in edition.defaults}
        for edition in editions(server)
    }
    shown = {
        edition: [options[name] for name in ("rounds", "scoring", "clinch_chart", "draw_referee")]
        for edition, options in listed.items()
    }
    assert shown["classic"] == [12, "ten_point", False, False]
    assert shown["league"] == [4, "rounds", True, True]


def test_a_house_pack_named_realistic_takes_the_edition_s_place(tmp_path):
    written(tmp_path, "", "classic", "realistic.toml")
    server = Handlers(content=Content(rules=tmp_path))
    classic = load_pack("classic").fingerprint
    assert [each.fingerprint for each in editions(server) if each.id == "realistic"] == [classic]
    ours, printed = (fight(server, edition=name) for name in ("realistic", "classic"))
    assert (ours.rounds, ours.setup.fingerprint) == (printed.rounds, printed.setup.fingerprint)
