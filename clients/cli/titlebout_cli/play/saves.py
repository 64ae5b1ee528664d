"""A game's file: what it holds, and where it goes so that no game is lost."""

import json
import os
import shlex
from abc import ABC, abstractmethod
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Generic, NamedTuple, TypeVar

from google.protobuf.json_format import MessageToDict

from titlebout import TitleBoutError
from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout_cli.failures import note
from titlebout_cli.reports.destination import check_writable, replacing
from titlebout_cli.reports.file_header import GAME_FILE, file_header
from titlebout_cli.reports.reading import house_rules_in, read_json, saved_message
from titlebout_engine.bout.commentary.languages import DEFAULT_LANGUAGE

G = TypeVar("G")

SIDES = ("red", "blue")


class SavedGame(NamedTuple):
    side: str
    setup: Setup
    house_rules: str
    # The points of each round. A changed seed, card or order shows in them.
    points: object


def points_of(bout: Bout) -> list[str]:
    return [f"{each.red_points}-{each.blue_points}" for each in bout.rounds]


def read_game(path: str) -> SavedGame:
    def interpret(saved: dict[str, Any]) -> SavedGame:
        if saved.get("side") not in SIDES:
            raise ValueError(f"side is {saved.get('side')!r}; it must be red or blue")
        setup = saved_message(saved, "setup", Setup(), "fingerprint", "options", "seed")
        return SavedGame(saved["side"], setup, house_rules_in(saved), saved.get("points"))

    return read_json(path, GAME_FILE, "a game saved by 'titlebout play'", interpret)


def check_unused(path: str, flag: str) -> None:
    """A game never replaces any file but its own."""
    check_writable(path, flag)
    if Path(path).exists():
        raise TitleBoutError(f"{flag}: {path!r} exists already; choose another name")


class GameFile(ABC, Generic[G]):
    """Keeps one game in its file, once it has one."""

    file_type: str
    command: str

    def __init__(self, house_rules: str, path: str | None, held: G | None) -> None:
        self._house_rules, self.path, self._held = house_rules, path, held

    @abstractmethod
    def _bout_and_extras(self, game: G) -> tuple[Bout, dict[str, Any]]:
        """The extras are the keys that only this type of file has."""

    def save(self, game: G, path: str | None = None) -> None:
        path = path or self.path or _unused_name(Path())
        if self.path and os.path.realpath(path) == os.path.realpath(self.path):
            check_writable(path, "save")
        else:
            check_unused(path, "save")
        bout, extras = self._bout_and_extras(game)
        saved = file_header(self.file_type) | extras
        saved["points"] = points_of(bout)
        saved["setup"] = MessageToDict(bout.setup, preserving_proto_field_name=True)
        if self._house_rules:
            saved["house_rules"] = self._house_rules
        with replacing(path) as write:
            write(json.dumps(saved, indent=2) + "\n")
        self.path, self._held = path, game

    def try_saving(self, game: G, path: str | None = None) -> bool:
        try:
            self.save(game, path)
        except (OSError, TitleBoutError) as error:
            note(str(error))
            return False
        return True

    def leave(self, game: G) -> None:
        """Saves an unfinished game wherever it can, and says how to go on."""
        bout, _ = self._bout_and_extras(game)
        if not (bout.round or bout.cards_used or self.path):
            note("no round was fought, so nothing is saved")
        elif (
            self._held is game
            or self.try_saving(game)
            or self.try_saving(game, _unused_name(Path(gettempdir())))
        ):
            resume = shlex.quote(str(self.path))
            resume += f" --language {bout.language}" * (bout.language != DEFAULT_LANGUAGE)
            note(f"the game is saved; go on with: titlebout {self.command} --resume {resume}")
        else:
            seed = f"; its seed was {bout.setup.seed}" * bout.setup.HasField("seed")
            raise OSError(f"the game could not be saved{seed}")


class Saves(GameFile[Bout]):
    file_type, command = GAME_FILE, "play"

    def __init__(self, side: str, house_rules: str, path: str | None, held: Bout | None) -> None:
        super().__init__(house_rules, path, held)
        self._side = side

    def _bout_and_extras(self, game: Bout) -> tuple[Bout, dict[str, Any]]:
        return game, {"side": self._side}


def _unused_name(folder: Path) -> str:
    names = (folder / f"saved-game-{number}.json" for number in count(1))
    return str(next(name for name in names if not os.path.lexists(name)))
