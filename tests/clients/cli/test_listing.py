"""Dates, titles, divisions and referees on their way to a list of bouts."""

import io
import json
import shlex
from pathlib import Path

import pytest

from tests.clients.cli.test_table import fought, typed_for
from tests.clients.cli.test_tournament import CARD, rows_of
from tests.engine.files.owner import workbook

PAIR = "stilts granberry --rounds 2"
# The first round of this game goes the distance.
PLAY = "play --no-odds --seed 424242"


@pytest.fixture
def run(titlebout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(line, *typed, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard("".join(f"{each}\n" for each in typed)))
        return titlebout("", *shlex.split(line))

    return invoke


def write_card(headings, *cells):
    rows = [f"Red,Blue,{headings}", *(f"stilts,granberry,{each}" for each in cells)]
    Path("card.csv").write_text("\n".join(rows), encoding="utf-8")


def typed_to_finish(command):
    return typed_for(fought(rounds=2, seed=1)) if command == "table" else ["", "retire"]


def options_of(run, number):
    return json.loads(run(f"replay t.json {number} --json").out)["bout"]["setup"]["options"]


def test_a_card_s_dates_titles_and_divisions_are_listed_and_set_each_year(run, server):
    write_card("Date,Titles,Division", "31 Dec 1899,North;South,=Heavy", ",,", "1980-06-21,,Light")
    line = f"{CARD} --out t.json --bouts-out b.csv --bouts-out b.json"
    assert run(f"{line} --server {server.address}").status == 0
    expected = [
        {"title": "North; South", "date": "1899-12-31", "division": "=Heavy"},
        {"date": "1899-12-31"},
        {"date": "1980-06-21", "division": "Light"},
    ]
    bouts = json.loads(Path("b.json").read_text())["bouts"]
    assert [{key: b[key] for key in expected[0] if key in b} for b in bouts] == expected
    assert list(rows_of("b.csv")[0].values())[-3:] == ["North; South", "1899-12-31", "'=Heavy"]
    assert [options_of(run, number)["year"] for number in (1, 2, 3)] == [1899, 1899, 1980]
    run(f"{line} --overwrite --date 1950-01-02")
    assert (rows_of("b.csv")[1]["date"], options_of(run, 2)["year"]) == ("1950-01-02", 1950)


def test_a_date_gives_the_tournament_that_its_year_gives(run):
    line = "tournament --format swiss --seed 1"
    assert run(f"{line} --date 1899-03-04 --bouts-out b.csv --out a.json").status == 0
    run(f"{line} --year 1899 --out b.json")
    assert Path("a.json").read_text() == Path("b.json").read_text()
    assert {row["date"] for row in rows_of("b.csv")} == {"1899-03-04"}


@pytest.mark.parametrize(
    ("cells", "flags", "error"),
    [
        ("1981-01-01,", "--year 1980", "row 2, column Date: is 1981-01-01, but --year is 1980"),
        (",", "--year 1980 --date 1981-01-01", "--date: is 1981-01-01, but --year is 1980"),
        ("1/2/1980,", "", "day and month could be swapped"),
        (",", "--date soon", "--date: is 'soon'; must be a date"),
        (",Ines", "", "row 2, column Referee: must be one of very_lenient"),
    ],
)
def test_a_faulty_date_or_referee_is_refused(run, cells, flags, error):
    write_card("Date,Referee", cells)
    result = run(f"{CARD} {flags} --bouts-out b.csv")
    assert result.status and error in result.err and not Path("b.csv").exists()


@pytest.mark.parametrize("usual", ["draw", "ines"])
def test_a_card_s_referees_are_those_of_the_flag(run, usual):
    Path("o.xlsx").write_bytes(workbook())
    write_card("Referee", "Ines", "Very lenient", "")
    files = "--out t.json --bouts-out b.csv"
    assert run(f"{CARD} --officials o.xlsx --referee {usual} {files}").status == 0
    for number, referee in enumerate(["ines", "very-lenient", usual], 1):
        seed = int(rows_of("b.csv")[number - 1]["seed"])
        alone = run(f"bout {PAIR} --seed {seed} --json --officials o.xlsx --referee {referee}")
        ours, theirs = options_of(run, number), json.loads(alone.out)["setup"]["options"]
        assert all(ours[key] == theirs[key] for key in ("referee", "draw_referee"))


def test_a_single_bout_is_listed_as_in_a_tournament(run):
    write_card("Date,Title", "1899-03-04,North; South")
    run(f"{CARD} --rounds 2 --bouts-out card-bouts.csv")
    (theirs,) = rows_of("card-bouts.csv")
    flags = f"--seed {int(theirs['seed'])} --date '4 March 1899' --title 'North;South'"
    assert run(f"bout {PAIR} {flags} --bouts-out b.csv --bouts-out b.json").status == 0
    assert rows_of("b.csv") == [theirs | {"stage": "Bout", "red_row": "0", "blue_row": "0"}]
    assert run("rankings b.json") == run("rankings card-bouts.csv")


@pytest.mark.parametrize("command", ["bout", PLAY, "table"])
def test_what_could_not_be_listed_is_refused_before_the_bout(run, command):
    Path("b.csv").write_text("kept")
    for flags, error in {
        "--bouts-out b.csv": "exists already",
        "--bouts-out b.txt": "must end in .csv or .json",
        "--bouts-out b.csv --roster b.csv --overwrite": "is the same file as --roster",
        "--date 1980-01-01 --year 1981": "but --year is 1981",
        "--title World": "needs --bouts-out",
    }.items():
        result = run(f"{command} {PAIR} {flags}", "retire")
        assert (result.out, error in result.err) == ("", True)
    assert Path("b.csv").read_text() == "kept"
    run(f"{command} {PAIR} --year 1975 --bouts-out b.csv --overwrite", *typed_to_finish(command))
    assert len(rows_of("b.csv")) == 1


@pytest.mark.parametrize("command", [PLAY, "table"])
def test_a_game_is_listed_when_it_is_over_and_counts_once(run, command):
    typed = typed_to_finish(command)
    flags = "--bouts-out a.csv --date 1975-02-03 --title 'The World'"
    left = run(f"{command} {PAIR} --save g.json {flags}", *typed[:-1])
    assert f"--resume g.json {flags}" in left.err and not Path("a.csv").exists()
    resume = f"{command.split()[0]} --resume g.json"
    assert "the saved game's year is 1975" in run(f"{resume} --date 1976-01-01").err
    assert run(f"{resume} {flags}", typed[-1]).status == 0
    assert [(row["title"], row["date"]) for row in rows_of("a.csv")] == [
        ("The World", "1975-02-03")
    ]
    assert "exists already" in run(f"{resume} {flags}").err
    run(f"{resume} --bouts-out again.json")
    assert "the same fighters and seed" in run("rankings a.csv again.json").err


def test_a_game_whose_list_cannot_be_written_is_saved(run):
    class Slow(io.StringIO):
        def readline(self, size):
            Path("a.csv").write_text("another run's")
            return super().readline(size)

    result = run(f"{PLAY} {PAIR} --bouts-out a.csv", "", "retire", keyboard=Slow)
    assert result.status and Path("a.csv").read_text() == "another run's"
    run("play --resume saved-game-1.json --bouts-out b.csv")
    assert rows_of("b.csv")[0]["method"] == "RETIREMENT"
