"""A game's file: what it holds, and where it goes so that no game is lost."""

import hashlib
import json
import os
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from google.protobuf.json_format import MessageToDict

from titlebout import TitleBoutError
from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout_cli.failures import note
from titlebout_cli.interrupts import uninterrupted
from titlebout_cli.saves.destination import check_writable, replace_all
from titlebout_cli.saves.file_header import GAME_FILE, file_header
from titlebout_cli.saves.reading import house_rules_in, read_json, saved_message
from titlebout_cli.wording import SIDES
from titlebout_engine.bout.commentary.languages import DEFAULT_LANGUAGE

G = TypeVar("G")

_RELEASE_WITHOUT_CHECKSUMS = "0.1.0"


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
        check_unedited(saved)
        if not _are_one_players(setup, saved["side"]):
            raise ValueError("is damaged: its orders are not its side's, one for each round")
        return SavedGame(saved["side"], setup, house_rules_in(saved), saved.get("points"))

    return read_json(path, GAME_FILE, "a game saved by 'titlebout play'", interpret)


def _are_one_players(setup: Setup, side: str) -> bool:
    own = {"round", "retires", f"{side}_tactic", f"{side}_style"}
    rounds = setup.through_round if setup.HasField("through_round") else len(setup.orders)
    return len(setup.orders) == rounds and all(
        orders.round == number and own.issuperset(field.name for field, _ in orders.ListFields())
        for number, orders in enumerate(setup.orders, 1)
    )


def check_unedited(saved: dict[str, Any]) -> None:
    has_checksum = (
        "checksum" in saved or saved.get("titlebout_version") != _RELEASE_WITHOUT_CHECKSUMS
    )
    if has_checksum and saved.get("checksum") != _checksum(saved):
        raise ValueError("is damaged or was edited: its checksum does not fit what it holds")


def _checksum(saved: dict[str, Any]) -> str:
    """Of the values, so that the file may be saved again in another layout or encoding."""
    values = {key: value for key, value in saved.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def check_unused(path: str, flag: str) -> None:
    """A game never replaces any file but its own."""
    check_writable(path, flag)
    if Path(path).exists():
        raise TitleBoutError(f"{flag}: {path!r} exists already; choose another name")


class BoutList(Protocol):
    """Where a finished game is listed, and the flags that say so."""

    @property
    def flags(self) -> str: ...

    def write(self, bout: Bout) -> None: ...


class GameFile(ABC, Generic[G]):
    """Keeps one game in its file, once it has one."""

    file_type: str
    command: str

    def __init__(
        self, house_rules: str, path: str | None, held: G | None, listing: BoutList
    ) -> None:
        self._listing = listing
        self._house_rules, self.path, self._held = house_rules, path, held

    @abstractmethod
    def _bout_and_extras(self, game: G) -> tuple[Bout, dict[str, Any]]:
        """The extras are the keys that only this type of file has."""

    def _save(self, game: G, path: str | None, folder: str | None) -> None:
        path = path or self.path
        if folder or not path:
            with _new_file(Path(folder or "")) as name:
                self._write(game, name)
            return
        is_own = self.path and os.path.realpath(path) == os.path.realpath(self.path)
        (check_writable if is_own else check_unused)(path, "save")
        self._write(game, path)

    def _write(self, game: G, path: str) -> None:
        bout, extras = self._bout_and_extras(game)
        saved = file_header(self.file_type) | extras
        saved["points"] = points_of(bout)
        saved["setup"] = MessageToDict(bout.setup, preserving_proto_field_name=True)
        if self._house_rules:
            saved["house_rules"] = self._house_rules
        saved["checksum"] = _checksum(saved)
        replace_all({path: json.dumps(saved, indent=2) + "\n"})
        self.path, self._held = path, game

    def try_saving(self, game: G, path: str | None = None, folder: str | None = None) -> bool:
        """To the path, or to a new file in the folder, or else where it was saved before."""
        try:
            with uninterrupted():
                self._save(game, path, folder)
        except (OSError, TitleBoutError) as error:
            note(str(error))
            return False
        return True

    def leave(self, game: G) -> None:
        """Lists a finished game. One that is unfinished, or cannot be listed, is saved."""
        bout, _ = self._bout_and_extras(game)
        if not bout.finished:
            self._keep(game, bout)
            return
        try:
            self._listing.write(bout)
        except (OSError, TitleBoutError):
            self._keep(game, bout)
            raise

    def _keep(self, game: G, bout: Bout) -> None:
        """Saves it wherever it can, and says how to go on."""
        if not (bout.round or bout.cards_used or bout.finished or self.path):
            note("no round was fought, so nothing is saved")
        elif (
            self._held is game
            or self.try_saving(game)
            or self.try_saving(game, folder=gettempdir())
        ):
            resume = shlex.quote(str(self.path)) + self._listing.flags
            resume += f" --language {bout.language}" * (bout.language != DEFAULT_LANGUAGE)
            note(f"the game is saved; go on with: titlebout {self.command} --resume {resume}")
        else:
            seed = f"; its seed was {bout.setup.seed}" * bout.setup.HasField("seed")
            raise OSError(f"the game could not be saved{seed}")


class PlaySaves(GameFile[Bout]):
    file_type, command = GAME_FILE, "play"

    def __init__(
        self, side: str, house_rules: str, path: str | None, held: Bout | None, listing: BoutList
    ) -> None:
        super().__init__(house_rules, path, held, listing)
        self._side = side

    def _bout_and_extras(self, game: Bout) -> tuple[Bout, dict[str, Any]]:
        return game, {"side": self._side}


@contextmanager
def _new_file(folder: Path) -> Iterator[str]:
    """The name is taken at once, since closing a window can end several games together."""
    for number in count(1):
        path = folder / f"saved-game-{number}.json"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        yield str(path)
    except OSError:
        path.unlink()
        raise
