import json
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction

import pytest

from load.harness.launch import running_server
from tests.engine.house_rules.packs import EXAMPLE, RULES, written
from titlebout import Client, TitleBoutError, checks
from titlebout_engine import read_pack
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.house_rules.comparison import compare
from titlebout_engine.house_rules.probes import _PROBES

pytestmark = pytest.mark.slow

CALL = "doctor-call --referee normal --edition club"
PAIR = "granberry stilts --seed 7 --edition club --json"
CUP = "tournament --format single-elimination --seed 7 --edition club --json"
OTHER_NUMBERS = """
[charts.knockdown_second_card]
key = "rn"
rows.falls.bands = { K1-10 = "1-40", "*" = "1-4" }
rows.stands.bands = { K1-10 = "41-80", "*" = "5-80" }
[charts.cut_cause]
key = "rn"
rows.head_butt.bands.any = "14-80"
[charts.reaction_second_card]
key = "d20"
rows.let_go.bands = { argues = "1-10", charges = "1-10" }
rows.extra_deduction.bands.argues = "11-20"
rows.disqualified.bands.charges = "11-20"
"""
FAULTY = 'charts.corner.rows.worse = { chnage = 1, bands.good = "79-80" }'


@pytest.fixture(scope="module")
def club():
    with running_server("--rules", str(RULES), bouts=True) as started:
        yield started.address


def test_the_example_rules_on_checks_and_odds_over_a_server(club):
    fingerprint = read_pack(EXAMPLE).fingerprint
    call = checks.doctor_call(referee="normal", edition="club", expected_fingerprint=fingerprint)
    with Client(club) as client:
        odds = client.odds(call)
        assert (odds.outcomes[0].numerator, odds.denominator) == (13, 20)
        assert client.resolve(call).steps[0].errata[0].id == "house-rule"
        assert client.chart("doctor_call", edition="club").errata[0].id == "house-rule"
        with pytest.raises(TitleBoutError) as refused:
            client.resolve(checks.select_doctor(expected_fingerprint=fingerprint))
    assert refused.value.reason == "FINGERPRINT_MISMATCH"


def test_the_example_stops_more_bouts_than_its_parent(club):
    with Client(club) as client:
        ours, theirs = (
            client.tournament(client.fighters(), format="round robin", seed=7, edition=edition)
            for edition in ("club", "revised")
        )
    assert sum(s.stoppages for s in ours.standings) > sum(s.stoppages for s in theirs.standings)


@pytest.mark.parametrize(
    "line",
    [
        f"check {CALL} --seed 7 --json",
        f"odds {CALL} --json",
        "chart corner --edition club --json",
        f"bout {PAIR}",
        f"matchup {PAIR} --bouts 200",
        CUP,
    ],
)
def test_each_command_answers_as_the_server_does(titlebout, club, line):
    here = titlebout(line, "--rules", str(RULES))
    assert (here.status, here.out) == (0, titlebout(line, "--server", club).out)
    refused = titlebout(line, "--rules", str(RULES), "--server", club)
    assert (refused.status, "--rules: not with --server" in refused.err) == (2, True)


def test_the_environment_names_the_folder_unless_a_server_is_asked(titlebout, club, monkeypatch):
    monkeypatch.setenv("TITLEBOUT_RULES", str(RULES))
    assert "13/20" in titlebout(f"odds {CALL}").out
    assert "13/20" in titlebout(f"odds {CALL} --server", club).out


def test_a_follow_up_keeps_the_folder_and_a_fingerprint_can_be_expected(titlebout):
    line = f"check {CALL} --d20 13 --rules"
    assert "titlebout check doctor --edition club --rules" in titlebout(line, str(RULES)).out
    refused = titlebout(line, str(RULES), "--expected-fingerprint", "other")
    assert (refused.status, "--expected-fingerprint: differs" in refused.err) == (1, True)


@pytest.mark.parametrize("served", [False, True])
def test_a_saved_tournament_replays_from_its_file_alone(titlebout, club, tmp_path, served):
    folder, saved = shutil.copytree(RULES, tmp_path / "rules"), tmp_path / "cup.json"
    source = ("--server", club) if served else ("--rules", str(folder))
    assert titlebout(CUP, *source, "--out", str(saved)).status == 0
    shutil.rmtree(folder)
    alone = titlebout("replay --json", str(saved), "3")
    assert (alone.status, alone.out) == (
        0,
        titlebout("replay --json", str(saved), "3", "--server", club).out,
    )
    content = json.loads(saved.read_text())
    saved.write_text(json.dumps(content | {"house_rules": "format = 1"}))
    assert "cup.json: house_rules: parent: is missing" in titlebout("replay", str(saved), "3").err
    content["tournament"]["options"]["edition"] = "a/b"
    saved.write_text(json.dumps(content))
    assert "not a house pack's id" in titlebout("replay", str(saved), "3").err


def test_a_faulty_pack_stops_a_command_and_the_start(titlebout, tmp_path):
    written(tmp_path, FAULTY)
    refused = titlebout("chart --rules", str(tmp_path))
    assert (refused.status, len(refused.err.splitlines())) == (2, 2)
    ports = ("--port", "0", "--http-port", "0", "--metrics-port", "0")
    serve = [sys.executable, "-m", "titlebout_cli", "serve", *ports, "--rules", tmp_path]
    done = subprocess.run(serve, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "house.toml: charts.corner.columns.good: gap: nothing covers 78" in done.stderr


def test_rules_check_lists_each_fault_on_a_line(titlebout, tmp_path):
    assert titlebout("rules check", str(RULES)).out.startswith("club: no faults")
    path = str(written(tmp_path, FAULTY))
    plain, as_json = titlebout("rules check", path), titlebout("rules check --json", path)
    faults = json.loads(as_json.out)["faults"]
    assert (plain.status, as_json.status, len(faults)) == (2, 2, 2)
    assert plain.err.splitlines() == [f"titlebout: {f['place']}: {f['message']}" for f in faults]


def test_rules_diff_gives_cells_settings_and_exact_chances(titlebout):
    found = json.loads(titlebout("rules diff revised club --json --rules", str(RULES)).out)
    charts = {chart["chart"]: chart for chart in found["charts"]}
    assert charts["doctor_call"]["cells"] == [
        {
            "column": "normal",
            "rolls": {"low": 11, "high": 13},
            "before": "waves_on",
            "after": "calls",
        }
    ]
    assert charts["foul"]["settings"] == [{"row": None, "name": "anger", "before": 10, "after": 15}]
    (call,) = (change for change in found["odds"] if change["check"] == "doctor_call")
    chances = [Fraction(**call["outcomes"][0][side]) for side in ("before", "after")]
    assert (call["inputs"], chances) == ({"referee": "normal"}, [Fraction(1, 2), Fraction(13, 20)])
    assert "1/2 (50.0%) 13/20 (65.0%)" in titlebout("rules diff revised", str(EXAMPLE)).words
    assert "No cell, value or setting differs" in titlebout("rules diff classic classic").out
    assert "B: 'clb' is neither a file nor one of" in titlebout("rules diff classic clb").err


def test_every_chart_has_checks_to_compare_it_by(tmp_path):
    """No check reads the traits, so only their values are compared."""
    assert set(KINDS) - {kind.id for read in _PROBES for kind in read} == {"traits"}
    pack = read_pack(written(tmp_path, "charts.traits.rows.absorber.effects.endurance = 9"))
    (change,) = compare(load_pack(), pack).charts["traits"].values
    assert (change.row, change.name, change.after) == ("absorber", "effects.endurance", 9)


def test_the_pack_of_other_numbers_changes_every_chart_that_allows_it():
    changeable = {name for name, kind in KINDS.items() if {"d20", "rn"} <= set(kind.keys)}
    assert set(tomllib.loads(OTHER_NUMBERS)["charts"]) == changeable


@pytest.mark.parametrize(
    ("parent", "line", "chart"),
    [
        ("revised", "knockdown --kd1 3 --d20 17 --rn 5", "knockdown_second_card"),
        ("revised", "knockout --ko 3 --d20 17 --rn 5", "knockdown_second_card"),
        ("revised", "cut --rn 35,5", "cut_cause"),
        ("classic", "reaction --deduction 2 --rn 80 --d20 5", "reaction_second_card"),
    ],
)
def test_a_check_has_a_flag_for_the_number_that_a_pack_reads(
    titlebout, tmp_path, parent, line, chart
):
    (body,) = (part for part in OTHER_NUMBERS.split("[charts.") if part.startswith(chart))
    written(tmp_path, f"[charts.{body}", parent)
    result = titlebout(f"check {line} --edition house --json --rules", str(tmp_path))
    assert result.err == ""
    assert json.loads(result.out)["steps"][1]["chart"] == chart
