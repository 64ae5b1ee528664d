import csv

import pytest

from load.harness.sample_files import as_csv, as_json, as_objects, sample_rows
from tests.engine.files.specimens import (
    FIGHTERS,
    changed,
    fighters_in,
    places,
    two_row_headings,
    whole_file_fault,
    without,
)
from titlebout_engine import CornerQuality, FoulRating, Style, Tactic
from titlebout_engine.charts import kinds
from titlebout_engine.charts.loader import EDITIONS, load_pack
from titlebout_engine.files.roster_warnings import KNOWN_TRAITS
from titlebout_engine.ring.fighters import Fighter, HittingBands, Ratings, Strategy
from titlebout_engine.rosters import parse_roster, sample_roster
from titlebout_engine.validation.hints import validated


def test_each_column_reaches_its_field():
    assert sample_roster().entries[6] == (
        8,
        Fighter(
            name="Søren Vestergaard",
            overall=8,
            style=Style.BOXER,
            traits=("Southpaw", "Strong Closer"),
            endurance=90,
            ratings=Ratings(10, 11, -2, 6, 2, 4, 0, 7, 1, FoulRating.B, 3, 6, 31, 46, 43, 54),
            fatigued_ratings=Ratings(
                9, 10, 0, 6, 3, 4, 0, 6, 1, FoulRating.B, 3, 5, 29, 46, 42, 54
            ),
            hitting=HittingBands(3, 20, 28, 36, 43, 50, 59, 68, 71),
            strategy=Strategy(fi=6, fo=7, cu=7, ko=8),
        ),
    )


def test_the_sample_is_sixteen_valid_cards_without_warnings():
    assert [validated(fighter) for fighter in FIGHTERS] == FIGHTERS
    assert (len(FIGHTERS), sample_roster().warnings) == (16, ())


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    assert fighters_in(as_csv(sample_rows(), encoding)) == FIGHTERS


def test_rows_pasted_from_two_encodings():
    rows = sample_rows()
    assert fighters_in(as_csv(rows[:5]) + as_csv(rows[5:], "cp1252")) == FIGHTERS


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("separator", ",;\t|:~ ")
def test_separators_and_line_endings(separator, ending):
    content = as_csv(sample_rows(), delimiter=separator, lineterminator=ending)
    assert parse_roster(content) == sample_roster()


def test_excels_hint_is_not_a_row():
    content = b"sep=;\r\n" + as_csv(sample_rows(), delimiter=";", quoting=csv.QUOTE_ALL)
    assert parse_roster(content) == sample_roster()


@pytest.mark.parametrize(
    "respell",
    [str.upper, " {} ".format, *(lambda h, gap=gap: h.replace(" ", gap) for gap in "\xa0_\n")],
)
def test_headings_in_any_spelling_and_order(respell):
    headings, *rows = sample_rows()
    assert fighters_in(as_csv(row[::-1] for row in [[*map(respell, headings)], *rows])) == FIGHTERS


def test_clutter_is_passed_over_but_counts_as_rows():
    headings, *rows = (["", *row, "x", ""] for row in sample_rows())
    titles = [["[Draft] Names; styles"], ["Name", "Tom"], []]
    table = [*titles, headings, rows[0], [" ", ""], ["Veterans"], headings, *rows[1:]]
    roster = parse_roster(as_csv([*table, ["", "Total", "", "120"]]))
    assert [entry.fighter for entry in roster.entries] == FIGHTERS
    assert [entry.row for entry in roster.entries[:2]] == [5, 9]
    assert (places(roster.warnings), roster.faults) == ([(4, ""), (7, ""), (24, "")], ())
    assert roster.warnings[0].message == "these columns are not read: 'x'"


@pytest.mark.parametrize(
    ("text", "number"),
    [("7.0", 7), ("7,00", 7), ("+2", 2), ("\u22122", -2), ("\xa007 ", 7), ("'7", 7), ("1E+1", 10)],
)
def test_whole_numbers(text, number):
    assert fighters_in(as_csv(changed((2, "Fresh DEF", text))))[0].ratings.defense == number


@pytest.mark.parametrize("text", ["7.5", "1,000", "1_0", "inf", "1e999", "9" * 5000, "7 8", "1000"])
def test_other_numbers_are_faults(text):
    (fault,) = parse_roster(as_csv(changed((2, "END", text)))).faults
    assert (fault.row, fault.column) == (2, "END")
    assert fault.message.endswith("must be 0-999")


@pytest.mark.parametrize("text", ["b", "Boxer", " BOXER "])
def test_styles(text):
    assert fighters_in(as_csv(changed((2, "Style", text))))[0].style is Style.BOXER


def test_fatigued_ratings_default_field_by_field():
    rows = without(changed((2, "Fatigued DEF", "")), lambda heading: heading == "Fatigued PL")
    expected = FIGHTERS[0].fatigued_ratings._replace(defense=0, punches_landed=32)
    assert fighters_in(as_csv(rows))[0].fatigued_ratings == expected


def test_without_fresh_headings_the_bare_ko_is_the_rating():
    rows = without(
        sample_rows(), lambda h: h.startswith("Fatigued") or h.lower() in Strategy._fields
    )
    rows[0] = [heading.removeprefix("Fresh ") for heading in rows[0]]
    expected = [fighter._replace(fatigued_ratings=None, strategy=None) for fighter in FIGHTERS]
    assert fighters_in(as_csv(rows)) == expected


def test_the_strategy_ko_does_not_stand_in_for_fresh_ko():
    roster = parse_roster(as_csv(without(sample_rows(), lambda h: h in ("Fresh KO", "END"))))
    assert (roster.entries, places(roster.faults)) == ((), [(1, "END"), (1, "Fresh KO")])


def test_a_repeated_heading_is_a_fault():
    roster = parse_roster(as_csv([*row, row[0].upper()] for row in sample_rows()))
    assert roster.faults == ((1, "Name", "is the heading of columns A and AZ; keep one"),)


def test_a_misspelt_optional_heading_is_a_warning():
    roster = parse_roster(as_csv(changed((1, "Fatigued DEF", "Fatiged DEF"))))
    assert places(roster.warnings) == [(1, "Fatigued DEF")]


def test_every_fault_is_reported_and_the_other_rows_are_kept():
    rows = changed((3, "Style", "X"), (3, "Fresh KD1", "11"), (5, "Name", " "))
    roster = parse_roster(as_csv(rows))
    assert list(map(str, roster.faults)) == [
        "row 3, column Style: is 'X'; must be one of BOXER, SLUGGER, EITHER",
        "row 3, column Fresh KD1: is 11; must be 0-10",
        "row 5, column Name: is missing; give a text",
    ]
    assert [entry.row for entry in roster.entries] == [2, 4, *range(6, 18)]


def test_a_band_below_an_earlier_one_is_a_warning_and_keeps_its_value():
    rows = changed((2, "Hook 2", "20"), (2, "Cross 3", "27"), (2, "Cross 2", "28"))
    rows[2] = changed((3, "Fresh C", "40"), (3, "Fatigued C", ""), (3, "Fatigued PM", ""))[2]
    roster = parse_roster(as_csv(rows))
    assert places(roster.warnings) == [(2, "Hook 2"), (2, "Cross 3"), (3, "Fresh C")]
    assert roster.warnings[1].message == "is 27, below the 28 of Hook 3; the band is empty"
    assert roster.entries[0].fighter.hitting.hook2 == 20


def test_long_texts_are_faults_when_there_is_a_limit():
    content = as_csv(changed((2, "Nickname", "x" * 31), (3, "Special", "a;" + "x" * 31)))
    assert places(parse_roster(content, max_text=30).faults) == [(2, "Nickname"), (3, "Special")]
    assert parse_roster(content, max_text=31).faults == ()


def test_a_cell_of_two_lines_is_one_row():
    assert parse_roster(as_csv(changed((2, "Nickname", "The\nAnvil")))) == sample_roster()


@pytest.mark.parametrize(("name", "row"), [(b"Walt", 4), (b"Percy", 16), (b"Hollis", 17)])
def test_an_open_quote_costs_only_its_row(name, row):
    roster = parse_roster(as_csv(sample_rows()).replace(name, b'"' + name))
    assert roster.faults == ((row, "", "has a double quote that is not closed"),)
    assert roster.entries == tuple(e for e in sample_roster().entries if e.row != row)


def test_two_stray_quotes_do_not_swallow_the_rows_between():
    content = as_csv(sample_rows()).replace(b"The Anvil", b'"The Anvil')
    roster = parse_roster(content.replace(b"Night Train", b'Night Train"'))
    assert (places(roster.faults), len(roster.entries)) == ([(2, "")], 15)


def test_an_unquoted_separator_is_not_read_as_shifted_ratings():
    roster = parse_roster(as_csv(sample_rows()).replace(b"61,3,16,", b"61,3,0,16,"))
    assert places(roster.faults) == [(2, "")]
    assert "52 cells under 51 headings" in roster.faults[0].message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (as_csv(sample_rows()[:1]), "no fighters"),
        (as_csv(sample_rows("deck")), "no row has the headings of a roster: Name, Style"),
        (as_csv(changed((3, "Name", "a\0b"))), "line 3 has a NUL byte"),
        (as_csv(sample_rows(), "utf-16")[:-1], "UTF-16"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel workbook"),
        (b"%PDF-1.7", "PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_hold_no_roster(content, cause):
    assert cause in whole_file_fault(content)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp932", "山田 鉄男"), ("cp1251", "Иван Гром"), ("mac-roman", "Jürgen Ré")],
)
def test_a_file_that_is_not_unicode_needs_its_encoding(encoding, name):
    content = as_csv(changed((2, "Name", name))[:2], encoding)
    (warning,) = parse_roster(content).warnings
    assert "not Unicode, and was read as Windows-1252" in warning.message
    roster = parse_roster(content, encoding=encoding)
    assert (roster.entries[0].fighter.name, roster.warnings) == (name, ())


@pytest.mark.parametrize(
    "encoding", ["klingon", "hex", "rot13", "punycode", "unicode_escape", "a\0"]
)
def test_an_encoding_must_be_one_of_text(encoding):
    assert "is not an encoding of text" in whole_file_fault(b"Name", encoding=encoding)


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_leaves_unicode_alone(saved):
    assert fighters_in(as_csv(sample_rows(), saved), encoding="cp1252") == FIGHTERS


def test_a_named_encoding_that_looks_like_ascii():
    content = as_csv(changed((2, "Name", "山田"))[:2], "iso2022_jp")
    assert fighters_in(content, encoding="iso2022_jp")[0].name == "山田"


def test_a_named_encoding_has_no_fallback():
    fault = whole_file_fault(b"Jos\xe9,", encoding="utf-8")
    assert fault == "the file is not in the encoding 'utf-8': see byte 3"


@pytest.mark.parametrize("ungrouped_above", [False, True])
def test_headings_in_two_rows(ungrouped_above):
    upper, lower = two_row_headings()
    for place, heading in enumerate(sample_rows()[0]):
        if ungrouped_above and heading == lower[place]:
            upper[place], lower[place] = heading, ""
    roster = parse_roster(as_csv([["Our club"], upper, lower, *sample_rows()[1:]]))
    assert roster == (tuple(enumerate(FIGHTERS, 4)), (), (), ())


@pytest.mark.parametrize("saved", [as_csv, lambda rows: as_json(as_objects(rows))])
def test_one_warning_names_the_columns_that_are_not_read(saved):
    rows = sample_rows()
    rows[0] = [heading.replace("Fatigued", "Tired") for heading in rows[0]]
    (warning,) = parse_roster(saved(rows)).warnings
    assert warning.message.split("'")[1::2] == [h for h in rows[0] if h.startswith("Tired")]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Agner", "Anger"),
        ("agner issues", "Anger"),
        ("South paw", "Southpaw"),
        ("Showbaot", "Showboat"),
    ],
)
def test_a_misspelt_trait_is_one_warning(written, meant):
    roster = parse_roster(as_csv(changed((2, "Special", written), (4, "Special", written))))
    assert places(roster.warnings) == [(2, "Special")]
    assert roster.warnings[0].message.endswith(f"perhaps {meant}; likewise in 1 more row")
    assert roster.entries[0].fighter.traits == (written,)


def test_known_and_invented_traits_pass():
    traits = ";".join(
        [*KNOWN_TRAITS, "ANGERED", "southpaw (converted)", "self doubts", "Iron Chin"]
    )
    assert parse_roster(as_csv(changed((2, "Special", traits)))).warnings == ()


def test_outlandish_ratings_are_one_warning_for_the_card():
    rows = changed((2, "Fresh CFB", "20"), (2, "Fatigued DEF", "-20"), (2, "END", "999"))
    roster = parse_roster(as_csv(rows))
    assert list(map(str, roster.warnings)) == [
        "row 2: has outlandish ratings: END 999 (usually 0-300), Fresh CFB 20 (usually 1-16) "
        "and Fatigued DEF -20 (usually -10 to 10)"
    ]
    assert roster.entries[0].fighter.ratings.control_vs_boxers == 20


def with_own(*rows, headings=("Corner", "Trainer", "Usual Style", "Tactic")):
    return [[*card, *own] for card, own in zip(sample_rows(), [headings, *rows], strict=False)]


@pytest.mark.parametrize("saved", [as_csv, lambda rows: as_json(as_objects(rows))])
def test_a_fighters_own_corner_and_habits(saved):
    rows = with_own(["Very Good", "fair", "S", "Cover-up"], ["N/A", "Poor", "", "FO"])
    roster = parse_roster(saved(rows))
    cards = [entry.fighter for entry in roster.entries]
    assert [(c.corner, c.trainer, c.usual_style, c.tactic) for c in cards] == [
        (CornerQuality.VERY_GOOD, CornerQuality.AVERAGE, Style.SLUGGER, Tactic.COVER_UP),
        (None, CornerQuality.POOR, None, Tactic.OUTSIDE),
    ]
    assert roster.warnings == ()


def test_other_things_under_those_headings_are_one_warning():
    rows = with_own(*([f"Pop {n}", "x"] for n in range(16)), headings=["Trainer", "Trainer"])
    roster = parse_roster(as_csv(rows))
    assert ([entry.fighter for entry in roster.entries], roster.faults) == (FIGHTERS, ())
    assert places(roster.warnings) == [(1, ""), (2, "Trainer")]
    assert roster.warnings[1].message.endswith("counts as blank; likewise in 15 more rows")


def test_the_known_traits_include_those_of_every_shipped_chart():
    rows = [row for edition in EDITIONS for row in load_pack(edition)[kinds.TRAITS].rows]
    names = {name for row in rows for name in (row.trait, row.also_called) if name}
    assert "Southpaw" in names
    assert names <= set(KNOWN_TRAITS)
