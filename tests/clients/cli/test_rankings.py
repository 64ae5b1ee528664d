import csv
import json
from pathlib import Path

import pytest

from titlebout_cli.reports.spreadsheet import csv_cells

HEADINGS = "red_name,red_nickname,blue_name,blue_nickname,winner,method,seed,title"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *rows, encoding="utf-8-sig"):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        file.write("\r\n".join([HEADINGS, *rows, ""]))


@pytest.fixture
def ranked(titlebout):
    def rank(line):
        result = titlebout(f"rankings --json {line}")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return rank


def test_records_form_and_ratings(ranked):
    results = ["RED,KO", "RED,SPLIT_DECISION", "EVEN,NO_CONTEST", "EVEN,DRAW"]
    write("a.csv", *(f"Al,,Bo,,{result},," for result in results))
    al, bo = ranked("a.csv")["fighters"]
    # 1516 after the first win, 1530.5 after the second, and the draw costs the favourite 2.8.
    assert list(al.values()) == [1, "Al", "", 1527.7, 2, 0, 1, 1, 1, "WWND", "", False]
    assert list(bo.values()) == [2, "Bo", "", 1472.3, 0, 2, 1, 1, 0, "LLND", "", False]
    write("b.csv", "bo,, AL ,,RED,TKO,2,", "Al,,Bo,,BLUE,TKO,3,")
    assert [each["form"] for each in ranked("a.csv b.csv")["fighters"]] == ["LNDWW", "WNDLL"]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_records_are_those_of_the_standings(name, titlebout, ranked):
    line = f"tournament --format round-robin --seed 4 --json --bouts-out {name}"
    counts = ("name", "wins", "losses", "draws", "no_contests", "stoppages")
    expected, found = (
        sorted([each[count] for count in counts] for each in fighters)
        for fighters in (json.loads(titlebout(line).out)["standings"], ranked(name)["fighters"])
    )
    assert found == expected


def test_a_copy_is_refused_in_any_form(titlebout, tmp_path):
    for name in ("a.csv", "a.json"):
        titlebout(f"tournament --format swiss --seed 4 --bouts-out {name}")
    headings, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    with Path("sorted.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Week 1"], headings, *rows[::-1], [""] * 9])
    for copy in ("a.csv", "a.json", "sorted.csv"):
        result = titlebout(f"rankings a.csv {copy}")
        assert result.status == 2
        expected = "is given twice" if copy == "a.csv" else "has the same fighters and seed as row"
        assert expected in result.err


def test_the_line_of_champions(ranked, titlebout):
    write(
        "a.csv",
        "Al,,Bo,,EVEN,DRAW,1,World",
        "Al,,Bo,,RED,KO,2,World",
        "Cy,,Al,,EVEN,DRAW,3,world",
        "Cy,,Al,,EVEN,NO_CONTEST,4,World",
        "Cy,,Al,,RED,KO,5,",
        "Cy,,Al,,BLUE,KO,6,World",
        "Al,,Bo,,BLUE,KO,7,World",
        "Al,,Cy,,BLUE,KO,8,World",
        "Al,,Cy,,RED,KO,9,Area",
        "Bo,,Cy,,EVEN,DRAW,10,Area",
    )
    world, area = ranked("a.csv")["titles"]
    line = [(r["champion"]["name"], r["defences"], r["ended"]) for r in world["reigns"]]
    assert line == [("Al", 2, "lost"), ("Bo", 0, "vacated"), ("Cy", 0, None)]
    assert (world["holder"]["name"], area["holder"]) == ("Cy", None)
    assert "Champions: Area The title is vacant." in titlebout("rankings a.csv").words


def test_a_folder_is_read_by_name_without_its_other_files(titlebout, ranked, tmp_path):
    write("week-10.csv", "Al,,Bo,,RED,KO,1,")
    write("week-2.csv", "Al,,Bo,,BLUE,KO,2,")
    outs = "--out all.csv --out all.json --out all.md --out all.html"
    assert titlebout(f"rankings . {outs}").status == 0
    assert ranked(".")["files"] == ["week-2.csv", "week-10.csv"]
    assert "not a list of bouts: all.csv, all.html, all.json, all.md" in titlebout("rankings .").err
    assert "1,Al,,1501.5,1,1,0,0,1,LW" in (tmp_path / "all.csv").read_text("utf-8")
    assert "| 1 | Al | 1501 | 1 | 1 | 0 | 1 | LW |" in (tmp_path / "all.md").read_text()
    assert "is one of the lists" in titlebout("rankings . --out week-2.csv").err


def test_a_list_needs_no_titles(ranked, tmp_path):
    (tmp_path / "a.csv").write_text(HEADINGS.removesuffix(",title") + "\nAl,,Bo,,BLUE,KO,1\n")
    found = ranked("a.csv")
    assert (found["fighters"][0]["name"], found["titles"]) == ("Bo", [])


def test_namesakes(titlebout):
    write("a.csv", "Al,Old,Al,Kid,RED,KO,1,", "Al,Kid,Al,Kid,RED,KO,2,")
    result = titlebout("rankings a.csv")
    assert "1 Al (Old) 1516 1 0 0 1 W 2 Al (Kid) 1484 0 1 0 0 L" in result.words
    assert "a.csv: row 3: both fighters have the same name" in result.err


@pytest.mark.parametrize("name", ["=1+1", "'Til Dawn", "007", 'A, "B"'])
def test_a_name_comes_back_as_it_was(name, ranked):
    write("a.csv", csv_cells([name, name, "Bo", "", "RED", "KO", 1, name]))
    (title,) = ranked("a.csv")["titles"]
    assert (title["title"], title["holder"]) == (name, {"name": name, "nickname": name})


def test_a_code_page_is_named_and_spares_the_other_files(titlebout, ranked):
    write("a.csv", "Zoë,,Bo,,RED,KO,1,")
    write("b.csv", "Zoë,,Bo,,RED,KO,2,", encoding="cp1252")
    assert "b.csv: the file is not Unicode, and was read as" in titlebout("rankings .").err
    assert ranked(".")["fighters"][0]["form"] == "WW"
    write("b.csv", "Zoë,,Bo,,RED,KO,2,", encoding="mac-roman")
    assert ranked(". --encoding mac-roman")["fighters"][0]["form"] == "WW"
    assert "--encoding: 'hex' is not" in titlebout("rankings . --encoding hex").err


def test_faults_name_file_and_row(titlebout, tmp_path):
    rows = [",,Bo,,RED,KO,1,", "Al,,Bo,,Cy,KO,1,", "Al,,Bo,,RED,Nap,1,", "Al,,Bo,,RED,DRAW,1,"]
    write("a.csv", *rows, "Al,,Bo", '"Al,,Bo,,RED,KO,1,')
    header = {"file_type": "titlebout.bouts", "file_version": 1}
    (tmp_path / "b.json").write_text(json.dumps(header | {"bouts": [{"method": "KO", "red": 1}]}))
    (tmp_path / "c.json").write_text('{"bouts": [')
    (tmp_path / "d.csv").write_text(HEADINGS.replace("winner", "w"))
    result = titlebout("rankings . gone.csv")
    starts = [
        "a.csv: row 2, column red_name: is missing",
        "a.csv: row 3, column winner: is 'Cy'",
        "a.csv: row 4, column method: is 'Nap'",
        "a.csv: row 5, column winner: is RED, which does not fit",
        "a.csv: row 6: ends in column 3 of 8",
        "a.csv: row 7: has a double quote that is not closed",
        "b.json: row 1: must be an object, with the objects red and blue",
        "c.json: the file is not valid JSON",
        "d.csv: row 1, column winner: is missing from the headings",
        "gone.csv: cannot be read",
    ]
    assert (result.status, result.out) == (2, "")
    for line, start in zip(result.err.splitlines(), starts, strict=True):
        assert line.startswith(f"titlebout: {start}")


def typed(name, *rows, headings="Red,Blue,Winner,Method,Title,Date,Division"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join([headings, *rows]), encoding="utf-16")


def test_a_typed_history(ranked, titlebout):
    typed(
        "1980/a.csv",
        "Dov Pike,,,retires,,1980-12-01",
        "Sean O'Dowd,Dov Pike,O'Dowd,UD,North; South,21/6/1980,Heavy",
        "Seán O'Dowd,Cato Finch,red,KO 5,North,1/2/1980,Heavy",
        "Cato Finch,Emil Roake,draw,draw,no,1 July 1980,Light",
        "O'Dowd,Sean Karim,,renamed,,1980-08-01",
        "Sean Karim,,,vacates,South,1980-09-01",
    )
    found = ranked(".")
    places = {each["name"]: each["place"] for each in found["fighters"]}
    assert places == {"Sean Karim": 1, "Emil Roake": 1, "Cato Finch": 2, "Dov Pike": None}
    lines = [[(r["days"], r["ended"]) for r in title["reigns"]] for title in found["titles"]]
    assert lines == [[(304, None)], [(72, "vacated")]]
    record = ranked(". --fighter karim")["record"]
    assert [bout["date"] for bout in record] == ["1980-02-01", "1980-06-21"]
    assert titlebout("rankings . --out r.html").status == 0
    page = Path("r.html").read_text("utf-8")
    assert '<a href="#fighter-1">Sean Karim</a>' in page
    assert '<h2 id="fighter-1">Sean Karim</h2>' in page


def test_months_numbers_and_shared_places(ranked):
    headings = "Number,Red,Blue,Winner,Method"
    typed("Jan-1981.csv", "2,Al,Bo,red,KO", "1,Al,Bo,draw,draw", headings=headings)
    typed("Dec-1980.csv", "1,Al,Bo,blue,KO", "2,Cy,Di,red,KO", "3,Ed,Fy,red,KO", headings=headings)
    fighters = {each["name"]: each for each in ranked(".")["fighters"]}
    assert fighters["Al"]["form"] == "LDW"
    assert [fighters[name]["place"] for name in ("Cy", "Ed", "Al")] == [1, 1, 3]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Al,Bo,red,KO,,1/2/1980", "write 1980-02-01 or 1980-01-02"),
        ("Al,Bo,red,KO,Bo", "column winner_name: is 'Bo', but winner is 'red'"),
        ("Al,Bo,red,KO,,6/21/80", "with all four figures of its year"),
        ("Al,Bo,red,KO,,#####", "column date: is '#####'"),
        ("Al,,,retires", "row 2: 'Al' has had no bout"),
    ],
)
def test_a_doubtful_row_is_refused(row, message, titlebout):
    typed("a.csv", row, headings="Red,Blue,Winner,Method,Winner name,Date")
    result = titlebout("rankings a.csv")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    "day", ["29393", "29393.5", "21.06.1980", '"Saturday, June 21, 1980"', "1980年6月21日"]
)
def test_a_date_as_a_spreadsheet_saves_it(day, ranked):
    typed("a.csv", f"Al,Bo,Al,KO,World,{day}")
    assert ranked("a.csv")["titles"][0]["reigns"][0]["start_date"] == "1980-06-21"


def test_the_round_may_follow_the_method(ranked):
    typed("a.csv", *(f"Al,Bo,Al,{how}" for how in ("KO R5", "TKO 7th", "KO in 3", "on points")))
    methods = [bout["method"] for bout in ranked("a.csv --fighter Al")["record"]]
    assert methods == ["KO", "TKO", "KO", "UNANIMOUS_DECISION"]


def test_a_typed_copy_and_a_misspelling_are_pointed_out(titlebout):
    typed("a.csv", "Otis Granberry,Bo,red,KO,,1980-06-21", "Otis Lamb,Bo,red,KO,,1980-06-21")
    typed("b.csv", "Bo,Otis Granberry,red,KO,,1980-06-21", "Otis Granbery,Bo,red,KO,,1980-07-01")
    copy, misspelling = titlebout("rankings .").err.splitlines()
    assert "b.csv: row 2: has the same fighters and date as row 2 of a.csv" in copy
    assert "row 3: 'Otis Granbery' starts a record apart from 'Otis Granberry'" in misspelling


@pytest.mark.parametrize("between", [",", ",\n"])
@pytest.mark.parametrize(
    ("title", "titles"), [(0, []), (0.0, []), (False, []), (None, []), (1.0, ["Title"])]
)
def test_a_title_in_json_that_is_no_text(title, titles, between, ranked):
    bout = {"red": {"name": "Al"}, "blue": {"name": "Bo"}, "winner": "RED", "method": "KO"}
    bouts = between.join([json.dumps(bout | {"title": title})] * 3)
    header = '"file_type": "titlebout.bouts", "file_version": 1'
    Path("a.json").write_text(f'{{{header}, "bouts": [{bouts}]}}')
    found = ranked("a.json")
    assert (found["bouts"], [line["title"] for line in found["titles"]]) == (3, titles)


def test_an_odd_row_keeps_its_number_in_a_long_list(titlebout):
    rows = [f"Al,,Bo,,RED,KO,{seed}," for seed in range(600)]
    rows[150], rows[300], rows[450] = HEADINGS, "Al,,Bo,,RED,Nap,,", ",,Bo,,RED,KO,,"
    write("a.csv", *rows)
    method, name = titlebout("rankings a.csv").err.splitlines()
    assert "row 302, column method" in method
    assert "row 452, column red_name" in name


def test_the_error_of_a_formula_is_pointed_out(titlebout):
    write("a.csv", "Al,,Bo,,RED,KO,,", "#REF!,,Bo,,RED,KO,,", "Al,,Bo,,RED,KO,,#N/A")
    result = titlebout("rankings a.csv")
    assert result.status == 0
    assert "row 3, column red_name: is #REF!" in result.err
    assert "row 4, column title: is #N/A" in result.err


@pytest.mark.parametrize("key", ["Title", "titles"])
def test_a_key_that_is_added_to_json_by_hand_is_read_or_named(key, titlebout, ranked):
    def write_json(**more):
        bout = {"red": {"name": "Al"}, "blue": {"name": "Bo"}, "winner": "RED", "method": "KO"}
        header = {"file_type": "titlebout.bouts", "file_version": 1}
        Path("a.json").write_text(json.dumps(header | {"bouts": [bout | {key: "World"} | more]}))

    write_json(belt="Area", scorecards=[])
    (title,) = ranked("a.json")["titles"]
    assert (title["title"], title["holder"]["name"]) == ("World", "Al")
    assert titlebout("rankings a.json").err.endswith("these columns are not read: 'belt'\n")
    write_json(title="Area")
    assert "is given more than once" in titlebout("rankings a.json").err
