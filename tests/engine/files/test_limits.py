import struct
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from load.harness.sample_files import (
    as_csv,
    as_json,
    as_objects,
    as_xlsx,
    sample_rows,
    unzipped,
    zipped,
)
from tests.engine.files.specimens import changed, fighters_in, refusal_of, whole_file_fault
from titlebout_engine import Reason
from titlebout_engine.rosters import parse_roster, read_deck, read_roster, sample_roster
from titlebout_engine.validation.hints import validated

ROWS = sample_rows()[:3]
WORKBOOK = as_xlsx(Heavy=ROWS)
SHEET = "xl/worksheets/sheet1.xml"
ONE_ROW = b"<worksheet><sheetData><row>%b</row></sheetData></worksheet>"
BYTES = {"limit": "max_file_bytes", "allowed": "10000000"}
CELLS = {"limit": "max_file_cells", "allowed": "6000000"}
ROW_LIMIT = {"limit": "max_file_rows", "allowed": "100000"}


def limit_passed_by(content, read=parse_roster):
    refusal = refusal_of(read, content)
    assert refusal.reason is Reason.LIMIT_EXCEEDED
    return refusal.metadata


def test_the_byte_limit():
    content = as_json(as_objects(ROWS)).ljust(10_000_000)
    assert len(parse_roster(content).entries) == 2
    assert limit_passed_by(content + b" ") == BYTES


def test_the_row_limit():
    content = b"\n" * (100_000 - len(ROWS)) + as_csv(ROWS)
    assert parse_roster(content).entries[-1].row == 100_000
    assert limit_passed_by(b"\n" + content) == ROW_LIMIT
    assert limit_passed_by(as_json([{}] * 100_001)) == ROW_LIMIT


def test_a_zip_bomb_whether_or_not_it_states_its_size():
    size = 20_000_000
    bomb = zipped(unzipped(WORKBOOK) | {"xl/padding.xml": b" " * size})
    lying = bomb.replace(struct.pack("<I", size), struct.pack("<I", 10))
    assert lying != bomb
    assert limit_passed_by(bomb) == limit_passed_by(lying) == BYTES


@pytest.mark.parametrize(("cell", "limit"), [("XFD1048576", ROW_LIMIT), ("XFD99999", CELLS)])
def test_one_far_cell(cell, limit):
    content = as_xlsx({cell: 1}, Heavy=ROWS)
    assert limit_passed_by(content) == limit
    assert cell in str(refusal_of(parse_roster, content))


def test_a_long_text_shared_by_many_cells():
    cells = b'<c t="s"><v>0</v></c>' * 101
    parts = {
        "xl/sharedStrings.xml": b"<sst><si><t>%b</t></si></sst>" % (b"x" * 100_000),
        SHEET: ONE_ROW % cells,
    }
    assert limit_passed_by(zipped(unzipped(WORKBOOK) | parts)) == BYTES


def test_the_list_of_problems_is_bounded(monkeypatch):
    monkeypatch.setattr("titlebout_engine.files.problems.MAX_PROBLEMS", 2)
    faults = parse_roster(as_csv(changed(*((row, "END", "x") for row in range(2, 7))))).faults
    assert [fault.row for fault in faults] == [0, 2, 3]
    assert faults[0].message == "only the first 2 of 5 problems are listed"


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_an_endless_file():
    assert limit_passed_by("/dev/zero", read_roster) == BYTES


@pytest.mark.parametrize("read", [read_roster, read_deck])
@pytest.mark.parametrize("name", ["absent.csv", ".", "a\0b"])
def test_a_path_that_is_no_file(read, name, tmp_path):
    refusal = refusal_of(read, tmp_path / name)
    assert refusal.reason is Reason.INVALID_FILE
    assert str(refusal).startswith("cannot read ")


def test_reading_goes_by_content_and_refuses_any_fault(tmp_path):
    path = tmp_path / "roster.json"
    path.write_bytes(WORKBOOK)
    assert read_roster(path).entries == sample_roster().entries[:2]
    path.write_bytes(as_csv(changed((2, "END", "x"), (9, "Jab 3", "81"))))
    assert [fault[:2] for fault in refusal_of(read_roster, path).faults] == [
        (Reason.INVALID_FILE, "row 2, column END"),
        (Reason.INVALID_FILE, "row 9, column Jab 3"),
    ]


def test_text_files_need_no_heavy_import():
    code = (
        "import sys, titlebout_engine.rosters as r; r.sample_roster(); r.house_deck();"
        "print({'openpyxl', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@settings(max_examples=200)
@given(
    st.sampled_from([as_csv(ROWS), as_csv(ROWS, "utf-16"), as_json(as_objects(ROWS)), WORKBOOK]),
    st.lists(st.tuples(st.integers(0, 10_000), st.binary(max_size=3)), max_size=4),
)
def test_a_damaged_file_gives_valid_fighters_or_faults(content, damage):
    for place, noise in damage:
        place %= len(content)
        content = content[:place] + noise + content[place + 1 :]
    roster = parse_roster(content)
    assert roster.entries or roster.faults
    assert all(validated(entry.fighter) == entry.fighter for entry in roster.entries)


@pytest.mark.parametrize("index", [b"-1", b"1_0", b"1"])
def test_a_shared_text_that_is_not_there(index):
    cell = b'<c t="s"><v>%b</v></c>' % index
    parts = {"xl/sharedStrings.xml": b"<sst><si><t>x</t></si></sst>", SHEET: ONE_ROW % cell}
    assert "not a readable XLSX" in whole_file_fault(zipped(unzipped(WORKBOOK) | parts))


def test_many_sheets_that_lead_to_one_large_part_are_not_searched():
    parts = unzipped(WORKBOOK) | {SHEET: ONE_ROW % b'<c r="BH99000"><v>1</v></c>'}
    twins = b"".join(b'<sheet name="%d" r:id="rId1"/>' % number for number in range(20))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<sheets>", b"<sheets>" + twins)
    assert "not a readable XLSX" in whole_file_fault(zipped(parts))


def test_a_long_key_is_not_copied_for_each_of_its_fields():
    content = b'[{"%b": {%b"a": 1}}]' % (b"k" * 100_000, b'"a": 1, ' * 900)
    tracemalloc.start()
    try:
        assert parse_roster(content).faults
        assert tracemalloc.get_traced_memory()[1] < 30 * len(content)
    finally:
        tracemalloc.stop()


def test_a_long_run_of_accents_is_not_sorted():
    name = "a" + "\u0301\u0316" * 5_000
    assert fighters_in(as_csv(changed((2, "Name", name))))[0].name == name
