import json

import pytest

from load.harness.launch import running_server
from load.harness.sample_files import as_csv, sample_rows
from tests.engine.files.owner import CARDS, workbook

BOUT = "bout crane lamb --seed 3 --json"
NAMES = (
    "--referee ines --red-corner avery --blue-corner finch --red-trainer finch --blue-trainer gus"
)
WORDS = (
    "--referee strict --referee-stoppage late --referee-quality excellent --red-corner excellent "
    "--blue-corner average --red-trainer very-good --blue-trainer poor"
)


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "owner.xlsx").write_bytes(workbook())
    return str(path)


def referee_of(result):
    referee = json.loads(result.out)["setup"]["options"]["referee"]
    return [referee[key].split("_", 2)[2] for key in ("type", "stoppage", "quality")]


def test_names_give_the_bout_that_their_ratings_give(titlebout, book):
    named = titlebout(f"{BOUT} {NAMES} --officials", book)
    assert (named.status, named) == (0, titlebout(f"{BOUT} {WORDS}"))


def test_a_flag_overrides_the_named_referee(titlebout, book):
    result = titlebout(f"{BOUT} --referee ines --referee-stoppage early --officials", book)
    assert referee_of(result) == ["STRICT", "EARLY", "EXCELLENT"]


@pytest.mark.parametrize("word", ["strict", "Very-Lenient", "draw"])
def test_a_word_keeps_its_meaning_though_a_name_holds_it(titlebout, book, word):
    line = f"{BOUT} --referee {word}"
    assert titlebout(line, "--officials", book) == titlebout(line)


@pytest.mark.parametrize(
    ("flag", "words"),
    [("--referee tom", "Tom Reed (row:2), Tom Strictland"), ("--red-trainer avery", "May Finch")],
)
def test_a_name_that_fits_none_or_several(titlebout, book, flag, words):
    status, _, err = titlebout(f"{BOUT} {flag} --officials", book)
    assert status == 2
    assert err.startswith(f"titlebout: {flag.split()[0]}: ")
    assert words in err


def test_the_list(titlebout, book):
    listed = titlebout("officials", book)
    assert "1 Inés Roldán strict late excellent" in listed.words
    assert listed.words.endswith("4 referees, 2 corners, 2 trainers")
    assert titlebout("officials").status == 2


@pytest.fixture
def odd_book(tmp_path):
    cards = [[*row, "1" if number else "Weather"] for number, row in enumerate(CARDS)]
    (path := tmp_path / "odd.xlsx").write_bytes(workbook(Cards=cards))
    return str(path)


def test_columns_without_a_rule_are_named_once(titlebout, odd_book):
    status, _, err = titlebout(f"{BOUT} --officials", odd_book, "--deck", odd_book)
    assert (status, err.count("\n"), err.count("Weather")) == (0, 1, 1)


@pytest.mark.slow
def test_a_server_has_the_workbook(titlebout, odd_book):
    book = odd_book
    with running_server("--officials", book, "--deck", book, bouts=True) as server:
        remote = ("--server", server.address)
        assert titlebout("officials", *remote) == titlebout("officials", book)
        here = json.loads(titlebout(f"{BOUT} {WORDS} --deck", book).out)
        del here["setup"]["deck"]  # Only a deck that was sent comes back.
        assert json.loads(titlebout(f"{BOUT} {NAMES}", *remote).out) == here
        assert server.log_path.read_text().count("Weather") == 1


@pytest.mark.slow
def test_a_server_takes_several_sheets_and_one_with_spaces(titlebout, tmp_path):
    head, *cards = sample_rows()
    sheets = {"Light Heavy": [head, *cards[:2]], "Fly": [head, *cards[2:5]]}
    (path := tmp_path / "owner.xlsx").write_bytes(workbook(**sheets))
    for flags, count in (([], 2), (["--sheet=Fly", "--sheet=Light Heavy"], 5)):
        env = {"TITLEBOUT_SHEET": "Light Heavy"}
        with running_server(f"--roster={path}", *flags, env=env, bouts=True) as server:
            assert f"{count} fighters" in titlebout("roster --server", server.address).out


@pytest.mark.slow
def test_a_server_takes_an_encoding(titlebout, tmp_path):
    head, first, *_ = sample_rows()
    (path := tmp_path / "roster.csv").write_bytes(as_csv([head, ["Иван", *first[1:]]], "cp1251"))
    with running_server(f"--roster={path}", "--encoding=cp1251", bouts=True) as server:
        assert "Иван" in titlebout("roster --server", server.address).out
