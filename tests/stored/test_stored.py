"""What users have stored must open in every later release: add files here, but never change one."""

import json
import shutil
from enum import Enum
from operator import attrgetter
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse

from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bouts_pb2 import Bout
from titlebout.v1.tournament_service_pb2 import RunTournamentRequest
from titlebout_cli.saves.games import points_of, read_game
from titlebout_cli.saves.tables import read_table
from titlebout_cli.saves.tournaments import read_tournament
from titlebout_engine import EDITIONS, Adjudicator, read_pack
from titlebout_engine.charts.chart import named_values
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.rosters import read_deck, read_roster
from titlebout_engine.validation.hints import validated
from titlebout_server.codec.cards import read_fighter
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content

HERE = Path(__file__).parent
GYM_SWITCHES = (
    *("draw_referee", "draw_doctor", "control_conversion", "referee_errors"),
    *("three_knockdown_rule", "ignore_fouls_in_killer_instinct"),
)


def recorded(name):
    return json.loads((HERE / "recorded" / f"{name}.json").read_text(encoding="utf-8"))


def plain(value):
    if hasattr(value, "_fields"):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple | list):
        return [plain(part) for part in value]
    return value.name if isinstance(value, Enum) else value


def cut_to(old, new):
    """The new value without the keys that came later, since a release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def assert_as_recorded(name, value):
    assert cut_to(recorded(name), value) == recorded(name)


def chart_values(chart):
    rows = {
        name: {**named_values(row), "bands": {key: str(band) for key, band in row.bands.items()}}
        for name, row in chart.entry.rows.items()
    }
    return {"row_ids": list(rows), "rows": rows, "settings": named_values(chart.settings)}


def names_that_packs_use():
    names = {
        f"{kind.id} {part}": list(keys)
        for kind in KINDS.values()
        for part, keys in (
            ("row keys", kind.row.model_fields),
            ("settings", kind.settings.model_fields),
        )
        if keys
    }
    for edition in EDITIONS:
        for chart in Adjudicator(edition).pack.charts.values():
            names[f"{edition} {chart.id} rows"] = list(chart.row_ids)
            names[f"{edition} {chart.id} columns"] = list(chart.columns)
    return names


@pytest.mark.parametrize("name", ["roster.csv", "roster.xlsx", "roster.json"])
def test_a_roster(name):
    roster = read_roster(HERE / name)
    assert roster.warnings == ()
    assert_as_recorded("roster", plain([entry.fighter for entry in roster.entries]))


@pytest.mark.parametrize("name", ["deck.csv", "deck.json"])
def test_a_deck(name):
    assert_as_recorded("deck", plain(read_deck(HERE / name)))


def test_a_house_pack():
    pack = read_pack(HERE / "house.toml")
    assert (pack.id, pack.name) == ("house", "Stored rules")
    assert_as_recorded("house", {name: chart_values(chart) for name, chart in pack.charts.items()})


def test_a_tournament():
    request, house_rules = read_tournament(HERE / "tournament.json")[:2]
    assert (request.seed, request.options.year, request.options.edition) == (
        2**64 - 1,
        1975,
        "house",
    )
    assert house_rules == (HERE / "house.toml").read_text(encoding="utf-8")
    fighters = [validated(read_fighter(entry.fighter)) for entry in request.entrants]
    assert_as_recorded("roster", plain(fighters))


def test_a_game(tmp_path):
    game = read_game(str(HERE / "game.json"))
    assert game.house_rules == (HERE / "house.toml").read_text(encoding="utf-8")
    shutil.copy(HERE / "house.toml", tmp_path)
    handlers = Handlers(content=Content(rules=tmp_path))
    bout = handlers.call("SimulateBout", SimulateBoutRequest(resume=game.setup)).bout
    assert (game.side, bout.round, points_of(bout)) == ("red", 2, game.points)


def test_a_bout_at_a_table():
    saved = read_table(str(HERE / "table.json"))
    bout = Handlers().call("SimulateBout", SimulateBoutRequest(resume=saved.setup)).bout
    assert (bout.round, points_of(bout)) == (2, saved.points)
    assert bout.cards_used == sum(map(len, saved.off_pile))


@pytest.fixture(scope="module")
def gym(tmp_path_factory):
    """Its pack turns on six switches, of which each specimen turns some off."""
    folder = tmp_path_factory.mktemp("rules")
    shutil.copy(HERE / "gym.toml", folder)
    return Handlers(content=Content(rules=folder))


@pytest.mark.parametrize("name", ["gym-bout.json", "gym-bout.binpb", "first-bout.json"])
def test_a_bout_of_the_api_keeps_its_switches(gym, name):
    content = (HERE / name).read_bytes()
    saved = Parse(content, Bout()) if name.endswith(".json") else Bout.FromString(content)
    bout = gym.call("SimulateBout", SimulateBoutRequest(resume=saved.setup)).bout
    assert points_of(bout) == points_of(saved)
    assert (bout.method, bout.scorecards) == (saved.method, saved.scorecards)
    assert [getattr(bout.setup.options, each) for each in GYM_SWITCHES] == [
        getattr(saved.setup.options, each) for each in GYM_SWITCHES
    ]


def test_a_tournament_keeps_its_switches_and_its_checksum(gym):
    saved = read_tournament(HERE / "gym-tournament.json")
    assert saved.is_unchanged
    updates = list(gym.stream("RunTournament", RunTournamentRequest(tournament=saved.tournament)))
    used = updates[0].start.tournament.options
    assert [getattr(used, each) for each in GYM_SWITCHES] == [False, True, False, True, False, True]
    record = attrgetter("entrant", "name", "wins", "losses", "draws", "no_contests", "stoppages")
    fought = [list(record(each)) for update in updates for each in update.standings.standings]
    assert fought == saved.results["standings"]


def test_every_name_that_a_pack_can_refer_to_is_still_there():
    now = names_that_packs_use()
    assert {
        place: gone
        for place, names in recorded("pack_names").items()
        if (gone := set(names).difference(now.get(place, ())))
    } == {}


def test_a_pack_with_default_options():
    pack = read_pack(HERE / "league.toml")
    assert pack.fingerprint == "cf80f10bf4244668"
    assert pack.named_options == {
        "rounds": 15,
        "scoring": "rounds",
        "three_knockdown_rule": True,
        "referee_stoppage": "late",
        "traits": True,
        "retirement_chart": True,
    }
