import re
from datetime import date, time

import pytest

from load.harness.sample_files import as_csv, as_xlsx, sample_rows, unzipped, zipped
from tests.engine.files.specimens import (
    FIGHTERS,
    changed,
    fighters_in,
    places,
    refusal_of,
    two_row_headings,
    whole_file_fault,
)
from titlebout_engine import Reason
from titlebout_engine.rosters import find_fighter, parse_roster, sample_roster

ROWS = sample_rows()
SHEET = "xl/worksheets/sheet1.xml"
PLAIN = as_xlsx(Heavy=ROWS)
DIVISIONS = as_xlsx(Notes=[["Name", "Phone"]], Heavy=ROWS[:3], Light=[ROWS[0], ROWS[5]], Blank=[])


def test_a_workbook_reads_like_its_csv():
    assert parse_roster(PLAIN) == sample_roster()


def test_rows_count_from_the_top_of_the_sheet():
    roster = parse_roster(as_xlsx(Heavy=[[], [], *(["", *row] for row in ROWS[:2])]))
    assert roster.entries == ((4, FIGHTERS[0]),)


def test_the_only_roster_among_the_sheets_is_picked():
    assert fighters_in(as_xlsx(Blank=[], Notes=[["x"]], Heavy=ROWS[:2])) == FIGHTERS[:1]


@pytest.mark.parametrize("sheet", ["Light", " light"])
def test_a_named_sheet(sheet):
    assert fighters_in(DIVISIONS, sheet=sheet) == [FIGHTERS[4]]


@pytest.mark.parametrize("sheet", ["", "Middle"])
def test_the_fault_lists_the_sheets_that_look_like_rosters(sheet):
    assert whole_file_fault(DIVISIONS, sheet=sheet).endswith("a roster: 'Heavy', 'Light'")


def test_a_sheet_named_for_a_text_file_is_a_warning():
    assert places(parse_roster(as_csv(ROWS), "Heavy").warnings) == [(0, "")]


def test_errors_and_flags_are_not_numbers():
    roster = parse_roster(as_xlsx({"R2": "#DIV/0!", "F3": True, "F4": 9 + 2e-15}, Heavy=ROWS[:4]))
    assert places(roster.faults) == [(2, "Fatigued CFB"), (3, "Fresh CFB")]
    assert roster.entries == ((4, FIGHTERS[2]),)


def test_a_far_cell_with_only_a_style_does_no_harm():
    parts = unzipped(PLAIN)
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", far)
    assert fighters_in(zipped(parts)) == FIGHTERS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"</sheetData>", b""),
        (b'r="A2"', b'r="A0"'),
        (b'r="A2"', b'r="A99999999999"'),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        (b"</sheetData>", b"<a>" * 200 + b"</a>" * 200 + b"</sheetData>"),
        (b'r="C2" t="n"', b'r="C2" t="unheard"'),
    ],
)
def test_a_damaged_sheet(old, new):
    parts = unzipped(PLAIN)
    parts[SHEET] = parts[SHEET].replace(old, new)
    assert "not a readable XLSX" in whole_file_fault(zipped(parts))


def test_other_archives():
    assert "not a readable XLSX" in whole_file_fault(PLAIN[:-100])
    assert "ODS" in whole_file_fault(zipped({"mimetype": b"spreadsheet", "content.xml": b"<a/>"}))


def test_columns_count_from_the_left_of_the_sheet():
    (fault,) = parse_roster(as_xlsx(Heavy=[["", "", "Name", *ROWS[0]]])).faults
    assert "columns C and D" in fault.message


def merged(rows, *ranges):
    parts = unzipped(as_xlsx(Heavy=rows))
    cells = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    merges = f"</sheetData><mergeCells>{cells}</mergeCells>".encode()
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", merges)})


def test_a_merged_rating_holds_for_every_cell_that_it_covers():
    covered = [(2, "Fatigued CFS", ""), (3, "Fatigued CFB", ""), (3, "Fatigued CFS", "")]
    cards = fighters_in(merged(changed((2, "Fatigued CFB", "5"), *covered), "R2:S3"))
    assert [card.fatigued_ratings[:2] for card in cards[:3]] == [(5, 5), (5, 5), (9, 9)]


def test_merges_for_looks_change_nothing():
    rows = [ROWS[0], ["1975"], ROWS[1], [], ROWS[3], ["Total", "", "15"]]
    content = merged(rows, "A2:XFD2", "A3:A4", "C3:C4", "A5:B5", "A6:B6", "XFA1:XFD1048576")
    assert fighters_in(content) == [FIGHTERS[0], FIGHTERS[2]]


def test_overlapping_merges_are_refused_before_they_take_long():
    assert "not a readable XLSX" in whole_file_fault(merged(ROWS, *["F2:AY17"] * 1000))


def test_merged_headings_in_two_rows():
    upper, lower = two_row_headings()
    upper[0], lower[0] = "Name", ""
    assert fighters_in(merged([upper, lower, *ROWS[1:]], "A1:A2", "F1:M1", "R1:AB1")) == FIGHTERS


def hiding(content, name):
    parts, book = unzipped(content), "xl/workbook.xml"
    hidden, count = re.subn(
        rf'(name="{name}"[^>]*state=")visible'.encode(), rb"\1hidden", parts[book]
    )
    assert count == 1
    return zipped(parts | {book: hidden})


def test_a_hidden_sheet_is_read_only_if_named_or_the_only_roster():
    content = hiding(DIVISIONS, "Heavy")
    assert fighters_in(content) == [FIGHTERS[4]]
    assert fighters_in(content, sheet="Heavy") == FIGHTERS[:2]
    assert fighters_in(hiding(as_xlsx(Notes=[["x"]], Heavy=ROWS), "Heavy")) == FIGHTERS


def test_several_sheets_are_read_in_the_order_given_and_once():
    roster = parse_roster(DIVISIONS, ["Light", "Heavy", "light"])
    assert roster == (((2, FIGHTERS[4]), (2, FIGHTERS[0]), (3, FIGHTERS[1])), (), (), ())
    assert find_fighter(roster.entries, "row:3").fighter == FIGHTERS[1]
    assert refusal_of(find_fighter, roster.entries, "row:2").reason is Reason.AMBIGUOUS_FIGHTER


def test_problems_name_their_sheet_when_there_are_several():
    content = as_xlsx(A=changed((5, "END", "-1")), B=[["x"]], C=changed((2, "END", "-2")))
    first, second, third = map(str, parse_roster(content, ["A", "B", "C"]).faults)
    assert first == "row 5, column END: is -1; must be 0-999 (sheet 'A')"
    assert re.fullmatch(r"no row has the headings .* \(sheet 'B'\)", second)
    assert third == "row 2, column END: is -2; must be 0-999 (sheet 'C')"


def test_each_of_several_sheets_must_be_there():
    assert "no sheet 'Middle'" in whole_file_fault(DIVISIONS, sheet=["Heavy", "Middle"])
    assert "too many sheets" in whole_file_fault(DIVISIONS, sheet=["Heavy"] * 256)


def test_the_limit_on_rows_holds_for_the_sheets_together(monkeypatch):
    monkeypatch.setattr("titlebout_engine.files.limits.MAX_FILE_ROWS", 4)
    assert len(fighters_in(DIVISIONS, sheet="Heavy")) == 2
    assert refusal_of(parse_roster, DIVISIONS, ["Heavy", "Light"]).reason is Reason.LIMIT_EXCEEDED


@pytest.mark.parametrize(
    ("cell", "nickname"),
    [
        (b"<is><t>a_x000D_\nb _x005F_x0041_ _xD83E__xDD4A_</t></is>", "a b _x0041_ \U0001f94a"),
        (b'<is><r><rPr><family val="34"/></rPr><t>a</t></r><r><t>b</t></r></is>', "ab"),
        (b"<is><t>a</t><rPh><t>b</t></rPh></is>", "a"),
        (b"<v>Ace</v>", "Ace"),
    ],
)
def test_texts_as_other_programs_write_them(cell, nickname):
    parts = unzipped(PLAIN)
    parts[SHEET] = re.sub(b'<c r="B2".*?</c>', b'<c r="B2">%b</c>' % cell, parts[SHEET])
    assert fighters_in(zipped(parts))[0].nickname == nickname


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'family val="2"', b'family val="34"'),
        (b"<fonts", b'<fonts a="1" a="2"'),
        (b"<sheetView ", b'<sheetView odd="1" '),
        (b'<dimension ref="A1:', b'<dimension ref="A1" odd="'),
        (b"/xl/worksheets", b"worksheets"),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_what_is_not_in_the_cells_does_not_matter(old, new):
    parts = {name: part.replace(old, new) for name, part in unzipped(PLAIN).items()}
    assert parts != unzipped(PLAIN)
    assert fighters_in(zipped(parts)) == FIGHTERS


def test_a_date_is_not_its_serial_number():
    cells = {"B2": date(2020, 5, 5), "B3": time(3, 4), "F4": date(1900, 1, 9)}
    roster = parse_roster(as_xlsx(cells, Heavy=ROWS[:4]))
    assert [entry.fighter.nickname for entry in roster.entries] == ["2020-05-05", "03:04:00"]
    assert places(roster.faults) == [(4, "Fresh CFB")]
