"""The bout has no numbers of its own: a change to any chart changes the play."""

from copy import deepcopy
from operator import ne

import pytest

from tests.engine.bout.ringside import (
    COMPUTERS,
    EVERY_OPTION,
    FIGHTERS,
    FLAWS,
    ROUGH_DECK,
    brawler,
    charts_in_play,
    play,
    rerated,
    simulator,
)
from titlebout_engine import EDITIONS, EventKind, FoulRating, RefereeQuality, Simulator, read_pack
from titlebout_engine.charts.loader import PRINTED_EDITIONS, build_pack, overlay, shipped_document

BRAWLERS = [brawler(fighter) for fighter in FIGHTERS[: len(FLAWS)]]


def with_changes(edition, **charts):
    pack = build_pack("changed", overlay(shipped_document(edition), {"charts": charts}))
    return Simulator(pack, ROUGH_DECK)


def with_rows_moved(edition, chart):
    """Each row of the chart takes the bands of the next, or in a list, its place."""
    document = deepcopy(shipped_document(edition))
    lender = document.get("borrows", {}).get(chart, edition)
    entry = document["charts"][chart] = deepcopy(shipped_document(lender)["charts"][chart])
    entry.pop("errata", None)
    rows = list(entry["rows"].values())
    if entry.get("columns") == []:
        entry["rows"] = dict(zip(entry["rows"], rows[1:] + rows[:1], strict=True))
    else:
        bands = [row["bands"] for row in rows]
        for row, moved in zip(rows, bands[1:] + bands[:1], strict=True):
            row["bands"] = moved
    return Simulator(build_pack("changed", document), ROUGH_DECK)


def results(ring):
    """Without events, so that a chart counts only if it changes what happens."""
    for one in BRAWLERS:
        yield play(ring.bout(one, one, EVERY_OPTION, seed=1))
        yield play(ring.matchup(one, one, 1000, EVERY_OPTION, seed=1))
        yield play(ring.matchup(one, one, 1000, COMPUTERS, seed=1))


def assert_plays_differently(changed, edition):
    original = simulator(edition, ROUGH_DECK)
    assert changed.fingerprint != original.fingerprint
    assert any(map(ne, results(changed), results(original)))


@pytest.mark.parametrize(
    ("edition", "chart"),
    [(name, chart) for name in PRINTED_EDITIONS for chart in charts_in_play(name)]
    + [("realistic", chart) for chart in ("distress", "retirement", "form")],
)
@pytest.mark.slow
def test_every_chart_takes_effect(edition, chart):
    assert_plays_differently(with_rows_moved(edition, chart), edition)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "chart", "settings"),
    [
        ("revised", "scoring", {"must": 5}),
        ("revised", "scoring", {"widest_knockdown_margin": 1}),
        ("revised", "foul", {"referee": {"normal": 20}}),
        ("classic", "disqualification", {"allowance": {"normal": 0}}),
        ("classic", "knockdown", {"power_base": 1}),
        ("classic", "tactic", {"trainer": {"average": -10}}),
        ("revised", "computer_plan", {"hurt_points": 1}),
        ("revised", "computer_plan", {"safe_lead_percent": 1}),
        ("classic", "computer_plan", {"tiring_endurance": 999}),
        ("revised", "condition", {"points_against": 5}),
        ("realistic", "retirement", {"lost_by": 1}),
    ],
)
def test_a_chart_s_settings_take_effect(edition, chart, settings):
    assert_plays_differently(with_changes(edition, **{chart: {"settings": settings}}), edition)


@pytest.mark.parametrize("cards", [56, 57, 80])
def test_a_round_of_any_length_is_the_same_with_and_without_events(cards):
    """Only without events are cards read several at a time, and only as far as they are dealt."""
    late = {"round_cards": cards - 48}
    ring = with_changes("revised", referee_error={"rows": {"ends_round_late": late}})
    options, lengths = EVERY_OPTION._replace(referee_quality=RefereeQuality.AVERAGE), set()
    sturdy = [rerated(f, lambda r: r._replace(cut=0, foul=FoulRating.A)) for f in FIGHTERS[:2]]
    for seed in range(30):
        told = ring.bout(*sturdy, options, seed=seed, events=True)
        assert ring.bout(*sturdy, options, seed=seed) == told._replace(events=())
        lengths |= {event.clock for event in told.events if event.kind is EventKind.BELL}
    assert cards in lengths


def test_wording_changes_neither_the_play_nor_the_fingerprint():
    reworded = with_changes("revised", corner={"rows": {"worse": {"text": "Oops."}}})
    original = simulator("revised", ROUGH_DECK)
    assert reworded.fingerprint == original.fingerprint
    assert list(results(reworded)) == list(results(original))


def test_the_fingerprint_follows_the_edition_and_the_deck():
    decks = None, ROUGH_DECK, ROUGH_DECK[::-1]
    rings = [simulator(edition, deck) for edition in EDITIONS for deck in decks]
    assert len({ring.fingerprint for ring in rings}) == len(rings)


def test_the_fingerprint_follows_which_charts_are_on_by_default(tmp_path):
    """Renaming a row changes no number, but makes a borrowed chart the pack's own."""
    classic = simulator("classic")
    row = shipped_document("revised")["charts"]["clinch"]["rows"]["time_out"]
    path = tmp_path / "twin.toml"
    path.write_text(
        'format = 1\nparent = "classic"\n[charts.clinch.rows]\ntime_out.remove = true\n'
        f'pause.text = "A pause."\npause.cards_removed = {row["cards_removed"]}\n'
        + "".join(f'pause.bands.{column} = "{band}"\n' for column, band in row["bands"].items())
    )
    twin = Simulator(read_pack(path))
    assert twin.pack.fingerprint == classic.pack.fingerprint
    ours, theirs = (ring.matchup(*FIGHTERS[:2], 100, seed=1) for ring in (twin, classic))
    assert play(ours) != play(theirs)
    assert ours.setup.fingerprint != theirs.setup.fingerprint
