import pytest

from tests.engine.house_rules.packs import EXAMPLE, written
from titlebout_engine import EDITIONS, Adjudicator, BoutOptions, Card, checks, read_pack
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.house_rules.notes import CHANGED_ROW


@pytest.fixture
def house(tmp_path):
    return lambda body, parent="revised": read_pack(written(tmp_path, body, parent))


def errata(pack, chart):
    return [erratum.id for erratum in pack.charts[chart].errata]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_pack_that_changes_nothing_is_its_parent(house, edition):
    pack, parent = house("", edition), load_pack(edition)
    assert (pack.id, pack.name, pack.fingerprint) == ("house", "house", parent.fingerprint)
    for name, chart in parent.charts.items():
        same = pack.charts[name]
        assert (same.entry, same.borrowed_from) == (chart.entry, chart.borrowed_from)


def test_the_editions_keep_their_fingerprints():
    found = [load_pack(edition).fingerprint for edition in ("revised", "classic")]
    assert found == ["851384fc51311287", "55c84890d48b3884"]


def test_a_changed_chart_says_so_in_its_steps():
    ruling = Adjudicator(read_pack(EXAMPLE)).resolve(checks.TechnicalKnockout((25,)))
    assert ruling.outcome.stopped
    (note,) = ruling.steps[0].errata
    assert (note.id, note.why) == ("house-rule", "Nobody should take that much in one round.")
    assert "'club'" in note.used


def test_only_errata_that_still_hold_are_inherited(house):
    pack = house('[charts.corner.rows]\nno_change.bands.good = "61-78"\nworse.bands.good = "79-80"')
    assert errata(pack, "corner") == ["house-rule", "good-61", "floor"]
    pack = house("charts.knockdown.settings.power_base = 12", "classic")
    assert "threshold" not in errata(pack, "knockdown")


def test_a_text_does_not_outlive_its_numbers(house):
    pack = house(
        """[charts.corner.rows]
        worse.change = -4
        big_repair = { change = -9, text = "Magic." }
        [charts.knockdown_second_card.rows]
        falls.bands.K1-10 = "1-2"
        stands.bands.K1-10 = "3-20"
        """
    )
    corner, grid = (pack.charts[name].entry.rows for name in ("corner", "knockdown"))
    assert [corner["worse"].text, corner["big_repair"].text] == [CHANGED_ROW, "Magic."]
    assert [name for name, row in grid.items() if row.text == CHANGED_ROW] == ["K1-10"]


def test_rows_bands_columns_and_values_can_be_removed(house):
    pack = house(
        """[charts.clinch.rows]
        time_out.remove = true
        scolded.bands.very_lenient = false
        scolded.bands.lenient = "71-80"
        scolded.bands.normal = "66-80"
        scolded.bands.strict = "61-80"
        pulled_apart.bands = { very_lenient = "61-80" }
        [charts.condition]
        columns = ["0-1", "2+"]
        rows.unaffected.bands."2+" = "1-80"
        [charts.foul.rows.deduction_by_era]
        later.remove = true
        """
    )
    clinch = pack.charts["clinch"]
    assert [clinch.row(column, 80).cards_removed for column in clinch.columns] == [1, 2, 2, 2]
    assert errata(pack, "clinch") == ["house-rule"]
    assert [pack.charts["condition"].row(ko, 80).cf for ko in (1, 2, 10)] == [-1, 0, 0]
    assert pack.charts["foul"].row("A", 80).later is None


def test_a_borrowed_chart_becomes_the_pack_s_own_when_its_numbers_change(house):
    reworded = house('charts.clinch.rows.scolded.text = "Tut."', "classic")
    changed = house("charts.clinch.rows.scolded.cards_removed = 5", "classic")
    assert [p.charts["clinch"].borrowed_from for p in (reworded, changed)] == ["revised", ""]
    assert [BoutOptions().resolved(p).clinch_chart for p in (reworded, changed)] == [False, True]
    assert errata(changed, "clinch")[0] == "house-rule"
    assert "borrowed" not in errata(changed, "clinch")


def test_a_chart_can_be_borrowed_from_the_other_edition(house):
    pack = house('borrows.foul = "classic"')
    check = checks.Foul("A", "normal")
    ruling = Adjudicator(pack).resolve(check, cards=[Card(rn=70)])
    assert Adjudicator(pack).odds(check) == Adjudicator("classic").odds(check)
    assert ruling.steps[0].borrowed_from == "classic"
    assert [follow_up.check for follow_up in ruling.follow_ups] == ["foul_type"]


def test_the_fingerprint_follows_which_row_reads_which_second_card(house):
    def with_rows(first, second):
        return house(
            f"""[charts.reaction]
            replace = true
            rows.{first} = {{ bands."1+" = "1-10", second_card = true }}
            rows.{second} = {{ bands."1+" = "11-80", second_card = true }}""",
            "classic",
        )

    one, other = with_rows("argues", "charges"), with_rows("charges", "argues")
    assert Adjudicator(one).odds(checks.Reaction(1)) != Adjudicator(other).odds(checks.Reaction(1))
    assert one.fingerprint != other.fingerprint


@pytest.mark.parametrize("dash", "\u2010\u2011\u2012\u2013\u2014\u2212")
def test_a_typeset_dash_is_a_dash_in_bands_and_columns(house, dash):
    body = """
[charts.doctor_call.rows]
calls.bands.normal = "1-9"
waves_on.bands.normal = "10-20"
[charts.recovery]
columns = ["1-9", "10+"]
"""
    for name, row in load_pack().charts["recovery"].entry.rows.items():
        if "5" in row.bands:
            body += f'rows.{name}.bands."1-9" = "{row.bands["5"]}"\n'
    plain, typeset = house(body), house(body.replace("-", dash))
    assert typeset.fingerprint == plain.fingerprint != load_pack().fingerprint
    assert list(typeset.charts["recovery"].columns) == ["1-9", "10+"]
