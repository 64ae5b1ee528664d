import pytest

from load.harness.sample_files import as_csv, sample_rows
from tests.engine.files.owner import CARDS, CARDS_DECK, OFFICIALS, REFEREES, rows, workbook
from tests.engine.files.specimens import refusal_of
from titlebout_engine import CornerQuality, RefereeQuality, RefereeStoppage, RefereeType
from titlebout_engine.rosters import house_deck, parse_deck, read_officials


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(content, name="file"):
        (tmp_path / name).write_bytes(content)
        return name

    return save


def faults_of(call, argument):
    return list(map(str, refusal_of(call, argument).faults))


@pytest.mark.parametrize("content", [workbook(), as_csv(CARDS)], ids=["xlsx", "csv"])
def test_a_cards_sheet_is_a_deck(content):
    warnings = []
    assert parse_deck(content, warnings.append) == CARDS_DECK
    assert warnings == []
    assert parse_deck(as_csv([[*row, "Notes"] for row in CARDS]), warnings.append) == CARDS_DECK
    (warning,) = warnings
    assert warning.endswith("are not read: 'Notes'")


def test_a_deck_beside_a_cards_sheet_is_the_one_that_is_read():
    warnings = []
    assert parse_deck(workbook(Deck=sample_rows("deck")), warnings.append) == house_deck()
    assert warnings == []


def test_faults_of_a_cards_sheet_name_its_own_headings():
    (bad,) = rows("21,84,5,maybe,Corner Ropes,1,1,1,1,HS,X,E,0,0")
    faults = faults_of(parse_deck, as_csv([*CARDS[:-1], bad]))
    assert [fault.split(":")[0] for fault in faults] == [
        f"row 101, column {heading}" for heading in ("CF", "Cut", "Ring Position", "RN", "J2")
    ]
    assert faults[1].endswith("Y or N")


def test_every_sheet_of_officials_counts_and_each_person_once(saved):
    officials = read_officials([saved(workbook())])
    assert dict(officials.referees) == {
        "Inés Roldán": (RefereeType.STRICT, RefereeQuality.EXCELLENT, RefereeStoppage.LATE),
        "Tom Reed": (RefereeType.VERY_LENIENT, RefereeQuality.BELOW_AVERAGE, RefereeStoppage.EARLY),
        "Tom Strictland": (RefereeType.NORMAL, None, None),
        "Lenient Official": (RefereeType.LENIENT, RefereeQuality.EXCELLENT, RefereeStoppage.NORMAL),
    }
    assert officials.corners == (
        ("Doc Avery", CornerQuality.EXCELLENT),
        ("May Finch", CornerQuality.AVERAGE),
    )
    assert officials.trainers == (
        ("May Finch", CornerQuality.VERY_GOOD),
        ("Gus Hale", CornerQuality.POOR),
    )
    assert (
        read_officials(saved(as_csv(rows), name) for name, rows in OFFICIALS.items()) == officials
    )


def test_consistency_is_the_quality(saved):
    sheet = [REFEREES[0], *([f"R{n}", "Normal", "", str(n)] for n in (65, 70, 75, 79, 80, 85, 90))]
    found = read_officials([saved(as_csv(sheet))]).referees
    assert [each.referee.quality for each in found] == [5, 4, 3, 3, 2, 1, 1]


def test_faults_of_officials_name_the_file_and_the_sheet(saved):
    more = [REFEREES[0], *rows("Al,Harsh,Late,70\nBo,Strict,Soon,0.85")]
    faults = faults_of(read_officials, [saved(workbook(More=more)), saved(b"a,b\n1,2", "other")])
    places = ("row 2, column Fouls", "row 3, column Stoppage", "row 3, column Consistency")
    for fault, place in zip(faults[:-1], places, strict=True):
        assert fault.startswith("file: ")
        assert "More" in fault
        assert place in fault
    assert faults[-1].startswith("other: no row has the headings of a list of officials")


def test_officials_in_another_encoding(saved):
    name = saved(as_csv([REFEREES[0], ["Иван", "Strict", "", ""]], "cp1251"))
    assert read_officials([name], encoding="cp1251").referees[0].name == "Иван"


def test_a_file_without_officials_is_refused(saved):
    name = saved(as_csv(REFEREES[:1]))
    assert faults_of(read_officials, [name]) == ["file: the file has no officials"]


def test_a_roster_with_a_strategy_column_holds_no_trainers(saved):
    head, *cards = sample_rows()
    roster = [[*head, "Strategy"], *([*card, "inside"] for card in cards)]
    assert len(read_officials([saved(workbook(Heavy=roster))]).trainers) == 2
