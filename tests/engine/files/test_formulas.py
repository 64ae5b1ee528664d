"""Formulas, error cells and hidden rows, in every kind of table."""

import re

import pytest

from load.harness.sample_files import as_csv, as_xlsx, sample_rows, unzipped, zipped
from tests.engine.files.owner import CARDS, REFEREES
from tests.engine.files.specimens import FIGHTERS, changed, fighters_in, places, refusal_of
from titlebout_engine.rosters import house_deck, parse_deck, parse_roster, read_officials

ROWS, DECK = sample_rows(), sample_rows("deck")
UNSAVED = "the formula in cell {} was never worked out; open the file"


def edited(content, *changes):
    parts = unzipped(content)
    for old, new in changes:
        before, parts = parts, {name: re.sub(old, new, part) for name, part in parts.items()}
        assert parts != before
    return zipped(parts)


def with_result(cell, kind, result):
    """As a program writes it that asks for the workbook to be recalculated."""
    formula = (rb"><f>1</f><v ?/>", b' t="%b"><f>1</f>%b' % (kind, result))
    return edited(as_xlsx({cell: "=1"}, Heavy=ROWS), formula)


@pytest.mark.parametrize(
    ("kind", "result"), [(b"n", b""), (b"n", b"<v/>"), (b"n", b"<v>0</v>"), (b"str", b"")]
)
@pytest.mark.parametrize(("cell", "column"), [("A2", "Name"), ("T2", "Fatigued DEF")])
def test_a_formula_that_was_never_worked_out(kind, result, cell, column):
    roster = parse_roster(with_result(cell, kind, result))
    assert places(roster.faults) == [(2, column)]
    assert UNSAVED.format(cell) in roster.faults[0].message
    assert len(roster.entries) == len(FIGHTERS) - 1


def test_a_saved_result_is_read():
    zero = edited(with_result("T2", b"n", b"<v>0</v>"), (b' fullCalcOnLoad="1"', b""))
    assert fighters_in(zero)[0].fatigued_ratings.defense == 0
    assert fighters_in(with_result("T2", b"n", b"<v>7</v>"))[0].fatigued_ratings.defense == 7
    assert fighters_in(with_result("B2", b"str", b"<v></v>"))[0].nickname == ""


def test_formulas_that_are_not_read_do_no_harm():
    cells = {"CA1": "Notes", "CA2": "=1", "A18": "Total", "E18": "=SUM(E2:E17)"}
    assert fighters_in(as_xlsx(cells, Sums=[["=1"]], Heavy=ROWS)) == FIGHTERS


@pytest.mark.parametrize(
    ("cells", "cell"),
    [({"B1": "=1"}, "B1"), ({"A18": "=1"}, "A18"), ({"CA1": "Corner", "CA2": "=1"}, "CA2")],
)
def test_a_formula_passes_for_no_blank_heading_row_or_word(cells, cell):
    assert UNSAVED.format(cell) in parse_roster(as_xlsx(cells, Heavy=ROWS)).faults[0].message


def test_a_formula_in_a_deck_or_among_officials(tmp_path):
    (fault,) = refusal_of(parse_deck, as_xlsx({"C2": "=1"}, Cards=CARDS, Deck=DECK)).faults
    assert UNSAVED.format("C2") in fault.message
    (path := tmp_path / "book.xlsx").write_bytes(as_xlsx({"D2": "=1"}, Referees=REFEREES))
    (fault,) = refusal_of(read_officials, [path]).faults
    assert UNSAVED.format("D2") in fault.message


def test_an_error_in_tags_with_a_prefix():
    prefixed = (rb"<(/?)(c|v|row)\b", rb"<\1x:\2"), (b"<worksheet ", b'<worksheet xmlns:x="x" ')
    (fault,) = parse_roster(edited(as_xlsx({"S2": "#REF!"}, Heavy=ROWS), *prefixed)).faults
    assert str(fault) == "row 2, column Fatigued CFS: is '#REF!'; must be 1-20"


def test_a_stored_roster_keeps_an_error_as_its_text():
    roster = parse_roster(as_csv(changed((2, "Nickname", "#N/A"), (3, "Special", "#REF!"))))
    assert (roster.entries[0].fighter.nickname, roster.faults) == ("#N/A", ())
    assert places(roster.warnings) == [(2, "Nickname"), (3, "Special")]


def test_hidden_rows_are_read_and_named(tmp_path):
    def hiding(rows):
        return edited(as_xlsx(Main=rows), (b'<row r="([24])"', rb'<row r="\1" hidden="1"'))

    roster = parse_roster(hiding(ROWS))
    assert [entry.fighter for entry in roster.entries] == FIGHTERS
    heard = list(map(str, roster.warnings))
    assert parse_deck(hiding(DECK), heard.append) == house_deck()
    (path := tmp_path / "book.xlsx").write_bytes(hiding(REFEREES))
    assert len(read_officials([path], warn=heard.append).referees) == 3
    assert ["hidden rows are read like any other: 2 and 4;" in each for each in heard] == [True] * 3
