"""`titlebout world`."""

import csv
import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from titlebout_cli.commands import world as commands
from titlebout_cli.saves import destination
from titlebout_cli.saves.worlds import SavedWorld
from titlebout_engine.rosters import read_roster

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[2] / "stored"
ODD_NAME = '=<script>alert("x")</script>, Jr'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ok(titlebout):
    def invoke(line, *more):
        result = titlebout(line, *more)
        assert result.status == 0, result.err
        return result

    invoke("world new w.json --fighters 24 --seed 1")
    invoke("world run w.json --years 1")
    return invoke


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def world_in(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))["world"]


def assert_rankings_agree(ok, path, *lists):
    ranked, world = ok("rankings --json", *lists), world_in(path)
    report, fields = json.loads(ranked.out), ("wins", "losses", "draws", "stoppages")
    theirs = {r["name"]: [r[f] for f in fields] for r in report["fighters"] if not r["retired"]}
    fought = [each for each in world["fighters"] if "last_opponent" in each]
    assert theirs == {each["card"]["name"]: [each.get(f, 0) for f in fields] for each in fought}
    names = {each["id"]: each["card"]["name"] for each in fought}
    assert {line["holder"]["name"] for line in report["titles"] if line["holder"]} == {
        names[each["champion"]] for each in world["divisions"] if "champion" in each
    }
    assert (ranked.err, report["bouts"]) == ("", world["bouts"])


def test_steps_write_the_same_files_as_one_run_also_through_a_server(ok, server):
    for _ in range(3):
        ok("world run w.json --years 3")
    ok("world new one.json --fighters 24 --seed 1 --server", server.address)
    ok("world run one.json --years 10 --bouts-out one.csv --server", server.address)
    written = files()
    assert (written["w.json"], written["w-bouts.csv"]) == (written["one.json"], written["one.csv"])
    assert world_in("w.json")["edition"] == "realistic"


def test_the_list_ranks_as_the_world_does_and_retells_the_retired(ok):
    ok("world run w.json --years 24 --bouts-out later.csv")
    assert_rankings_agree(ok, "w.json", "w-bouts.csv", "later.csv")
    assert ok("rankings later.csv").out
    row = rows_of("later.csv")[0]
    assert int(row["red_row"]) not in [each["id"] for each in world_in("w.json")["fighters"]]
    told = json.loads(ok("world replay w.json --bouts later.csv --json", row["number"]).out)
    assert (told["method"], told["round"]) == (f"METHOD_{row['method']}", int(row["round"]))


def test_an_owner_books_and_plays_by_hand_and_names_stay_text(ok, titlebout, sample_file):
    roster = str(sample_file("roster", {(2, "name"): ODD_NAME}))
    ok("world new o.json --seed 1 --managed script --managed row:2 --roster", roster)
    assert "January 2000" in ok("world book o.json script row:2 --rounds 6").err
    ok("world run o.json --months 1")
    entered = ok("world result o.json script row:2 --winner red --method UD")
    booked, by_hand = (row for row in rows_of("o-bouts.csv") if row["red_row"] == "1")
    assert (booked["rounds"], booked["red_name"]) == ("6", f"'{ODD_NAME}")
    assert f"bout {by_hand['number']}" in entered.err
    assert "played by hand" in titlebout("world replay o.json", by_hand["number"]).err
    assert_rankings_agree(ok, "o.json", "o-bouts.csv")
    shown = ok("world show o.json --out page.html --out cards.csv").words
    assert all(part in shown for part in ("Champions", "Managed", "Heavyweight contenders"))
    page = Path("page.html").read_text(encoding="utf-8")
    assert ("&lt;script&gt;" in page, "<script" in page) == (True, False)
    assert len(read_roster("cards.csv").entries) == 16


def test_prospects_are_shown(ok):
    ok("world new big.json --fighters 200 --seed 1")
    assert "Prospects" in ok("world show big.json").out


def test_a_world_carries_its_house_pack(ok, titlebout):
    Path("rules").mkdir()
    Path("rules/gym.toml").write_text(
        'format = 2\nparent = "classic"\nnumbers.world.title_rounds = 15'
    )
    ok("world new g.json --fighters 12 --seed 1 --rules rules --edition gym")
    shutil.rmtree("rules")
    ok("world run g.json --years 1")
    title_bout = next(row for row in rows_of("g-bouts.csv") if row["title"])
    assert title_bout["rounds"] == "15"
    assert "Edition gym" in ok("world replay g.json", title_bout["number"]).out
    file = Path("g.json")
    file.write_text(file.read_text().replace("title_rounds = 15", "title_rounds = 10"))
    assert "does not fit its checksum" in titlebout("world run g.json --years 1").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("world new w.json", "exists"),
        ("world new x.json --fighters 10001", "--fighters: a world of 10001 is past the limit"),
        ("world run w.json", "give --years or --months"),
        ("world run w.json --years 1001", "--years: a run of 12012 months is past the limit"),
        ("world run w.json --years 1 --bouts-out notes.csv", "not a world's list"),
        ("world run w.json --years 1 --bouts-out cut.csv", "cut short"),
        ("world run w.json --years 1 --bouts-out w.json", "must end in .csv"),
        ("world run other.json --years 1 --bouts-out w-bouts.csv", "another world"),
        ("world run earlier.json --years 1 --bouts-out w-bouts.csv", "goes on to bout"),
        ("world run missing.json --years 1", "cannot be read"),
        ("world book w.json Nobody row:1", "RED: 'Nobody' fits no card"),
        ("world result w.json row:1 row:3 --method zap", "--method: is 'zap'"),
        ("world replay w.json 99999", "has no bout 99999"),
        ("world show w.json --out w-bouts.csv", "exists already"),
    ],
)
def test_a_refusal_loses_nothing(ok, titlebout, line, message):
    Path("notes.csv").write_text("mine\n")
    Path("cut.csv").write_bytes(Path("w-bouts.csv").read_bytes()[:2_000].rpartition(b",Class")[0])
    ok("world new other.json --fighters 24 --seed 2")
    ok("world new earlier.json --fighters 24 --seed 1")
    before, result = files(), titlebout(line)
    assert (bool(result.status), message in result.err, files()) == (True, True, before), result.err


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace('"points": 1', '"points": 2', 1), "is damaged"),
        (lambda text: text.replace('"file_version": 1', '"file_version": 2'), "upgrade titlebout"),
        (lambda _: "", "is not a world"),
    ],
)
def test_a_damaged_world_is_refused(ok, titlebout, damage, message):
    Path("w.json").write_text(damage(Path("w.json").read_text()))
    assert message in titlebout("world run w.json --years 1").err


def test_the_list_stays_as_it_was_if_the_world_cannot_be_replaced(ok, titlebout, monkeypatch):
    before, put = files(), destination._Draft.put_in_place

    def failing(draft):
        if draft._path == "w.json":
            raise OSError("the disk has gone")
        put(draft)

    monkeypatch.setattr(destination._Draft, "put_in_place", failing)
    assert "the disk has gone" in titlebout("world run w.json --years 1").err
    assert files() == before


def test_a_run_does_not_undo_another_commands_change(ok, titlebout, monkeypatch):
    before, text = files(), SavedWorld.text

    def meanwhile(saved):
        Path("w.json").write_bytes(b"newer")
        return text(saved)

    monkeypatch.setattr(SavedWorld, "text", meanwhile)
    assert "changed by another command" in titlebout("world run w.json --years 1").err
    assert files() == before | {"w.json": b"newer"}


def test_a_run_shows_its_progress(ok, monkeypatch):
    steps = []
    monkeypatch.setattr(commands, "progress_bar", contextmanager(lambda *_: iter([steps.append])))
    ok("world run w.json --years 2")
    assert (sum(steps), max(steps) < 4) == (24, True)


def test_the_stored_world_opens_retells_and_goes_on(ok):
    for name in ("world.json", "world-bouts.csv"):
        shutil.copy(STORED / name, name)
    for row in [row for row in rows_of("world-bouts.csv") if row["red_card"]][:3]:
        ok("world replay world.json", row["number"])
    ok("world run world.json --years 2")
    assert_rankings_agree(ok, "world.json", "world-bouts.csv")


@pytest.mark.parametrize("other", ["--fighters 24 --edition classic", "--fighters 36"])
def test_the_list_of_another_world_with_the_same_seed_is_refused(other, ok, titlebout):
    ok(f"world new other.json --seed 1 {other}")
    while int(world_in("other.json").get("bouts", 0)) < len(rows_of("w-bouts.csv")):
        ok("world run other.json --months 1")
    before = files()
    result = titlebout("world run other.json --months 1 --bouts-out w-bouts.csv")
    assert "lists the bouts of another world" in result.err
    assert files() == before


def test_a_result_that_is_entered_twice_counts_once(ok, titlebout):
    ok("world new two.json --fighters 2 --seed 1")
    ok(line := "world result two.json row:1 row:2 --winner red --method UD")
    before = files()
    assert "has this result as bout 1" in titlebout(line).err
    assert files() == before
    ok("world result two.json row:2 row:1 --winner blue --method UD")


def test_a_world_with_injuries_is_retold_and_ranked(ok):
    Path("rules").mkdir()
    Path("rules/hurt.toml").write_text('format = 3\nparent = "realistic"\noptions.injuries = true')
    ok("world new h.json --fighters 48 --seed 1 --rules rules --edition hurt")
    ok("world run h.json --years 4")
    stopped = next(row for row in rows_of("h-bouts.csv") if row["method"] == "TKO_INJURY")
    assert "by injury" in ok("world replay h.json", stopped["number"]).words
    assert_rankings_agree(ok, "h.json", "h-bouts.csv")
