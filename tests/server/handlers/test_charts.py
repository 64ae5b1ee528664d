"""ListEditions, GetChart and LookUp."""

import pytest

from tests.engine.checks.asking import (
    ALL_EDITIONS,
    CORRECTED,
    RNS,
    both_editions,
    check,
    resolve,
    rn,
)
from tests.engine.checks.sheets import CLINCH_CARDS, corner_changes, grid
from tests.server.calling import INVALID, refusal
from titlebout.v1 import adjudication_pb2 as api

COMMON_CHARTS = """
    knockdown knockdown_second_card recovery technical_knockout clock cuts cut_inspection
    doctor_call doctor corner condition scoring control_factors clinch referee_error foul foul_era
    disqualification reaction foul_type head_butt referee_for_cuts referee_for_fouls
    doctor_selection tactic tactic_effects computer_plan injury injury_second_card special_action"""
OWN_CHARTS = {"revised": "cut_cause", "classic": "reaction_second_card"}
REALISTIC = dict.fromkeys(("distress", "retirement", "form"), "realistic")
BORROWED = {
    "revised": dict.fromkeys(("doctor", "doctor_selection", "foul_type", "head_butt"), "classic"),
    "classic": dict.fromkeys(
        ("condition", "control_factors", "clinch", "referee_error"), "revised"
    ),
}


@pytest.fixture(scope="module")
def editions(stub):
    return {each.id: each for each in stub.ListEditions(api.ListEditionsRequest()).editions}


@pytest.fixture(scope="module")
def charts(stub, editions):
    return {
        name: {
            summary.id: stub.GetChart(api.GetChartRequest(edition=name, chart=summary.id)).chart
            for summary in edition.charts
        }
        for name, edition in editions.items()
    }


def look_up(stub, edition, chart, pairs):
    columns, rolls = (bytes(values) for values in zip(*pairs, strict=True))
    request = api.LookUpRequest(edition=edition, chart=chart, columns=columns, rolls=rolls)
    return list(stub.LookUp(request).rows)


def test_editions_come_default_first_with_their_own_fingerprints(editions):
    assert [(each.id, each.is_default) for each in editions.values()] == [
        ("revised", True),
        ("classic", False),
        ("realistic", False),
    ]
    assert len({each.fingerprint for each in editions.values()} - {""}) == len(ALL_EDITIONS)
    assert all(each.name for each in editions.values())


@both_editions
def test_an_edition_lists_its_charts_and_which_it_borrows(editions, charts, edition):
    listed = editions[edition].charts
    assert sorted(each.id for each in listed) == sorted(
        [*COMMON_CHARTS.split(), OWN_CHARTS[edition], "traits", *REALISTIC]
    )
    assert {each.id: each.borrowed_from for each in listed if each.borrowed_from} == BORROWED[
        edition
    ] | REALISTIC
    for summary in listed:
        chart = charts[edition][summary.id]
        assert summary.title
        assert (chart.title, chart.borrowed_from) == (summary.title, summary.borrowed_from)


@both_editions
def test_every_reply_names_its_pack(stub, editions, edition):
    asked = check(edition, "cut", rn(1))
    replies = [
        resolve(stub, asked),
        stub.GetOdds(api.GetOddsRequest(check=asked)),
        stub.GetChart(api.GetChartRequest(edition=edition, chart="cuts")),
        stub.LookUp(api.LookUpRequest(edition=edition, chart="cuts", rolls=b"\x01")),
    ]
    named = {(reply.edition, reply.fingerprint) for reply in replies}
    assert named == {(edition, editions[edition].fingerprint)}


@both_editions
def test_columns_cover_their_range_and_cells_name_their_errata(charts, edition):
    for chart in charts[edition].values():
        errata = {erratum.id: erratum for erratum in chart.errata}
        assert len(errata) == len(chart.errata)
        assert all(each.kind and each.printed and each.used and each.why for each in chart.errata)
        for column in chart.columns:
            bands = [cell.band for cell in column.cells]
            lows = [chart.range.low] + [band.high + 1 for band in bands[:-1]]
            assert [band.low for band in bands] == lows, chart.id
            assert bands[-1].high == chart.range.high, chart.id
            for cell in column.cells:
                kinds = {errata[name].kind for name in cell.errata}
                assert CORRECTED in kinds or not cell.corrected


@both_editions
def test_exactly_the_corrected_cells_are_marked(charts, edition):
    tops = {
        "revised": {
            "scoring": [27],
            "corner": [77],
            "referee_for_fouls": [20],
            "disqualification": [80],
            "recovery": [80],
            "clock": [1, 2],
        },
        "classic": {"scoring": [6, 18], "clock": [11, 32, 44]},
    }[edition] | {"foul_era": [1945], "clinch": [45, 60, 76, 80]}
    for name, chart in charts[edition].items():
        cells = [cell for column in chart.columns for cell in column.cells]
        assert [cell.band.high for cell in cells if cell.corrected] == tops.get(name, []), name


@both_editions
def test_look_up_agrees_with_get_chart(stub, charts, edition):
    for chart in charts[edition].values():
        rows = {
            (index, roll): cell.row_index
            for index, column in enumerate(chart.columns)
            for cell in column.cells
            for roll in range(256)
            if cell.band.low <= roll and (not cell.band.HasField("high") or roll <= cell.band.high)
        }
        if rows:
            assert look_up(stub, edition, chart.id, rows) == list(rows.values()), chart.id
        else:
            # Years do not fit in a byte, and a list has no columns.
            assert chart.id in ("foul_era", "tactic_effects", "traits")


@both_editions
def test_look_up_agrees_with_the_sheets(stub, charts, edition):
    row_of_change = {-3: 0, -2: 1, -1: 2, 0: 3, 1: 4}
    corner = {
        (index, roll): row_of_change[changes[roll]]
        for index, changes in enumerate(corner_changes(edition).values())
        for roll in RNS
    }
    clinch = {
        (index, roll): cards[roll]
        for index, cards in enumerate(CLINCH_CARDS.values())
        for roll in RNS
    }
    assert look_up(stub, edition, "corner", corner) == list(corner.values())
    assert look_up(stub, edition, "clinch", clinch) == list(clinch.values())


def test_look_up_reads_the_revised_grid(stub, charts):
    printed, rows = grid("revised"), charts["revised"]["knockdown"].rows
    found = [rows[index].id for index in look_up(stub, "revised", "knockdown", printed)]
    assert found == list(printed.values())


def test_look_up_needs_no_edition_nor_a_lone_column_nor_any_roll(stub):
    reply = stub.LookUp(api.LookUpRequest(chart="cuts", rolls=bytes([1, 31, 32, 80])))
    assert (reply.edition, list(reply.rows)) == ("revised", [0, 0, 1, 24])
    assert stub.LookUp(api.LookUpRequest(chart="cuts")).rows == b""


@pytest.mark.parametrize(
    ("columns", "rolls", "faults"),
    [
        ([0, 0], [1, 0], {"rolls[1]": "OUT_OF_RANGE"}),
        ([0], [81], {"rolls[0]": "OUT_OF_RANGE"}),
        ([4, 5], [1, 1], {"columns[1]": "OUT_OF_RANGE"}),
        ([255], [255], {"columns[0]": "OUT_OF_RANGE", "rolls[0]": "OUT_OF_RANGE"}),
        ([0], [1, 1], {"columns": "WRONG_LENGTH"}),
        ([], [1], {"columns": "WRONG_LENGTH"}),
    ],
)
def test_look_up_names_the_faulty_byte(stub, columns, rolls, faults):
    request = api.LookUpRequest(chart="corner", columns=bytes(columns), rolls=bytes(rolls))
    refused = refusal(stub.LookUp, request)
    assert (refused.code, refused.faults) == (INVALID, faults)


@pytest.mark.parametrize("rpc", ["GetChart", "LookUp"])
def test_an_unknown_chart_lists_the_known_ones(stub, rpc):
    request = getattr(api, f"{rpc}Request")(edition="classic", chart="cut_cause")
    refused = refusal(getattr(stub, rpc), request)
    assert (refused.code, refused.faults) == (INVALID, {"chart": "UNKNOWN_CHART"})
    assert all(name in refused.violations[0].description for name in COMMON_CHARTS.split())
