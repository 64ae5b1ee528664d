import pytest

from load.harness.sample_files import as_csv, as_xlsx, sample_rows, unzipped, zipped
from tests.engine.rosters.files import FIGHTERS, fighters_in, places, whole_file_fault
from titlebout_engine.rosters import parse_roster, sample_roster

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
        (b'r="C2" t="n"', b'r="C2" t="unheard"'),
    ],
)
def test_a_damaged_sheet(old, new):
    parts = unzipped(PLAIN)
    parts[SHEET] = parts[SHEET].replace(old, new)
    assert "not a readable XLSX" in whole_file_fault(zipped(parts))


def test_a_panic_in_calamine_is_a_fault(monkeypatch):
    class PanicException(BaseException):
        pass

    def panic(_):
        raise PanicException

    monkeypatch.setattr("titlebout_engine.rosters.formats.workbooks.zipped", panic)
    assert "not a readable XLSX" in whole_file_fault(PLAIN)


def test_other_archives():
    assert "not a readable XLSX" in whole_file_fault(PLAIN[:-100])
    assert "ODS" in whole_file_fault(zipped({"mimetype": b"spreadsheet", "content.xml": b"<a/>"}))


def test_columns_count_from_the_left_of_the_sheet():
    (fault,) = parse_roster(as_xlsx(Heavy=[["", "", "Name", *ROWS[0]]])).faults
    assert "columns C and D" in fault.message
