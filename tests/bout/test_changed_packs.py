"""The bout has no numbers of its own: a change to any chart changes the play."""

from copy import deepcopy
from operator import ne

import pytest

from tests.bout.ringside import (
    EVERY_OPTION,
    FIGHTERS,
    FLAWS,
    ROUGH_DECK,
    brawler,
    charts_in_play,
    play,
    simulator,
)
from titlebout_engine import EDITIONS, Simulator
from titlebout_engine.charts.loader import build_pack, overlay, shipped_document

BRAWLERS = [brawler(fighter) for fighter in FIGHTERS[: len(FLAWS)]]


def with_changes(edition, **charts):
    pack = build_pack("changed", overlay(shipped_document(edition), {"charts": charts}))
    return Simulator(pack, ROUGH_DECK)


def with_rows_moved(edition, chart):
    """Each row of the chart takes the bands of the next."""
    document = deepcopy(shipped_document(edition))
    lender = document.get("borrows", {}).get(chart, edition)
    entry = document["charts"][chart] = deepcopy(shipped_document(lender)["charts"][chart])
    entry.pop("errata", None)
    rows = list(entry["rows"].values())
    bands = [row["bands"] for row in rows]
    for row, moved in zip(rows, bands[1:] + bands[:1], strict=True):
        row["bands"] = moved
    return Simulator(build_pack("changed", document), ROUGH_DECK)


def results(ring):
    """Without events, so that a chart counts only if it changes what happens."""
    for one in BRAWLERS:
        yield play(ring.bout(one, one, EVERY_OPTION, seed=1))
        yield play(ring.matchup(one, one, 1000, EVERY_OPTION, seed=1))


def assert_plays_differently(changed, edition):
    original = simulator(edition, ROUGH_DECK)
    assert changed.fingerprint != original.fingerprint
    assert any(map(ne, results(changed), results(original)))


@pytest.mark.parametrize(
    ("edition", "chart"), [(name, chart) for name in EDITIONS for chart in charts_in_play(name)]
)
def test_every_chart_takes_effect(edition, chart):
    assert_plays_differently(with_rows_moved(edition, chart), edition)


@pytest.mark.parametrize(
    ("edition", "chart", "settings"),
    [
        ("revised", "scoring", {"must": 5}),
        ("revised", "scoring", {"widest_knockdown_margin": 1}),
        ("revised", "foul", {"referee": {"normal": 20}}),
        ("classic", "disqualification", {"allowance": {"normal": 0}}),
        ("classic", "knockdown", {"power_base": 1}),
    ],
)
def test_a_chart_s_settings_take_effect(edition, chart, settings):
    assert_plays_differently(with_changes(edition, **{chart: {"settings": settings}}), edition)


def test_wording_changes_neither_the_play_nor_the_fingerprint():
    reworded = with_changes("revised", corner={"rows": {"worse": {"text": "Oops."}}})
    original = simulator("revised", ROUGH_DECK)
    assert reworded.fingerprint == original.fingerprint
    assert list(results(reworded)) == list(results(original))


def test_the_fingerprint_follows_the_edition_and_the_deck():
    decks = None, ROUGH_DECK, ROUGH_DECK[::-1]
    rings = [simulator(edition, deck) for edition in EDITIONS for deck in decks]
    assert len({ring.fingerprint for ring in rings}) == len(rings)
