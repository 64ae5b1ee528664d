import json

import pytest

from load.harness.sample_files import as_csv, as_xlsx, sample_rows
from titlebout_server.handlers.bout_setup import load_defaults
from titlebout_server.handlers.packs import Packs
from titlebout_server.settings import Content, Limits

FAULTS = {(2, "Fresh KD1"): 11, (2, "Style"): "X", (5, "Fresh CFB"): "many"}


def test_the_samples_are_listed(titlebout, server):
    listed = titlebout("roster")
    assert (listed.status, listed.err) == (0, "")
    assert "12 Roscoe Tillery Early years slugger 6 8/11" in listed.words
    assert "16 fighters" in listed.words
    assert titlebout("roster --server", server.address) == listed


@pytest.mark.parametrize("command", ["roster", "bout lamb stilts --roster"])
def test_every_fault_has_a_line(titlebout, sample_file, command):
    status, out, err = titlebout(command, sample_file("roster", FAULTS))
    assert (status, out) == (2, "")
    places = {line.split(": ")[2] for line in err.splitlines()}
    assert places == {f"row {row}, column {column}" for row, column in FAULTS}


def test_json_is_printed_for_a_faulty_file(titlebout, sample_file, server):
    path = sample_file("roster", FAULTS)
    result = titlebout("roster --json", path)
    reply = json.loads(result.out)
    assert (result.status, reply["fault_count"], len(reply["fighters"])) == (2, 3, 14)
    assert titlebout("roster --json", path, "--server", server.address) == result


@pytest.mark.parametrize("command", ["roster", "bout row:2 stilts --roster"])
def test_a_warning_stops_nothing(titlebout, sample_file, server, command):
    status, out, err = titlebout(command, sample_file("roster", {(2, "Hook 3"): 1}), "--json")
    assert status == 0
    assert "Otis Granberry" in str(json.loads(out))
    assert "warning: " in err
    assert "row 2, column Hook 3: " in err


def test_a_faulty_deck(titlebout, sample_file):
    path = sample_file("deck", {(2, "count"): 10, (9, "control"): 0})
    status, _, err = titlebout("bout lamb stilts --deck", path)
    first, second = err.splitlines()
    assert (status, "row 2" in first, "row 9" in second) == (2, True, True)


def test_several_sheets(titlebout, tmp_path, server):
    headings, *rows = sample_rows()
    path = tmp_path / "league.xlsx"
    path.write_bytes(as_xlsx(A=[headings, rows[0]], B=[headings, rows[1]], C=[headings, rows[2]]))
    result = titlebout("roster --sheet C --sheet A", str(path))
    assert [row[1] for row in result.rows[2:4]] == ["Walt", "Otis"]
    assert titlebout("roster --sheet C --sheet A", str(path), "--server", server.address) == result


def test_a_named_encoding(titlebout, tmp_path, server):
    headings, first, *_ = sample_rows()
    path = tmp_path / "league.csv"
    path.write_bytes(as_csv([headings, ["Иван Гром", *first[1:]]], "cp1251"))
    for where in ([], ["--server", server.address]):
        status, out, err = titlebout("roster --encoding cp1251", str(path), *where)
        assert (status, "Иван Гром" in out, err) == (0, True, "")
        status, _, err = titlebout("roster --encoding hex", str(path), *where)
        assert (status, "'hex' is not an encoding of text" in err) == (2, True)


def test_a_long_roster_has_a_printable_line_for_each_card(titlebout, tmp_path):
    headings, first, *_ = sample_rows()
    path = tmp_path / "league.csv"
    path.write_bytes(as_csv([headings, *([f"[b]Kid\x1b{n}", *first[1:]] for n in range(400))]))
    lines = titlebout("roster", str(path)).out.splitlines()[2:402]
    assert [line.split()[0] for line in lines] == [str(row) for row in range(2, 402)]
    assert all(line.isprintable() and "[b]Kid" in line for line in lines)
    assert len({line.index("The Anvil") for line in lines}) == 1


def test_a_fighters_own_corner_reads_back_from_json(titlebout, tmp_path):
    headings, first, *_ = sample_rows()
    own = ["Corner", "Trainer", "Usual Style", "Tactic"], ["very good", "poor", "s", "cover up"]
    path = tmp_path / "league"
    path.write_bytes(as_csv([headings + own[0], first + own[1]]))
    before = titlebout("roster --json", str(path)).out
    path.write_text(before, encoding="utf-8")
    after = json.loads(titlebout("roster --json", str(path)).out)
    fighter = after["fighters"][0]["fighter"]
    assert (fighter["tactic"], after["warnings"]) == ("TACTIC_COVER_UP", [])
    assert fighter == json.loads(before)["fighters"][0]["fighter"]


def test_a_deck_is_read_in_the_named_encoding(titlebout, tmp_path):
    rows = sample_rows("deck")
    rows[0].append("備考")
    (deck := tmp_path / "deck.csv").write_bytes(as_csv(rows, "cp932"))
    fought = titlebout("bout otis row:3 --seed 1 --encoding cp932 --deck", str(deck))
    assert (fought.status, fought.err.count("\n"), "'備考'" in fought.err) == (0, 1, True)
    (roster := tmp_path / "roster.csv").write_bytes(as_csv([*sample_rows()[:2], ["注"]], "cp932"))
    content = Content(roster=roster, deck=deck, encoding="cp932")
    of_roster, of_deck = load_defaults(Packs(Limits.max_text), content, Limits()).warnings
    assert ("'注'" in of_roster, "'備考'" in of_deck) == (True, True)
