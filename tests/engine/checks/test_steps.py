import pytest

from tests.engine.checks.asking import (
    EDITIONS,
    READING,
    both_editions,
    check,
    d20,
    fighter,
    marked,
    referee,
    resolve,
    rn,
    rulings,
    seeded,
)
from tests.engine.checks.examples import EXAMPLES
from titlebout.v1 import adjudication_pb2 as api

BORROWED = {
    "revised": {"doctor", "select_doctor", "foul_type", "head_butt"},
    "classic": {"condition", "control_factors", "clinch", "referee_error"},
}


def reading(step):
    return step.chart, step.roll, step.modified_roll, (step.band.low, step.band.high)


def test_there_is_an_example_of_every_check():
    kinds = {field.name for field in api.Check.DESCRIPTOR.oneofs_by_name["kind"].fields}
    assert EXAMPLES.keys() == kinds


@both_editions
def test_steps_say_when_a_chart_is_borrowed(stub, edition):
    (other,) = set(EDITIONS) - {edition}
    checks = (seeded(edition, kind, 1, **inputs) for kind, inputs in EXAMPLES.items())
    lenders = {
        ruling.WhichOneof("kind"): {step.borrowed_from for step in ruling.steps}
        for ruling in rulings(stub, checks)
        if any(step.borrowed_from for step in ruling.steps)
    }
    ours = {kind: {"realistic"} for kind in ("distress", "retirement", "form")}
    assert lenders == {kind: {other} for kind in BORROWED[edition]} | ours


@both_editions
def test_steps_point_into_the_charts_that_get_chart_gives(stub, edition):
    checks = [
        seeded(edition, kind, seed, **EXAMPLES[kind]) for kind in EXAMPLES for seed in range(40)
    ]
    steps = [(ruling, step) for ruling in rulings(stub, checks) for step in ruling.steps]
    charts = {
        name: stub.GetChart(api.GetChartRequest(edition=edition, chart=name)).chart
        for name in {step.chart for _, step in steps}
    }
    assert len(charts) > 20
    for ruling, step in steps:
        chart = charts[step.chart]
        columns = {column.id: column for column in chart.columns}
        assert step.column in (columns or {""})
        assert chart.rows[step.row_index].id == step.row
        if ruling.HasField("knockout"):  # It reads the grid for punches, but is about the count.
            assert step.text.endswith(("beats the count.", "is counted out."))
        else:
            assert step.text == chart.rows[step.row_index].text
        assert all(erratum in chart.errata for erratum in step.errata)
        if step.HasField("roll"):
            (cell,) = (cell for cell in columns[step.column].cells if cell.band == step.band)
            assert cell.row_index == step.row_index
            assert step.band.low <= step.modified_roll
            assert not step.band.HasField("high") or step.modified_roll <= step.band.high


@both_editions
def test_every_step_says_what_its_row_means(stub, edition):
    checks = (seeded(edition, kind, 1, **inputs) for kind, inputs in EXAMPLES.items())
    steps = [step for ruling in rulings(stub, checks) for step in ruling.steps]
    assert {step.chart for step in steps if not step.text} == set()


def test_each_card_gets_its_own_step(stub):
    ruling = resolve(stub, check("revised", "knockdown", d20(17), d20(4), fighter=fighter(kd1=3)))
    assert [reading(step) for step in ruling.steps] == [
        ("knockdown", 17, 17, (17, 18)),
        ("knockdown_second_card", 4, 4, (1, 10)),
    ]


def test_a_step_shows_only_the_number_that_it_read(stub):
    whole_card = rn(41) | d20(7) | {"judge": "JUDGE_LEAN_EVEN"}
    (step,) = resolve(stub, check("revised", "cut", whole_card)).steps
    assert [field.name for field, _ in step.card.ListFields()] == ["rn"]
    assert reading(step) == ("cuts", 41, 41, (40, 42))
    assert not step.modifiers


def test_a_step_without_a_card_shows_the_quantity_and_an_open_band(stub):
    (step,) = resolve(stub, check("classic", "round_score", red_points=3, blue_points=43)).steps
    assert (step.chart, step.roll, step.band.low) == ("scoring", 40, 28)
    assert not step.band.HasField("high")
    assert not step.HasField("card")


@pytest.mark.parametrize(
    "asked",
    [
        check("classic", "knockdown", d20(11), fighter=fighter(kd1=9), puncher=fighter(kp=4)),
        check("classic", "knockdown", d20(13), fighter=fighter(kd1=8), puncher=fighter(kp=4)),
        check("revised", "knockout", d20(20), fighter=fighter(ko=5)),
        check("classic", "recovery", counts=[5, 5]),
        check("revised", "stoppage_time", card=49),
        check("revised", "cut", rn(80)),
        check("revised", "clinch", rn(80), referee=referee("NORMAL")),
        check("revised", "control_factors", red=20, blue=1),
        check("revised", "reaction", rn(1), deduction=5),
        check("classic", "foul_type", rn(1), fighter={"style": "STYLE_EITHER"}),
    ],
    ids=lambda asked: f"{asked.edition}-{asked.WhichOneof('kind')}",
)
def test_a_ruling_on_a_silent_sheet_shows_as_a_reading(stub, asked):
    assert marked(stub, READING, {"asked": asked}) == {"asked"}
