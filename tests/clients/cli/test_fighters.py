"""`generate`, `rate` and `age`."""

import json
from pathlib import Path

import pytest

from titlebout_engine import CareerStage, Division, FoulRating, Style
from titlebout_engine.fighters import Recipe, aged, generate, rate
from titlebout_engine.rosters import read_roster


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cards_in(path):
    roster = read_roster(path)
    assert roster.warnings == ()
    return [entry.fighter for entry in roster.entries]


def test_a_generated_roster_loads_whole_and_without_a_warning(titlebout):
    assert titlebout("generate --count 2100 --seed 1 --overall 1-12 --out r.csv").status == 0
    assert cards_in("r.csv") == generate(2_100, Recipe(range(1, 13)), seed=1)


def test_flags_are_read_as_a_roster_is(titlebout):
    flags = "--style S --division light --stoppage-share 0.5 --fix def=-2,FOUL=b --fix KO=1"
    Path("r.json").write_text(titlebout(f"generate --seed 2 --json {flags}").out)
    fixed = {"defense": -2, "foul": FoulRating.B, "ko": 1}
    recipe = Recipe((), Style.SLUGGER, Division.LIGHTWEIGHT, 0.5, fixed)
    assert cards_in("r.json") == generate(16, recipe, seed=2)


@pytest.mark.parametrize("command", ["generate", "age --age 20"])
def test_a_file_that_exists_is_kept(titlebout, command):
    Path("r.csv").write_text("Name,OR\n")
    assert "--overwrite" in titlebout(f"{command} --out r.csv").err
    assert titlebout(f"{command} --out r.csv --overwrite --edition none").status == 2
    assert Path("r.csv").read_text() == "Name,OR\n"
    assert titlebout(f"{command} --out r.csv --overwrite").status == 0
    assert len(cards_in("r.csv")) == 16


def test_rate_gives_strengths_in_the_order_of_the_roster(titlebout):
    titlebout("generate --count 4 --seed 1 --out r.csv")
    rated, cards = json.loads(titlebout("rate r.csv --json").out)["fighters"], cards_in("r.csv")
    assert [each["name"] for each in rated] == [card.name for card in cards]
    assert [each["strength"] for each in rated] == [each.strength for each in rate(cards)]
    assert str(max(each["strength"] for each in rated)) in titlebout("rate r.csv").rows[2]


def test_age_writes_the_cards_that_fight(titlebout):
    titlebout("generate --seed 1 --division light-heavyweight --out r.csv")
    assert "post-prime" in titlebout("age r.csv --age 33 --out old.csv").err
    assert cards_in("old.csv") == [aged(c, CareerStage.POST_PRIME) for c in cards_in("r.csv")]


def test_a_division_that_we_lack_is_only_a_warning(titlebout):
    titlebout("generate --count 1 --division heavy --out r.csv")
    Path("r.csv").write_bytes(Path("r.csv").read_bytes().replace(b"Heavyweight", b"Cruiserweight"))
    entries, warnings, *_ = read_roster("r.csv")
    assert (entries[0].fighter.division, warnings[0].column) == (None, "Division")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("generate --count 100001", "--count: a roster of 100001 is past the limit"),
        ("generate --count 50001 --out r.csv", "past the limit of 50,000"),
        ("generate --overall 6-3", "--overall: must be a number, or a range"),
        ("generate --overall 13", "--overall: is 13; must be 1-12"),
        ("generate --division cruiser", "--division: must be one of flyweight"),
        ("generate --stoppage-share 60", "--stoppage-share: is 60.0; must be from 0 to 1"),
        ("generate --fix KP", "--fix: must be a rating and its value"),
        ("generate --fix KD1=11", "--fix kd1: is 11; must be 0-10"),
        ("generate --fix KP=1,kp=2", "given twice"),
        ("generate --out r.xlsx", "must end in .csv"),
        ("rate --margin 1", "--margin: is 1; must be 5-200"),
        ("age", "either an age or a stage"),
        ("age --age 30 --stage end", "either an age or a stage"),
    ],
)
def test_mistakes_are_named(titlebout, line, words):
    status, _, err = titlebout(line)
    assert status and words in err
