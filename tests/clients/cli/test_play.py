import io
import json
import shutil
from pathlib import Path

import pytest

from tests.engine.house_rules.packs import RULES

GAME = "stilts granberry --rounds 3 --seed 424242"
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
    ]:
        SAVE.write_text(json.dumps(saved | change))
        refused = play(f"--resume {SAVE}")
        assert (refused.status, refused.out, cause in refused.err) == (2, "", True)
