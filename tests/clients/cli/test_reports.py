import csv
import errno
import json
import os
import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from titlebout import TitleBoutError
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Method
from titlebout_cli import reports
from titlebout_cli.reports import bracket
from titlebout_cli.saves import reading
from titlebout_cli.saves.destination import replacing
from titlebout_cli.saves.tournaments import read_tournament
from titlebout_engine import Job, rosters
from titlebout_server.codec.cards import deck_message, fighter_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content, Limits

SINGLE = pb.TOURNAMENT_FORMAT_SINGLE_ELIMINATION
DOUBLE = pb.TOURNAMENT_FORMAT_DOUBLE_ELIMINATION
ROUND_ROBIN = pb.TOURNAMENT_FORMAT_ROUND_ROBIN
BIG_SEED = 2**64 - 5


@cache
def handlers():
    return Handlers(Limits(), content=Content())


@cache
def run(size, format, seed=BIG_SEED, repeat=1):
    """A real tournament's report and its messages of bouts."""
    cards = [fighter_message(entry.fighter) for entry in rosters.sample_roster().entries]
    tournament = pb.Tournament(format=format, seed=seed, repeat=repeat)
    tournament.deck.CopyFrom(deck_message(rosters.house_deck()))
    for index in range(size):
        entrant = tournament.entrants.add(row=index + 2, fighter=cards[index % len(cards)])
        entrant.fighter.name = f"Zoë {index}"
    request = pb.RunTournamentRequest(tournament=tournament)
    updates = list(handlers().stream("RunTournament", request, Job()))
    matches = [match for update in updates for match in update.matches.matches]
    standings = [each for update in updates for each in update.standings.standings]
    report = reports.Report(tournament, updates[0].start, matches, standings, updates[-1].summary)
    return report, [update.bouts for update in updates if update.HasField("bouts")]


def renamed(report, name):
    standings = [pb.Standing.FromString(each.SerializeToString()) for each in report.standings]
    for standing in standings:
        standing.name = standing.nickname = name
    return report._replace(standings=standings)


def csv_rows(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_report(path, report):
    with replacing() as begin:
        reports.write_report(path, report, begin)


def write_bouts(path, report, messages):
    with replacing() as begin:
        writer = reports.bouts_file(path, report.tournament.entrants, begin)
        writer.begin(report.start)
        for message in messages:
            writer.add(message)
        writer.end()


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind("{*}text")]


@pytest.fixture
def report():
    return run(5, SINGLE)[0]


@pytest.fixture
def saved_file(report, tmp_path):
    write_report(tmp_path / "cup.JSON", report)
    return tmp_path / "cup.JSON"


def test_the_summary_adds_up(report):
    summary = json.loads(reports.summary_json(report))
    assert (summary["seed"], summary["format"]) == (str(BIG_SEED), "SINGLE_ELIMINATION")
    assert [f"METHOD_{name}" for name in summary["methods"]] == Method.keys()[1:]
    counts = ("wins", "losses", "draws", "no_contests")
    fought = sum(standing[count] for standing in summary["standings"] for count in counts)
    assert fought / 2 == summary["bouts"] == sum(summary["methods"].values()) >= 4
    assert summary["matches"][-1]["stage_name"] == "Final"
    assert summary["matches"][-1]["winner"] == summary["standings"][0]["entrant"]


def test_repeats_give_odds_by_milestone(tmp_path):
    report, _ = run(5, SINGLE, repeat=20)
    standings = json.loads(reports.summary_json(report))["standings"]
    assert sum(each["titles"]["count"] for each in standings) == 20
    assert sum(each["reached"]["Final"]["count"] for each in standings) == 40
    write_report(tmp_path / "odds.csv", report)
    rows = csv_rows(tmp_path / "odds.csv")
    assert [float(row["titles_low"]) for row in rows] == [s["titles"]["low"] for s in standings]
    assert sum(int(row["Final_count"]) for row in rows) == 40


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+A1", "-A1", "@SUM(A1)", "  =A1", "\t=A1", "\r\n=A1", "\u200b=A1", "\uff1dA1"),
        *("007", "1e5", "3/4", "May 5", "5 pm", "$5", "(5)", "50%", "TRUE", "#N/A", "'Lil Joe"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, report, tmp_path):
    write_report(tmp_path / "a.csv", renamed(report, name))
    row = csv_rows(tmp_path / "a.csv")[0]
    assert row["name"] == row["nickname"] == f"'{name}"


@pytest.mark.parametrize("name", ["Zoë", "May", "50 Cent", "Jean-Luc", 'A, "B"\nC', "拳王 2"])
def test_ordinary_names_are_unmarked(name, report, tmp_path):
    write_report(tmp_path / "a.csv", renamed(report, name))
    assert [row["name"] for row in csv_rows(tmp_path / "a.csv")] == [name] * 5


def test_both_bout_files_list_every_bout(tmp_path):
    report, messages = run(12, ROUND_ROBIN)
    bouts = [bout for message in messages for bout in message.bouts]
    for name in ("b.csv", "b.json"):
        write_bouts(tmp_path / name, report, messages)
    whole = json.loads((tmp_path / "b.json").read_text())
    assert (whole["file_type"], whole["file_version"]) == ("titlebout.bouts", 1)
    assert whole["seed"] == str(report.tournament.seed)
    assert whole["fingerprint"] == report.start.tournament.expected_fingerprint
    items = whole["bouts"]
    assert len(bouts) == 66
    for bout, row, item in zip(bouts, csv_rows(tmp_path / "b.csv"), items, strict=True):
        assert "_" in row["seed"]
        assert int(row["seed"]) == int(item["seed"]) == bout.seed
        assert int(row["number"]) == item["number"] == bout.number
        assert int(row["round"]) == item["round"] == bout.round
        assert row["stage"] == item["stage"] == report.start.stages[bout.stage].name
        assert row["method"] == item["method"] == Method.Name(bout.method).removeprefix("METHOD_")
        assert row["red_name"] == item["red"]["name"] == f"Zoë {bout.red}"
        assert int(row["blue_row"]) == item["blue"]["row"] == bout.blue + 2
        winner = {1: f"Zoë {bout.red}", 2: f"Zoë {bout.blue}"}.get(bout.winner)
        assert (row["winner_name"] or None) == item["winner_name"] == winner
        cards = [{"red": card.red, "blue": card.blue} for card in bout.scorecards]
        assert item["scorecards"] == cards
        assert [{c: int(row[f"judge_{j}_{c}"]) for c in cards[0]} for j in "123"] == cards


def test_names_stay_text_among_the_bouts(tmp_path):
    report, messages = run(2, SINGLE)
    hostile = pb.Tournament(entrants=[{"fighter": {"name": '="a",1'}}] * 2)
    write_bouts(tmp_path / "b.csv", report._replace(tournament=hostile), messages)
    row = csv_rows(tmp_path / "b.csv")[-1]
    assert row["red_name"] == row["blue_name"] == row["winner_name"] == '\'="a",1'


def test_an_interruption_leaves_the_old_file(report, tmp_path):
    def interrupted():
        yield from run(5, SINGLE)[1]
        raise KeyboardInterrupt

    (tmp_path / "b.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_bouts(tmp_path / "b.csv", report, interrupted())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_full_disk_leaves_the_old_file(report, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(OSError, match=r"cannot write '.*a\.csv': No space left"):
        write_report(tmp_path / "a.csv", report)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_link_and_permissions_are_kept(report, tmp_path):
    real, link = tmp_path / "real", tmp_path / "link.csv"
    real.touch()
    real.chmod(0o640)
    link.symlink_to(real)
    write_report(link, report)
    assert link.is_symlink()
    assert (len(csv_rows(real)), real.stat().st_mode & 0o777) == (5, 0o640)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.xlsx", "must end in .md, .html, .csv, .json or .svg"),
        ("gone/a.csv", "there is no folder"),
        ("folder.csv", "it is a folder"),
        ("pipe.csv", "not a regular file"),
        ("loop.csv", "symbolic links"),
        ("a.svg", "an SVG shows a bracket"),
    ],
)
def test_a_bad_destination_is_refused(name, cause, tmp_path):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(TitleBoutError, match=f"^--out: .*{cause}"):
        reports.check_output_path(tmp_path / name, "--out", False)
    with pytest.raises(TitleBoutError, match=r"^--bouts-out: "):
        reports.check_bouts_path(tmp_path / name)


def test_an_unwritable_destination_is_refused(saved_file, monkeypatch):
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(TitleBoutError, match="read-only"):
        reports.check_bouts_path(saved_file)
    with pytest.raises(TitleBoutError, match="is not writable"):
        reports.check_bouts_path(saved_file.with_name("new.csv"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_resaved_file_replays(encoding, report, saved_file):
    text = json.dumps(json.loads(saved_file.read_text()), indent="\t", ensure_ascii=False)
    saved_file.write_text(text, encoding=encoding, newline="\r\n")
    tournament, _ = read_tournament(saved_file)[:2]
    assert tournament.entrants == report.tournament.entrants
    assert tournament.deck == report.tournament.deck
    bout = run(5, SINGLE)[1][-1].bouts[-1]
    request = pb.ReplayTournamentBoutRequest(tournament=tournament, number=bout.number)
    assert handlers().call("ReplayTournamentBout", request, Job()).listed == bout


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (r"(?s).+", "", "does not start as a JSON object"),
        (r"(?s).+", '{"fighters": []}', "is not a tournament saved by"),
        (r"(?s).+", '{"a":' * 20_000, "nested too deeply"),
        (r'(?s)"deck".+', "", "cut short"),
        ('"file_version": 1', '"file_version": 2', "upgrade titlebout"),
        ("titlebout.tournament", "titlebout.bouts", "its file_type is not"),
        ('"tournament"', '"turnament"', "no object under 'tournament'"),
        ('"seeding"', '"seedling"', 'no field named "seedling"'),
        ('"seeding"', '"format"', "'format' twice"),
        ('"entrants"', '"entrant"', "entrants is missing"),
        ('"seed"', '"sead"', "seed is missing"),
        (f'"{BIG_SEED}"', "1.8446744073709552e18", "rounded"),
        (f'"{BIG_SEED}"', '"1.84467E+18"', "rounded"),
        (f'"{BIG_SEED}"', "1844674407370955200", "rounded"),
        (f'"{BIG_SEED}"', f'"{2**64}"', "seed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_in_one_line(pattern, replacement, cause, saved_file):
    saved_file.write_text(re.sub(pattern, replacement, saved_file.read_text()))
    with pytest.raises(TitleBoutError, match=rf"\A.*cup\.JSON: .*{cause}.*\Z"):
        read_tournament(saved_file)


def test_a_file_of_the_first_version_still_opens():
    # People keep these files, so this one is never written anew.
    tournament, house_rules = read_tournament(Path(__file__).with_name("saved-version-1.json"))[:2]
    assert (tournament.format, tournament.seed, house_rules) == (SINGLE, 7, "")
    assert (len(tournament.entrants), len(tournament.deck.cards)) == (2, 100)


def test_a_missing_or_huge_file_is_refused(saved_file, monkeypatch):
    with pytest.raises(TitleBoutError, match="cannot be read: No such file"):
        read_tournament(saved_file.with_name("gone.json"))
    monkeypatch.setattr(reading, "MOST_BYTES", 1_000)
    with pytest.raises(TitleBoutError, match="larger than 1,000 bytes"):
        read_tournament(saved_file)


@pytest.mark.parametrize("format", [SINGLE, DOUBLE])
def test_every_match_has_its_own_place(format):
    for size in range(2, 35):
        report, _ = run(size, format)
        sections = bracket.sections(report)
        assert sum(len(section.boxes) for section in sections) == len(report.matches)
        for section in sections:
            taken = [(box.column, box.row + side) for box in section.boxes for side in (-1, 0, 1)]
            assert len(set(taken)) == len(taken)
            at = {(box.column, box.row): box for box in section.boxes}
            for box in section.boxes:
                for row in box.feeders:
                    (winner,) = (side.label for side in at[box.column - 1, row].sides if side.won)
                    assert winner in [side.label for side in box.sides]


def test_a_small_bracket_is_drawn():
    stages = [{"name": name, "bracket": pb.BRACKET_WINNERS} for name in ("Semi-finals", "Final")]
    matches = [
        pb.Match(first=0, winner=0),
        pb.Match(position=1, first=1, second=2, second_wins=1, winner=2),
        pb.Match(stage=1, first=0, second=2, winner=0, decided_by_seeding=True),
    ]
    standings = [
        pb.Standing(entrant=index, seeded=index + 1, row=index + 2, name=name, nickname=nickname)
        for index, (name, nickname) in enumerate([("Al", ""), ("Bo", "Kid"), ("Bo", "")])
    ]
    report = reports.Report(None, pb.TournamentStart(stages=stages), matches, standings, None)
    assert reports.bracket_lines(report, 80) == [
        "Semi-finals        Final",
        "",
        "1 Al",
        "-----------------+",
        "(bye)            | 1 Al          *0",
        "                 +-----------------",
        "2 Bo (Kid)     0 | 3 Bo (row 4)   0",
        "-----------------+",
        "3 Bo (row 4)   1",
        "",
        "Champion: Al, row 2",
        "Seeds stand before the names, and bouts won after them.",
        "* Level after the rematches, so the higher seed advanced.",
        'Seed 2 is Bo "Kid", row 3.',
        "Seed 3 is Bo, row 4.",
    ]


@pytest.mark.parametrize("width", [20, 41, 80])
def test_a_large_field_shows_its_last_stages(width):
    lines = reports.bracket_lines(renamed(run(23, DOUBLE)[0], "拳王\x1b[2J" * 9), width)
    assert max(map(cell_len, lines)) <= width
    assert all(line.isprintable() for line in lines)
    assert "Too wide to show" in " ".join(lines)
    assert "Winners' final" in " ".join(lines)


def test_leagues_and_repeats_have_no_bracket():
    assert reports.bracket_lines(run(12, ROUND_ROBIN)[0], 80) == []
    assert reports.bracket_lines(run(5, SINGLE, repeat=20)[0], 80) == []


def test_the_reset_is_drawn_only_if_fought(tmp_path):
    seen = set()
    for seed in range(12):
        report, _ = run(3, DOUBLE, seed)
        fought = report.matches[-1].stage == len(report.start.stages) - 1
        write_report(tmp_path / "a.svg", report)
        assert ("Grand final reset" in svg_texts(tmp_path / "a.svg")) == fought
        assert ("reset" in " ".join(reports.bracket_lines(report, 80))) == fought
        seen.add(fought)
    assert seen == {True, False}


def test_names_stay_text_in_svg(report, tmp_path):
    write_report(tmp_path / "a.svg", renamed(report, "<b>&\0\uffff"))
    texts = svg_texts(tmp_path / "a.svg")
    assert r"1 <b>&\x00\uffff (<b>&\x00\uffff)" in texts
    assert texts.count("(bye)") == 3
