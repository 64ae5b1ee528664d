import json
from collections import Counter

import numpy as np
import pytest

from titlebout_cli.backends.in_process import InProcess
from titlebout_cli.saves.packs import pack_text
from titlebout_engine import EDITIONS, Refusal, Simulator, read_pack, rosters
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.house_rules.endings import endings, spread_pairs
from titlebout_engine.house_rules.files import parse_pack

LEAGUE = """format = 2
parent = "revised"
[options]
rounds = 3
scoring = "rounds"
referee_stoppage = "very_late"
three_knockdown_rule = true
reactions = false
[charts.traits.rows.fireplug]
trait = "Fireplug"
effects = { control = 1 }
"""
PACKS = {
    "league": LEAGUE,
    "plain": 'format = 1\nparent = "revised"',
    "old": 'format = 1\nparent = "classic"',
    "old_changed": 'format = 2\nparent = "classic"\ncharts.condition.settings.points_against = 20',
    "borrower": 'format = 2\nparent = "classic"\nborrows.form = "realistic"',
    "formless": 'format = 2\nparent = "realistic"\noptions.form_chart = false',
    "realistic": LEAGUE,
}


def folder_with(tmp_path, name, text=LEAGUE):
    (folder := tmp_path / "rules").mkdir()
    (folder / f"{name}.toml").write_text(text)
    return folder


@pytest.mark.parametrize("name", PACKS)
def test_a_served_pack_comes_as_its_own_text_and_keeps_its_fingerprints(tmp_path, name):
    folder = folder_with(tmp_path, name, PACKS[name])
    client = InProcess(bouts=False, rules=folder)
    assert not any(each.HasField("source") for each in client.editions())
    text = pack_text(name, client)
    assert text == PACKS[name]
    assert_same(parse_pack(name, text), read_pack(folder / f"{name}.toml"))


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_edition_is_made_again_from_its_source(edition):
    pack = load_pack(edition)
    assert InProcess(bouts=False).editions(edition=edition)[0].source == pack.source
    assert_same(parse_pack(pack.id, pack.source), pack)


def assert_same(copy, pack):
    assert (copy.id, copy.source) == (pack.id, pack.source)
    assert (copy.options, copy.fingerprint) == (pack.options, pack.fingerprint)
    assert Simulator(copy).fingerprint == Simulator(pack).fingerprint


def test_a_text_has_the_limit_of_a_file():
    with pytest.raises(Refusal, match="game: is larger than 1,000,000 bytes"):
        parse_pack("house", PACKS["plain"] + "\n" * 1_000_000, "game")


@pytest.mark.parametrize("saved_with_pack", [True, False])
def test_a_tournament_keeps_the_realistic_that_it_had(titlebout, tmp_path, saved_with_pack):
    rules, file = f"--rules {folder_with(tmp_path, 'realistic')}", tmp_path / "result.json"
    saving, opening = (rules, "") if saved_with_pack else ("", rules)
    line = f"tournament --format single-elimination --edition realistic --seed 1 --out {file}"
    assert titlebout(f"{line} {saving}").status == 0
    options = json.loads(titlebout(f"replay {file} 1 --json {opening}").out)["bout"]["setup"][
        "options"
    ]
    assert options["rounds"] == (3 if saved_with_pack else 12)
    assert options["form_chart"] is not saved_with_pack


def test_diff_takes_a_house_pack_before_the_edition_of_its_name(titlebout, tmp_path):
    folder = folder_with(tmp_path, "realistic")
    for flags, pack in (
        ("", load_pack("realistic")),
        (f"--rules {folder}", read_pack(folder / "realistic.toml")),
    ):
        shown = json.loads(titlebout(f"rules diff revised realistic --json {flags}").out)
        assert shown["after"]["fingerprint"] == pack.fingerprint


def test_check_lists_a_pack_s_default_options(titlebout, tmp_path):
    words = titlebout(f"rules check {folder_with(tmp_path, 'league')}").words
    assert "rounds 3" in words
    assert "referee_stoppage very_late" in words


def test_diff_shows_how_bouts_end(titlebout):
    line = "rules diff revised realistic --bouts 5000 --seed 1"
    ended = json.loads(titlebout(f"{line} --json").out)["endings"]
    assert sum(ended["before"].values()) == sum(ended["after"].values()) == 5000
    assert ended["before"]["retired"] == 0 < ended["after"]["retired"]
    assert ["Retired", "0.0%", f"{ended['after']['retired'] / 5000:.1%}", "4.3%"] in titlebout(
        line
    ).rows


def test_endings_are_those_of_single_bouts_with_the_packs_defaults(tmp_path):
    pack = read_pack(folder_with(tmp_path, "league") / "league.toml")
    fighters = [entry.fighter for entry in rosters.sample_roster().entries]
    methods = Counter(
        Simulator(pack).bout(fighters[red], fighters[blue], seed=5, index=index).method.word
        for index, (red, blue) in enumerate(zip(*spread_pairs(16, np.arange(60)), strict=True))
    )
    counts = endings(pack, fighters, 60, 5)
    assert [counts["ko"], counts["split"], counts["draw"]] == [
        methods["ko"],
        methods["split_decision"],
        methods["draw"],
    ]


@pytest.mark.parametrize("fighters", [2, 3, 16, 51])
def test_every_pair_meets_once_before_any_meets_again(fighters):
    pairs = [(a, b) for a in range(fighters) for b in range(fighters) if a != b]
    assert sorted(zip(*spread_pairs(fighters, np.arange(len(pairs))), strict=True)) == pairs


@pytest.mark.parametrize(
    ("flags", "blamed"),
    [
        ("--bouts 0", "--bouts: "),
        ("--bouts 5 --seed -1", "--seed: "),
        ("--seed 1", "--seed: needs --bouts"),
        ("--bouts 5 --sheet Cards", "--sheet: "),
    ],
)
def test_diff_names_a_faulty_flag(titlebout, flags, blamed):
    status, out, err = titlebout(f"rules diff revised revised {flags}")
    assert (status, out, blamed in err) == (2, "", True)


def test_roster_names_each_trait_without_a_rule_once(titlebout, sample_file, tmp_path, server):
    traits = {(2, "Special"): "Fireplug; Anger; Freezes", (3, "Special"): "fireplug; Southpaw"}
    line = f"roster {sample_file('roster', traits)}"
    assert "no rule in revised: Fireplug, Freezes 16 fighters" in titlebout(line).words
    served = titlebout(f"{line} --edition realistic --server {server.address}")
    assert "no rule in realistic: Fireplug, Freezes 16 fighters" in served.words
    rules = f"--rules {folder_with(tmp_path, 'league')}"
    assert "no rule in league: Freezes 16" in titlebout(f"{line} --edition league {rules}").words
    assert "--edition: 'other' is unknown; use" in titlebout(f"{line} --edition other").err


@pytest.mark.parametrize("command", ["bout", "matchup --bouts 10", "play --no-odds"])
def test_traits_are_shown_at_work_or_said_to_be_off(titlebout, sample_file, monkeypatch, command):
    monkeypatch.setattr("titlebout_cli.interactive.play.ask", lambda prompt: None)
    roster = sample_file("roster", {(2, "Special"): "Absorber"})
    line = f"{command} row:2 row:3 --roster {roster} --seed 1 --edition realistic"
    off = titlebout(f"{line} --no-traits --referee-stoppage very-late").words
    assert "Traits are switched off." in off
    assert "referee who stops bouts very late" in off
    on = titlebout(line).words
    assert "switched off" not in on
    assert "who stops" not in on
    assert ("Absorber" in on) is not command.startswith("matchup")


def test_a_flag_turns_off_what_a_pack_turns_on(titlebout, tmp_path):
    line = f"bout lamb stilts --json --edition league --rules {folder_with(tmp_path, 'league')}"
    for flag, is_on in (("", True), ("--no-three-knockdown-rule", False)):
        options = json.loads(titlebout(f"{line} {flag}").out)["setup"]["options"]
        assert (options["three_knockdown_rule"], options["rounds"]) == (is_on, 3)
