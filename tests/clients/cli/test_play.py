import io
import json
import shutil
from pathlib import Path

import pytest

from tests.engine.house_rules.packs import RULES

GAME = "stilts granberry --rounds 3 --seed 424242"
STORED = Path(__file__).parents[2] / "stored" / "game.json"
SAVE = Path("saved-game-1.json")


class Interrupted(io.StringIO):
    def readline(self, size):
        if line := super().readline(size):
            return line
        raise KeyboardInterrupt


@pytest.fixture
def play(titlebout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(line, *typed, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard("".join(f"{each}\n" for each in typed)))
        return titlebout(f"play {line}")

    return invoke


@pytest.mark.parametrize(
    ("last", "keyboard", "status"),
    [(["quit"], io.StringIO, 0), ([], io.StringIO, 0), ([], Interrupted, 130)],
)
def test_a_game_that_is_left_goes_on_as_if_it_had_not_been(play, last, keyboard, status):
    line = f"{GAME} --no-odds --side blue"
    whole = play(line, "cover up", "outside", "").out
    left = play(line, "wild", "c", "retire", "cover up", *last, keyboard=keyboard)
    assert (left.status, f"--resume {SAVE}" in left.err) == (status, True)
    assert "424242" not in left.out
    assert "seed 424242" in whole
    resumed = play(f"--resume {SAVE} --no-odds", "outside", "").out
    assert resumed.partition("\nRound 1\n")[2] == whole.partition("\nRound 1\n")[2] != ""


def test_the_command_to_go_on_keeps_the_language(play):
    left = play(f"{GAME} --no-odds --language es", "inside", "quit")
    assert f"--resume {SAVE} --language es" in left.err


def test_odds_and_advice_repeat_and_know_nothing_of_the_seed(play, server):
    here = play(GAME, "advice").out
    assert "Odds      win" in here
    assert "knockout boxer" in here
    assert play(f"{GAME}1 --server {server.address}", "advice").out == here


def test_a_house_pack_and_a_deck_are_in_the_file(play, sample_file):
    deck = sample_file("deck", {(2, "count"): 1, (3, "count"): 2})
    shutil.copytree(RULES, "rules")
    play(f"{GAME} --no-odds --rules rules --edition club --deck {deck} --save g.json", "none")
    shutil.rmtree("rules")
    Path(deck).unlink()
    words = play("--resume g.json --no-odds", "retire").words
    assert "Edition club" in words
    assert words.endswith("You lose.")


def test_a_damaged_file_is_refused_and_no_other_file_is_replaced(play):
    Path("mine").write_text("kept")
    assert "exists already" in play(f"{GAME} --no-odds", "none", "save mine").err
    assert play(f"{GAME} --save mine").status == 2
    assert Path("mine").read_text() == "kept"
    assert "--rounds: not with --resume" in play(f"--resume {SAVE} --rounds 2").err
    saved = json.loads(SAVE.read_text())
    for change, cause in [
        ({"file_type": "titlebout.tournament"}, "is not a game"),
        ({"file_version": 2}, "upgrade"),
        ({"side": "green"}, "red or blue"),
        ({"setup": saved["setup"] | {"seed": None}}, "setup.seed is missing"),
        ({"setup": saved["setup"] | {"through_round": 0}}, "is damaged"),
        ({"setup": saved["setup"] | {"red": saved["setup"]["red"] | {"endurance": 999}}}, "edited"),
        ({"setup": saved["setup"] | {"options": {"rounds": 1}}}, "edited"),
        ({"side": "blue"}, "edited"),
        ({"checksum": None}, "edited"),
    ]:
        SAVE.write_text(json.dumps(saved | change))
        refused = play(f"--resume {SAVE}")
        assert (refused.status, refused.out, cause in refused.err) == (2, "", True)


def test_a_file_may_be_saved_again_in_another_layout_but_not_without_its_checksum(
    play, monkeypatch
):
    monkeypatch.setattr("titlebout_cli.saves.file_header.version", lambda _: "0.2.0")
    play(f"{GAME} --no-odds", "none")
    saved = json.loads(SAVE.read_text())
    SAVE.write_text(json.dumps(saved, sort_keys=True), encoding="utf-16")
    assert play(f"--resume {SAVE} --no-odds").status == 0
    del saved["checksum"]
    SAVE.write_text(json.dumps(saved))
    assert "was edited" in play(f"--resume {SAVE}").err


def test_a_released_file_opens_unless_its_parts_disagree(play):
    saved = json.loads(STORED.read_text())
    setup, orders = saved["setup"], saved["setup"]["orders"]
    for change, status in [
        ({}, 0),
        ({"side": "blue"}, 2),
        ({"setup": setup | {"seed": "6"}}, 2),
        ({"setup": setup | {"orders": [*orders, {"round": 3, "retires": "SIDE_BLUE"}]}}, 2),
    ]:
        SAVE.write_text(json.dumps(saved | change))
        ended = play(f"--resume {SAVE} --no-odds")
        assert (ended.status, "is damaged" in ended.err) == (status, bool(status))


def test_a_game_that_is_left_takes_no_name_in_use(play):
    SAVE.touch()
    assert "--resume saved-game-2.json" in play(f"{GAME} --no-odds", "none").err


def test_the_lines_before_the_bell_come_once(play):
    out = play("whitlock karpenko --seed 202 --edition realistic --rounds 10 --no-odds", "none").out
    assert [out.count(line) for line in ("Before the bell", "soak up", "warm-up")] == [1, 1, 1]


def test_the_help_has_the_costs_and_gains_of_the_pack_in_use(play):
    Path("ours.toml").write_text(
        'format = 2\nparent = "revised"\n[charts.tactic_effects]\nrows.inside.cost.defense = 3'
    )
    assert (
        "Cost: defense +6, endurance -2. Gain: opponent's knockdown power -1, opponent's endurance "
        "-14. Further gain against outside: control +1, punches landed +2. Further gain against "
        "cover-up: punches landed +6."
    ) in play(f"{GAME} --no-odds").words
    assert (
        "Cost: defense +3, endurance -2."
        in play(f"{GAME} --no-odds --rules . --edition ours").words
    )
