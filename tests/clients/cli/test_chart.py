import json
from types import SimpleNamespace

import pytest

from titlebout import Client, TitleBoutError
from titlebout.v1.charts_pb2 import Chart, Edition
from titlebout_cli.saves.packs import pack_text
from titlebout_cli.views.chart import chart_view
from titlebout_cli.views.output import show


def test_the_list_says_which_edition_prints_a_chart(titlebout):
    rows = [row[:3] for row in titlebout("chart").rows]
    assert ["doctor", "borrowed", "printed"] in rows
    assert ["cut_cause", "printed", "-"] in rows
    assert ["tactic", "ours", "ours"] in rows
    assert ["traits", "ours", "ours"] in rows
    assert ["injury", "unprinted", "unprinted"] in rows
    assert ["distress", "borrowed", "borrowed", "included"] in [
        row[:4] for row in titlebout("chart").rows
    ]
    assert "cut_cause" not in titlebout("chart --edition classic").out


def test_only_the_corrected_cell_is_marked_and_its_erratum_listed(titlebout):
    result = titlebout("chart recovery")
    assert ["8", "1-32", "33-80!"] in result.rows
    assert ["7", "1-28", "29-80"] in result.rows
    assert "Column 8. Printed: 32-80. Used: 33-80." in result.words
    scoring = titlebout("chart scoring").words
    assert " 19-27! " in scoring
    assert "Printed: 1-27. Used: 19-27." in scoring


def test_the_knockdown_grid_reads_like_the_sheet(titlebout):
    rows = titlebout("chart knockdown").rows
    assert ["d20", *map(str, range(11))] in rows
    assert ["20", "*", "K1-10", *["K"] * 9] in rows


def test_a_narrow_terminal_continues_the_table_below(titlebout, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    rows = titlebout("chart knockdown").rows
    headers = [row[1:] for row in rows[: rows.index(["Results"])] if row[:1] == ["d20"]]
    assert len(headers) > 1
    assert [name for header in headers for name in header] == list(map(str, range(11)))


@pytest.mark.slow
def test_every_chart_fits_80_columns_of_ascii(titlebout, server):
    with Client(server.address) as client:
        listed = [(e.id, chart) for e in client.editions() for chart in e.charts]
    for edition, chart in listed:
        result = titlebout(f"chart {chart.id} --edition {edition}")
        assert result.words.startswith(chart.title)
        assert result.out.isascii()
        assert max(map(len, result.out.splitlines())) <= 80


@pytest.mark.parametrize("name", ["cut_inspection", "cut-inspection"])
def test_json(titlebout, name):
    assert json.loads(titlebout(f"chart {name} --json").out)["id"] == "cut_inspection"


def test_text_is_neither_markup_nor_an_escape(capsys):
    chart = Chart(title="[red]:bell:\x1b[2J", columns=[{"id": "any"}])
    show(chart, lambda chart: chart_view(chart, "house"), as_json=False)
    assert "[red]:bell:\\x1b[2J" in capsys.readouterr().out


def test_a_list_shows_each_rows_values(titlebout):
    shown, chart = titlebout("chart tactic-effects"), titlebout("chart tactic-effects --json")
    values = [value for row in json.loads(chart.out)["rows"] for value in row["values"]]
    assert values
    assert all([value["name"], str(value["number"])] in shown.rows for value in values)


def test_nothing_is_saved_without_its_pack():
    silent = SimpleNamespace(editions=lambda edition: [Edition(id=edition)])
    with pytest.raises(TitleBoutError, match="does not give the text of the pack 'house'"):
        pack_text("house", silent)
