"""Any pack is either refused, or works in checks, odds, look-ups and bouts."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.bout.ringside import (
    COMPUTERS,
    EVERY_OPTION,
    FIGHTERS,
    ROUGH_DECK,
    TRAITS,
    brawler,
)
from titlebout_engine import EDITIONS, Adjudicator, Simulator
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.loader import chart_tables, load_pack, overlay, shipped_document
from titlebout_engine.charts.rows import Answers, Effects
from titlebout_engine.house_rules.comparison import compare
from titlebout_engine.house_rules.house_pack import HousePack
from titlebout_engine.house_rules.probes import probes

TABLES = {edition: chart_tables(shipped_document(edition)) for edition in EDITIONS}
NUMBERS = [-(2**63), -129, -80, -40, -10, -3, -1, 0, 1, 3, 10, 20, 32, 80, 999, 3600, 2**15]
JUNK = [1.5, "", "0+", "1-80", "x" * 300, [], [[]], ["1+"], {}, {"remove": True}, {"replace": True}]


def leaves(table, path=()):
    for key, value in table.items():
        yield (*path, key), value
        if isinstance(value, dict) and key != "errata":
            yield from leaves(value, (*path, key))


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


@st.composite
def changes(draw, edition):
    name = draw(st.sampled_from(sorted(TABLES[edition])))
    table, kind = TABLES[edition][name], KINDS[name]
    rows = st.sampled_from(list(table["rows"]))
    row, other = draw(rows), draw(rows)
    paths = [path for path, _ in leaves(table)]
    how = draw(st.sampled_from(["value", "value", "setting", "swap", "junk"]))
    if how == "swap":
        bands = [{**table["rows"][each].get("bands", {}), "replace": True} for each in (other, row)]
        return {name: {"rows": {row: {"bands": bands[0]}, other: {"bands": bands[1]}}}}
    if how == "junk":
        value = draw(st.sampled_from([*JUNK, *NUMBERS, False]))
        return nested((name, *draw(st.sampled_from(paths))), value)
    numbers = [p for p, value in leaves(table) if p[0] == "settings" and type(value) is int]
    if how == "setting" and numbers:
        return nested((name, *draw(st.sampled_from(numbers))), draw(st.sampled_from(NUMBERS)))
    field = draw(st.sampled_from([key for key in kind.row.model_fields if key != "bands"]))
    used = [each[field] for each in table["rows"].values() if field in each]
    values = NUMBERS if kind.row.model_fields[field].annotation is int else [*used, True, False]
    return nested((name, "rows", row, field), draw(st.sampled_from(values)))


@st.composite
def documents(draw):
    edition, charts = draw(st.sampled_from(EDITIONS)), {}
    for change in draw(st.lists(changes(edition), min_size=1, max_size=3)):
        charts = overlay(charts, change)
    return {"format": 1, "parent": edition, "charts": charts}


def assert_works(pack, parent):
    referee, comparison = Adjudicator(pack), compare(load_pack(parent), pack)
    for change in comparison.odds:
        assert sum(chance.after - chance.before for chance in change.outcomes) == 0
    for check in probes(comparison.charts, pack):
        assert referee.resolve(check, seed=1).sentence
    for chart in pack.charts.values():
        if KINDS[chart.id].row_ids:
            assert set(chart.entry.rows) == set(KINDS[chart.id].row_ids)
        elif chart.columns:
            row = referee.look_up(chart.id, b"\0", bytes([chart.span.clamp(255)]))
            assert row[0] < len(chart.rows)
    ring = Simulator(pack, ROUGH_DECK)
    for seed, fighter in enumerate(map(brawler, FIGHTERS[:3])):
        options = (COMPUTERS if seed else EVERY_OPTION)._replace(rounds=15, traits=True)
        bout = ring.bout(
            fighter._replace(traits=tuple(TRAITS[seed:])), fighter, options, seed=seed, events=True
        )
        assert bout.finished
        for event in bout.events:
            if event.check is not None:
                ruling = referee.resolve(event.check, cards=event.check_cards, manual=True)
                assert ruling.outcome == event.outcome


@pytest.mark.slow
def test_a_mutated_pack_is_refused_or_works():
    refused = []

    @settings(max_examples=30)
    @given(documents())
    def judge(document):
        house = HousePack(document)
        refused.append(bool(house.problems))
        for where, what in house.problems:
            assert where.startswith("charts.")
            assert 0 < len(what) < 500
        if not house.problems:
            assert_works(house.build("mutant", ""), document["parent"])

    judge()
    assert set(refused) == {True, False}


def extreme(model, values, field, numbers):
    for number in numbers:
        with suppress(ValidationError):
            model.model_validate({**values, field: number})
            return number
    raise AssertionError(f"{field} takes none of the numbers")


@pytest.mark.parametrize("numbers", [NUMBERS, NUMBERS[::-1]], ids=["lowest", "highest"])
def test_a_pack_with_its_numbers_at_their_bounds_works(numbers):
    charts = {}
    for name, table in TABLES["revised"].items():
        model = KINDS[name].row
        fields = [key for key, field in model.model_fields.items() if field.annotation is int]
        rows = {
            row: {key: extreme(model, values, key, numbers) for key in fields}
            for row, values in table["rows"].items()
        }
        charts[name] = {"rows": rows}
    charts["technical_knockout"] = {"rows": {"stopped": {"stopped": False}}}
    effects = {key: extreme(Effects, {}, key, numbers) for key in Effects.model_fields}
    for row in charts["tactic_effects"]["rows"].values():
        row |= {
            "cost": effects,
            "gain": effects,
            "against": dict.fromkeys(Answers.model_fields, effects),
        }
    for row in (*charts["form"]["rows"].values(), *charts["traits"]["rows"].values()):
        row["effects"] = effects
    # With their rounds at the bounds, these would never hold.
    for row in list(charts["traits"]["rows"].values())[1:]:
        del row["from_round"], row["to_round"], row["last_rounds"]
    del charts["clock"], charts["scoring"]["rows"]["level"]
    # Put back the values that are refused for making no sense in their row.
    for where, _ in HousePack({"format": 1, "parent": "revised", "charts": charts}).problems:
        _, name, _, row, key = where.split(".")
        del charts[name]["rows"][row][key]
    house = HousePack({"format": 1, "parent": "revised", "charts": charts})
    assert house.problems == []
    assert_works(house.build("extreme", ""), "revised")
