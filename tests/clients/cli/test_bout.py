import json
import os
import subprocess

import pytest
from google.protobuf.json_format import Parse

from load.harness.launch import TITLEBOUT
from titlebout import Client
from titlebout.v1 import bouts_pb2 as wire
from titlebout_cli.views.setup import names

BOUT = "bout granberry stilts --seed 7"


def fought(result):
    assert (result.status, result.err) == (0, "")
    return Parse(result.out, wire.Bout())


def test_json_is_the_bout_of_the_api(titlebout, server):
    with Client(server.address) as client:
        expected = client.bout("granberry", "stilts", seed=7, index=2, events=True)
    assert fought(titlebout(f"{BOUT} --index 2 --json")) == expected
    assert fought(titlebout(f"{BOUT} --index 2 --json --server", server.address)) == expected


def test_the_story_agrees_with_the_bout(titlebout):
    bout, told = fought(titlebout(f"{BOUT} --json")), titlebout(BOUT)
    bells = [event for event in bout.events if event.kind == wire.EVENT_KIND_BELL]
    assert len(bells) == len(bout.rounds) - 1  # The last round ends in a knockout.
    for bell, each in zip(bells, bout.rounds, strict=False):
        points = sorted(int(word) for word in bell.commentary[:-1].split() if word.isdigit())
        assert points == sorted([each.red_points, each.blue_points])
        assert bell.commentary in told.words
    assert ["Total", *(f"{card.red}-{card.blue}" for card in bout.scorecards)] in told.rows
    assert ["landed", str(bout.red.punches.landed), str(bout.blue.punches.landed)] in told.rows
    assert bout.sentence in told.words
    assert "seed 7" in told.words
    assert len(told.rows) < 40 + 12 * len(bout.rounds)


def test_verbose_tells_every_event(titlebout):
    bout = fought(titlebout(f"{BOUT} --rounds 2 --json"))
    words = titlebout(f"{BOUT} --rounds 2 --verbose").words
    assert bout.events
    assert [event.commentary for event in bout.events if event.commentary not in words] == []


@pytest.mark.parametrize("command", ["bout", "matchup --bouts 5"])
def test_the_billing_has_the_tactics(titlebout, command):
    flags = "--rounds 1 --red-tactic cover-up --blue-tactic computer --blue-trainer very-good"
    words = titlebout(f"{command} granberry stilts {flags}").words
    assert "Red tactic cover-up, blue tactic computer, blue trainer very-good" in words


def test_every_option_has_a_flag(titlebout):
    flags = """--edition classic --rounds 3 --year 1950 --scoring rounds --referee very-lenient
    --referee-quality average --doctor cautious --red-corner poor --blue-corner good
    --red-style boxer --blue-style slugger --no-reactions --control-conversion --referee-errors
    --three-knockdown-rule --ignore-fouls-in-killer-instinct --clinch-chart --condition-chart
    --referee-stoppage very-late --distress-chart --no-retirement-chart --form-chart --traits
    --injuries --no-special-actions --red-cut-points 3 --blue-injuries rib,hand-slight"""
    options = fought(titlebout(f"bout whitlock stilts --json {flags}")).setup.options
    assert options == wire.BoutOptions(
        edition="classic",
        rounds=3,
        year=1950,
        scoring="SCORING_SYSTEM_ROUNDS",
        referee={
            "type": "REFEREE_TYPE_VERY_LENIENT",
            "quality": "REFEREE_QUALITY_AVERAGE",
            "stoppage": "REFEREE_STOPPAGE_VERY_LATE",
        },
        doctor="DOCTOR_REPUTATION_CAUTIOUS",
        draw_referee=False,
        draw_doctor=False,
        red_corner="CORNER_QUALITY_POOR",
        blue_corner="CORNER_QUALITY_GOOD",
        red_style="STYLE_BOXER",
        blue_style="STYLE_SLUGGER",
        reactions=False,
        control_conversion=True,
        referee_errors=True,
        three_knockdown_rule=True,
        ignore_fouls_in_killer_instinct=True,
        clinch_chart=True,
        condition_chart=True,
        distress_chart=True,
        retirement_chart=False,
        form_chart=True,
        traits=True,
        injuries=True,
        special_actions=False,
        red_cut_points=3,
        blue_injuries=["BODY_INJURY_RIB", "BODY_INJURY_HAND_SLIGHT"],
    )


def test_officials_can_be_drawn(titlebout):
    bout = fought(titlebout(f"{BOUT} --referee draw --doctor DRAW --json"))
    kinds = [event.kind for event in bout.events[:2]]
    assert kinds == [wire.EVENT_KIND_REFEREE_DRAWN, wire.EVENT_KIND_DOCTOR_DRAWN]


def test_another_deck_has_another_fingerprint(titlebout, sample_file):
    fingerprint = json.loads(titlebout(f"{BOUT} --json").out)["setup"]["fingerprint"]
    line = f"{BOUT} --expected-fingerprint {fingerprint} --deck"
    assert titlebout(line, sample_file("deck")).status == 0
    status, out, err = titlebout(line, sample_file("deck", {(2, "count"): 1, (3, "count"): 2}))
    assert (status, out) == (1, "")
    assert err.startswith("titlebout: --expected-fingerprint: ")


@pytest.mark.parametrize(
    ("red", "blue", "expected"),
    [
        (("Al", "Old"), ("Bo", ""), ("Al", "Bo")),
        (("Al", "Old"), ("Al", "Young"), ("Al (Old)", "Al (Young)")),
        (("Al", "Old"), ("Al", "Old"), ("Al (red)", "Al (blue)")),
    ],
)
def test_two_cards_are_told_apart(red, blue, expected):
    red, blue = ({"name": name, "nickname": nickname} for name, nickname in (red, blue))
    assert names(wire.Setup(red=red, blue=blue)) == expected


@pytest.mark.parametrize("command", ["bout", "matchup --bouts 5"])
def test_a_name_stays_text(titlebout, sample_file, command):
    path = sample_file("roster", {(2, "Name"): "[red]Al:smile:\x1b[2J"})
    status, out, _ = titlebout(f"{command} row:2 stilts --roster", path)
    assert status == 0
    assert "[red]Al:smile:" in out
    assert "\x1b" not in out


@pytest.mark.slow
def test_the_first_bout_needs_no_compiler_and_is_told_like_any_other(server, tmp_path):
    command = [*TITLEBOUT, "bout", "Granberry", "Okonjo", "--seed=1", "--verbose"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPROFILEIMPORTTIME": "1"}
    first = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert "numpy" in first.stderr
    assert "numba" not in first.stderr
    assert first.stdout == subprocess.check_output(
        [*command, f"--server={server.address}"], text=True
    )
