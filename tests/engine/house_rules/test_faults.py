import pytest

from tests.engine.house_rules.packs import EXAMPLE, faults_of, written
from titlebout_engine import read_pack, read_packs

MANY_CUTS = "[charts.cuts]\nreplace = true\n" + "".join(
    f'rows.r{n} = {{ bands.any = "{n}", points = 1 }}\n' for n in range(1, 81)
)


def test_every_kind_of_fault_is_listed_at_once(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        """parent = "revized"
        nmae = "Ours"
        [charts.cornet]
        [charts.corner]
        titel = "Corner"
        rows.worse = { chnage = 2, bands.good = "70-80" }
        rows.big_repair = { change = "-3", bands.poor = "2" }
        rows.no_chnage.change = 1
        rows.good_repair.bands.average = "4 to 17"
        [charts.cuts.rows.none]
        points = 2"""
    )
    assert faults_of(path) == [
        "format: is missing; begin the file with format = 3",
        "nmae: is not a key here; did you mean 'name'?",
        "parent: 'revized' is unknown; did you mean 'revised'? "
        "(the charts were checked against revised)",
        "charts.cornet: no check reads it; did you mean 'corner'?",
        "charts.corner.titel: is not a key here; did you mean 'title'?",
        "charts.corner.rows.big_repair.change: is '-3'; must be a whole number, without quotes",
        "charts.corner.rows.good_repair.bands.average: is '4 to 17'; "
        'a band is written like "7", "7-15" or "28+", lowest number first',
        "charts.corner.rows.worse.chnage: is not a key here; did you mean 'change'?",
        "charts.corner.rows.no_chnage: no roll reaches this row; did you mean 'no_change'?",
        "charts.corner.columns.good: overlap: 70-77 is covered twice",
        "charts.corner.columns.poor: gap: nothing covers 1",
        'charts.cuts.rows.none.points: does not go with kind = "none"',
    ]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("charts.clinch.rows.scolded.cards_removed = -1", "is -1; must be 0-10"),
        ("charts.scoring.rows.rout.even = 200", "must be -10 to 10"),
        ("charts.foul.settings.referee.strikt = 1", "did you mean 'strict'?"),
        ('charts.doctor.rows.stop.decision = "stopp"', "did you mean 'stop'?"),
        ("charts.corner.rows.wrose.remove = true", "not there to remove; did you mean 'worse'?"),
        ('charts.corner.replace = "yes"', "must be true or false"),
        ("charts.corner.remove = true", "charts.corner: is missing"),
        ("charts.corner = 3", "must be a table"),
        ('charts.corner.errata.x.why = "y"', "give a reason with `why`"),
        (f'charts.corner.rows.worse.text = "{"é" * 101}"', "at most 200 bytes"),
        ('name = "\\u001b[2J"', "must be one line"),
        ('name = "a\\u2028b"', "must be one line"),
        ('borrows.cut_cause = "classic"', "'cut_cause' is unknown"),
        ("charts.cut_cause.remove = true", "asks for a second card"),
        ("charts.clock.rows.48.seconds = 181", "the round has only 180"),
        ("charts.clock.rows.3.seconds = 1", "time runs backward at card 3"),
        ("charts.referee_error.rows.ends_round_late.round_cards = 33", "must have 1-80"),
        ("charts.referee_error.rows.none.round_cards = 1", "goes only with the error"),
        ("charts.referee_error.rows.calls_slip_knockdown.once = false", "must be true"),
        ('charts.cut_inspection.rows.stopped.action = "continue"', "must stop the bout"),
        ("charts.scoring.rows.level.high_scorer = 1", "margins must be 0"),
        ('charts.foul.rows.no_foul.kind = "elbow"', "only with a warning or a deduction"),
        ("charts.knockdown.rows.4.knockout_check = true", "needs knocked_down"),
        ('charts.head_butt.rows.too_early.when_level = "technical_decision"', "nobody leads"),
        ('[charts.scoring.rows]\nwide.bands.any = "19-299"\nrout.bands.any = "300+"', "of reach"),
        (
            "[charts.technical_knockout.rows]\ngoes_on.stopped = true\nstopped.stopped = false",
            "though fewer points stop it",
        ),
        (MANY_CUTS, "give 80 results, and a bout has room for 64"),
        (MANY_CUTS + "rows.more = {}", "at most 80 items"),
        ("name = \u201cOurs\u201d", "line 3, column 8); use straight quotes"),
        ("a" + ".a" * 500 + " = 1", "line 3 is nested too deeply"),
        ("a = " + "[\n" * 5000, "nested too deeply"),
        ("a = 0x" + "f" * 5000, "line 3 is longer"),
        ("#\n" * 500_000, "larger than 1,000,000 bytes"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_is_named(tmp_path, body, fault):
    assert any(fault in line for line in faults_of(written(tmp_path, body)))


def test_a_later_format_is_refused_without_guessing_at_its_keys(tmp_path):
    (tmp_path / "new.toml").write_text("format = 4\nextends = 1")
    assert faults_of(tmp_path / "new.toml") == [
        "format: is 4, and this version reads 3; upgrade titlebout"
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_read_however_they_were_saved(tmp_path, encoding):
    text = EXAMPLE.read_text().replace("Club rules", "Café rules").replace("\n", "\r\n")
    (tmp_path / "club.TOML").write_bytes(text.encode(encoding))
    for litter in (".#club.toml", "._club.toml", "~$club.toml", "club.toml~", "notes.txt"):
        (tmp_path / litter).write_bytes(b"\0\5junk")
    (pack,) = read_packs(tmp_path)
    assert (pack.id, pack.name) == ("club", "Café rules: safety first")
    assert pack.fingerprint == read_pack(EXAMPLE).fingerprint


@pytest.mark.parametrize(
    ("column", "shown"), [(r"a\n\u001b", r"a\n\x1b"), ("x" * 1500, "xxx...")], ids=["odd", "long"]
)
def test_a_pack_s_own_names_stay_on_one_short_line(tmp_path, column, shown):
    columns = f'columns = ["very_lenient", "lenient", "{column}", "strict"]'
    faults = faults_of(written(tmp_path, f"[charts.disqualification]\n{columns}"))
    assert any(shown in fault for fault in faults), faults
    assert all(fault.isprintable() and len(fault) < 1_200 for fault in faults)


def test_a_folder_must_exist_and_hold_packs(tmp_path):
    assert "No such file" in faults_of(tmp_path / "gone", read_packs)[0]
    assert "has no .toml files" in faults_of(tmp_path, read_packs)[0]


def test_every_file_of_a_folder_needs_an_id_of_its_own(tmp_path):
    for name in ("Classic.toml", "a.toml", "my rules.toml"):
        written(tmp_path, "", name=name)
    written(tmp_path, "", name="A.toml")
    edition, twin, spaced = faults_of(tmp_path, read_packs)
    assert "which is an edition's" in edition
    assert twin == "a.toml: has the same id as A.toml"
    assert spaced.startswith("my rules.toml: the file's name gives the id 'my rules'; use")
