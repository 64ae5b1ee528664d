import csv
import io
import json
import re
import signal
import sys
import threading
from importlib.resources import files
from pathlib import Path

import openpyxl
import pytest

from titlebout_engine.rosters import FighterIndex
from titlebout_server.handlers.registry import Handlers

KNOCKOUT = "tournament --format single-elimination --seed 7"
pytestmark = pytest.mark.usefixtures("server")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "format", ["round-robin", "single-elimination", "double-elimination", "swiss"]
)
def test_the_result_is_that_of_the_server(titlebout, server, format):
    line = f"tournament --format {format} --seed 7 --bouts-per-pairing 2 --rounds 6"
    result = json.loads(titlebout(f"{line} --json --server", server.address).out)
    assert json.loads(titlebout(f"{line} --json --threads 1").out) == result
    assert result["seed"] == "7"
    assert result["bouts"] == sum(result["methods"].values()) >= 30
    shown = titlebout(line)
    assert (shown.status, shown.err) == (0, "")
    for place, each in enumerate(result["standings"], 1):
        if each["name"] == "Roscoe Tillery":
            each["name"] += f" ({each['nickname']})"
        assert "{} {name} {row} {wins} {losses} {draws}".format(place, **each) in shown.words
    assert ("Semi-finals" in shown.out) == (format == "single-elimination")


def test_repeats_show_title_odds(titlebout):
    odds = titlebout(f"{KNOCKOUT} --repeat 50").out.partition("Title odds")[2]
    assert "95% interval" in odds
    assert "Semi-finals" in odds
    shares = [line.split(" to ")[0].split()[-2] for line in odds.splitlines() if " to " in line]
    assert sum(float(share[:-1]) for share in shares if share != "-") == 100


def test_names_stay_text(titlebout, sample_file):
    roster = sample_file("roster", {(2, "name"): "[red]Otis"})
    assert titlebout(f"{KNOCKOUT} --roster", roster).out.count("[red]Otis") > 1


def test_a_terminal_shows_progress(titlebout, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("TTY_COMPATIBLE")
    monkeypatch.setattr(sys, "stderr", screen)
    assert titlebout(KNOCKOUT).status == 0
    assert "100%" in screen.getvalue()


def test_a_bout_is_replayed_from_the_file_alone(titlebout, server, sample_file):
    roster = sample_file("roster")
    titlebout(f"{KNOCKOUT} --rounds 3 --out t.json --bouts-out b.csv --roster", roster)
    Path(roster).unlink()
    *_, final = csv.DictReader(Path("b.csv").read_text(encoding="utf-8-sig").splitlines())
    line = f"replay t.json {final['number']}"
    retold = json.loads(titlebout(f"{line} --json").out)
    assert int(retold["bout"]["setup"]["seed"]) == int(final["seed"])
    assert retold["bout"]["setup"]["options"]["rounds"] == 3
    shown = titlebout(line)
    assert retold["bout"]["sentence"] in shown.words
    assert titlebout(f"{line} --server", server.address) == shown
    assert len(titlebout(f"{line} --verbose").out) > len(shown.out)
    assert titlebout("replay t.json 9999").err.startswith("titlebout: NUMBER: ")

    saved = Path("t.json")
    saved.write_text(saved.read_text().replace(retold["bout"]["setup"]["fingerprint"], "other"))
    refused = titlebout(line)
    assert (refused.status, refused.out) == (1, "")
    assert "t.json: tournament.expected_fingerprint: differs" in refused.err


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--format ladder", "--format"),
        ("--seeding age", "--seeding"),
        ("--swiss-rounds 3", "--swiss-rounds"),
        ("--bouts-per-pairing 0", "--bouts-per-pairing"),
        ("--repeat 0", "--repeat"),
        ("--threads 0", "--threads"),
        ("--rounds 0", "--rounds"),
        ("--red-style boxer", "--red-style"),
        ("--scheduler {address} --server {address}", "--scheduler"),
    ],
)
def test_a_mistake_names_its_flag(titlebout, server, flags, named):
    refused = titlebout(f"{KNOCKOUT} {flags.format(address=server.address)}")
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert named in refused.err


@pytest.mark.parametrize(
    "flags",
    [
        "--out result.doc",
        "--out missing/result.csv",
        "--out bracket.svg --repeat 2",
        "--bouts-out missing/bouts.csv",
        "--out same.csv --bouts-out ./same.csv",
    ],
)
def test_a_bad_path_is_refused_before_any_work(titlebout, monkeypatch, flags):
    monkeypatch.delattr(Handlers, "stream")
    refused = titlebout(f"{KNOCKOUT} {flags}")
    assert refused.status
    assert "out: " in refused.err


def test_a_cluster_without_dask_is_reported(titlebout, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    failed = titlebout(f"{KNOCKOUT} --scheduler", server.address)
    assert failed.status == 1
    assert failed.err.startswith("titlebout: --scheduler: needs Dask")


def test_an_interrupt_stops_the_work_and_keeps_the_files(titlebout, monkeypatch, tmp_path):
    stream, stopped = Handlers.stream, threading.Event()

    def interrupted(*arguments):
        try:
            for count, update in enumerate(stream(*arguments)):
                if count == 8:
                    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                yield update
        finally:
            stopped.set()

    monkeypatch.setattr(Handlers, "stream", interrupted)
    before = {"t.json": "an old result", "b.csv": "old bouts"}
    for name, text in before.items():
        Path(name).write_text(text)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        ended = titlebout(f"{KNOCKOUT} --repeat 1000000 --out t.json --bouts-out b.csv --overwrite")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (ended.status, ended.out) == (130, "")
    assert stopped.wait(30)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("output", ["--out", "--bouts-out"])
@pytest.mark.parametrize("name", ["roster", "deck"])
def test_no_output_replaces_an_input(titlebout, name, output):
    content = next(files("titlebout_engine").rglob(f"{name}.csv")).read_bytes()
    Path("ours.csv").write_bytes(content)
    refused = titlebout(f"{KNOCKOUT} --{name} ours.csv {output} ./ours.csv")
    assert refused.err == f"titlebout: {output}: is the same file as --{name}\n"
    assert Path("ours.csv").read_bytes() == content


def test_one_tactic_is_everyones_and_replays(titlebout):
    shown = titlebout(f"{KNOCKOUT} --rounds 2 --tactic inside --out cup.json")
    assert "Red tactic inside, blue tactic inside" in shown.words
    assert "fight inside" in titlebout("replay cup.json 1").words
    assert titlebout(f"{KNOCKOUT} --tactic wild").err.startswith("titlebout: --tactic: ")


CARD = "tournament --format pairings --pairings card.csv --seed 7"
STORED = Path(__file__).parents[2] / "stored"


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def write_card(*lines):
    Path("card.csv").write_text("\n".join(["Red,Blue,Rounds,Title", *lines]), encoding="utf-8")


def rows_entered(titlebout, flags, *more):
    result = json.loads(titlebout(f"{KNOCKOUT} --json {flags}", *more).out)
    return [each["row"] for each in sorted(result["standings"], key=lambda s: s["entrant"])]


def test_a_card_is_fought_as_written_and_replays(titlebout, server):
    write_card("row:5,granberry,1,X", "Undercard", "row:3,row:5,,no", "row:2,row:3,15,=World")
    shown = titlebout(f"{CARD} --rounds 4 --out t.json --bouts-out b.csv --bouts-out b.json")
    assert "Pairings: 3 entrants, 3 bouts" in shown.out
    assert all(words in shown.words for words in ("1 of 1 Title", "of 4 3", "of 15 =World"))
    assert "row 3: is skipped as a note" in shown.err
    assert titlebout(f"{CARD} --rounds 4 --server", server.address).out == shown.out
    rows = rows_of("b.csv")
    assert [row["red_row"] + row["blue_row"] for row in rows] == ["52", "35", "23"]
    assert [row["title"] for row in rows] == ["Title", "", "'=World"]
    bouts = json.loads(Path("b.json").read_text())["bouts"]
    assert [bout.get("title") for bout in bouts] == ["Title", None, "=World"]
    Path("card.csv").unlink()
    for bout, rounds in zip(bouts, (1, 4, 15), strict=True):
        retold = titlebout(f"replay t.json {bout['number']} --json")
        setup = json.loads(retold.out)["bout"]["setup"]
        assert (setup["seed"], setup["options"]["rounds"], retold.err) == (bout["seed"], rounds, "")


def test_titles_follow_their_pairing_through_repeats(titlebout):
    write_card("row:2,row:3", "row:4,row:5,,World", "row:2,row:6")
    titlebout(f"{CARD} --bouts-per-pairing 2 --repeat 3 --bouts-out b.csv")
    assert [row["title"] for row in rows_of("b.csv")] == ["", "", "World", "World", "", ""] * 3


def test_a_long_card_shows_its_first_results(titlebout):
    write_card(*["row:2,row:3,1"] * 130)
    shown = titlebout(CARD).out
    assert (shown.count("1 of 1"), "And 30 more" in shown) == (100, True)


def test_every_fault_of_a_card_is_listed_before_any_bout(titlebout, monkeypatch):
    monkeypatch.delattr(Handlers, "stream")
    write_card(
        "Granbery,row:3", "row:2,Granberry", "row:2,row:3,16", "Granberry,", "row:99,Granbery"
    )
    refused = titlebout(CARD)
    assert (refused.status, refused.out) == (2, "")
    places = [(2, "Red"), (3, "Blue"), (4, "Rounds"), (5, "Blue"), (6, "Red"), (6, "Blue")]
    named = [line.split(": ")[2] for line in refused.err.splitlines()]
    assert named == [f"row {row}, column {column}" for row, column in places]


@pytest.mark.parametrize(("rows", "cause"), [(0, "has no bouts"), (100_000, "max_file_rows")])
def test_an_empty_or_huge_card_is_refused(titlebout, rows, cause):
    write_card(*(f"a{row},b{row}" for row in range(rows)))
    refused = titlebout(CARD)
    assert (refused.status, refused.err.count("\n"), cause in refused.err) == (2, 1, True)


def test_a_card_for_another_roster_gets_its_first_faults_and_a_count(titlebout, monkeypatch):
    suggested = []
    monkeypatch.setattr(FighterIndex, "_nearest", lambda _, name: suggested.append(name))
    write_card(*(f"nobody {row},no one {row}" for row in range(2000)), "otis,row:3")
    refused = titlebout(CARD)
    *first, count = refused.err.splitlines()
    assert (refused.status, len(first), len(suggested)) == (2, 20, 20)
    assert "row 2, column Red: 'nobody 0' fits no card" in first[0]
    assert re.search("card.csv: and 3,?980 more faults$", count)


def test_everyday_words_for_no_title(titlebout):
    none = ["Non-title", "non title bout", "No title", "Not for the belt", "Exhibition", "N/A", "-"]
    named = ["North", "No. 1 Contender", "\U0001f3c6"]
    write_card(*(f"otis,row:3,1,{title}" for title in none + named))
    titlebout(CARD, "--bouts-out", "b.csv")
    assert [row["title"] for row in rows_of("b.csv")] == [""] * len(none) + named


def test_a_card_tells_of_formulas_errors_and_hidden_rows(titlebout):
    book = openpyxl.Workbook()
    for row in (["Red", "Blue", "Title"], ["otis", "=A9"], ["otis", "row:3", "#REF!"]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save("card.xlsx")
    hidden, formula, error = titlebout(CARD.replace(".csv", ".xlsx")).err.splitlines()
    assert "hidden rows are read like any other: 3;" in hidden
    assert "row 2, column Blue: the formula in cell B2 was never worked out" in formula
    assert "row 3, column Title: is #REF!" in error


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--format pairings", "--pairings"),
        ("--format swiss --pairings card.csv", "--pairings"),
        ("--format pairings --pairings card.csv --entrants 4", "--entrants"),
        ("--format pairings --pairings card.csv --out card.csv", "--out"),
        *((f"--format swiss --entrants {who}", "--entrants") for who in (1, 17, "otis", "zz,otis")),
        ("--format swiss --entrants otis,row:2,row:3", "--entrants"),
        ("--format swiss --groups 2", "--groups"),
        ("--format groups --groups 9", "--groups"),
        ("--format groups --groups 0", "--groups"),
        ("--format groups --advancing 5", "--advancing"),
        *((f"--format groups --final-rounds {n}", "--final-rounds") for n in ("12,16", "long")),
        *((f"--format swiss --tie-breaks {t}", "--tie-breaks") for t in ("age", "wins,wins")),
    ],
)
def test_a_mistake_of_an_organiser_names_its_flag(titlebout, flags, named):
    write_card("row:2,row:3")
    refused = titlebout(f"tournament {flags}")
    assert refused.status == 2
    assert refused.err.startswith(f"titlebout: {named}: ")


def test_entrants_are_picked_by_name(titlebout, sample_file):
    roster = sample_file("roster", {(4, "name"): "Smith, Joe", (6, "name"): "Smith, Al, Jr."})
    flags = f"--roster {roster} --entrants row:9 --entrants"
    assert rows_entered(titlebout, flags, "smith, al, jr,otis, Smith,Joe") == [9, 6, 2, 4]


def test_the_best_rated_are_the_top_seeds(titlebout):
    standings = json.loads(titlebout(f"{KNOCKOUT} --json").out)["standings"]
    best = sorted(each["row"] for each in standings if each["seeded"] <= 5)
    assert rows_entered(titlebout, "--entrants 5") == best


def test_groups_are_shown_before_their_bracket_in_every_file(titlebout):
    shown = titlebout(
        "tournament --format groups --groups 2 --advancing 2 --entrants 7 --seed 7 --rounds 3 "
        "--final-rounds 12,15 --tie-breaks head-to-head,wins --out a.csv --out a.svg --out a.json"
    )
    groups, _, bracket = shown.words.partition("Semi-finals")
    rows, drawing = rows_of("a.csv"), Path("a.svg").read_text(encoding="utf-8")
    for row in rows:
        table = groups.split("Group ")[int(row["group"])]
        assert "{group_place} {name} {group_points}".format(**row) in table
        assert f">{row['seeded']} {row['name']}<" in drawing
    assert f"Champion: {rows[0]['name']}" in bracket
    assert all(f">{text}<" in drawing for text in ("Group 1", "Group 2", "Final"))
    saved = json.loads(Path("a.json").read_text())["tournament"]
    assert saved["final_rounds"] == [12, 15]
    assert saved["tie_breaks"] == ["TIE_BREAK_HEAD_TO_HEAD", "TIE_BREAK_WINS"]


@pytest.mark.parametrize(
    "flags", ["round-robin --repeat 2", "groups", "pairings --pairings card.csv"]
)
def test_namesakes_are_told_apart_wherever_they_stand(titlebout, sample_file, monkeypatch, flags):
    monkeypatch.setenv("COLUMNS", "160")
    nicknames = {2: "Young", 3: "Old", 4: "Same", 5: "Same"}
    changes = {(row, "nickname"): nickname for row, nickname in nicknames.items()}
    roster = sample_file("roster", changes | {(row, "name"): "Kid" for row in nicknames})
    write_card("young,old", "row:4,row:5")
    shown = titlebout(f"tournament --seed 7 --format {flags} --roster", roster).words
    assert all(shown.count(f"Kid ({tag})") > 1 for tag in ("Young", "Old", "row 4", "row 5"))


def test_the_first_releases_swiss_of_five_replays_as_it_was(titlebout):
    for row in rows_of(STORED / "swiss-bouts.csv"):
        retold = titlebout("replay --json", str(STORED / "swiss.json"), row["number"])
        assert (retold.status, retold.err) == (0, "")
        bout = json.loads(retold.out)["bout"]
        assert [bout["setup"][side]["name"] for side in ("red", "blue")] == [
            row["red_name"],
            row["blue_name"],
        ]
        assert (bout["method"], bout["round"]) == (f"METHOD_{row['method']}", int(row["round"]))
        assert int(bout["setup"]["seed"]) == int(row["seed"])


def test_the_released_columns_and_keys_stay(titlebout):
    titlebout("tournament --format swiss --out a.json --bouts-out b.csv")
    old, new = (json.loads(path.read_bytes()) for path in (STORED / "swiss.json", Path("a.json")))
    assert [key for key in new if key != "checksum"] == list(old)
    assert list(new["standings"][0]) == list(old["standings"][0])
    released = rows_of(STORED / "swiss-bouts.csv")[0]
    assert list(rows_of("b.csv")[0]) == [*released, "title", "date", "division"]


@pytest.mark.parametrize("is_released", [True, False])
@pytest.mark.parametrize("edit", ["card", "result"])
def test_an_edited_file_contradicts_its_results(titlebout, is_released, edit):
    titlebout("tournament --format round-robin --seed 7 --out t.json")
    saved = json.loads((STORED / "swiss.json" if is_released else Path("t.json")).read_bytes())
    if edit == "card":
        saved["tournament"]["entrants"][saved["standings"][0]["entrant"]]["fighter"][
            "endurance"
        ] = 1
    else:
        saved["standings"][0]["wins"] += 1
    Path("t.json").write_text(json.dumps(saved))
    refused = titlebout("replay t.json 3")
    assert (refused.status, refused.out) == (1, "")
    assert "bout 3 contradicts the file's results" in refused.err


def test_only_an_edited_file_is_fought_again(titlebout, monkeypatch):
    titlebout(f"{KNOCKOUT} --out t.json")
    Path("edited.json").write_text(Path("t.json").read_text().replace("The Anvil", "Anvil"))
    retold = titlebout("replay edited.json 3")
    assert (retold.status, retold.out, "edited.json: was edited" in retold.err) == (1, "", True)
    monkeypatch.delattr(Handlers, "stream")
    assert titlebout("replay t.json 3")[::2] == (0, "")


def test_a_card_is_found_in_a_workbook(titlebout):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("June")
    for row in (
        ["Red", "Blue", "Rounds", "Title"],
        ["otis", "row:3", 1, True],
        ["otis", "row:4", 2.0, False],
    ):
        sheet.append(row)
    book.save("card.xlsx")
    assert titlebout(CARD.replace(".csv", ".xlsx"), "--bouts-out", "b.csv").err == ""
    assert [(row["blue_row"], row["title"]) for row in rows_of("b.csv")] == [
        ("3", "Title"),
        ("4", ""),
    ]
