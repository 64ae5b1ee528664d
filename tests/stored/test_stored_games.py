"""A games database that a release wrote, as SQLite's dump of it. Never record it again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from load.harness.players import Player, hosting

HERE = Path(__file__).parent


@pytest.mark.slow
def test_its_guests_sign_in_and_their_games_replay_without_their_packs_files(tmp_path):
    recorded = json.loads((HERE / "recorded/games.json").read_text())
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.executescript((HERE / "games.sql").read_text())
    with hosting(str(tmp_path / "games.db")) as (_, channel):
        me = Player(channel, recorded["token"])
        assert recorded["games"] == [
            {
                "id": game.id,
                "winner": game.winner,
                "ending": game.ending,
                "fingerprint": game.bout.setup.fingerprint,
                "points": [[each.red_points, each.blue_points] for each in game.bout.rounds],
            }
            for game in me.ListGames().games
        ]
        last = me.PlayRound(game_id=me.against_the_computer().id, retire=True)
        assert Player.of_key(channel).ListGames().games[2].id == last.id
