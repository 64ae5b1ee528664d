"""A world's list of bouts. Each row holds its two cards, so that it can be retold by itself."""

import csv
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import permutations, product
from pathlib import Path
from typing import TextIO

from google.protobuf.message import DecodeError

from titlebout import TitleBoutError
from titlebout.v1.bouts_pb2 import Method
from titlebout.v1.checks_pb2 import Winner
from titlebout.v1.ring_pb2 import Fighter
from titlebout.v1.world_service_pb2 import World, WorldBout
from titlebout_cli.reports.report import enum_names
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.saves.destination import Begin, check_writable
from titlebout_cli.wording import SIDES
from titlebout_engine.world import MAX_FIGHTERS, bout_seed

_METHODS, _WINNERS = enum_names(Method), enum_names(Winner)
_HEADINGS = (
    *("number", "date", "division", "title"),
    *(f"{corner}_{part}" for corner in SIDES for part in ("name", "nickname", "row", "age")),
    *("winner", "method", "round", "rounds", "seed", "red_card", "blue_card"),
)
_HEADER = ",".join(_HEADINGS)
_CHARACTERS_AT_ONCE = 1_000_000
_ROWS_CHECKED = 200
_RESULT_COLUMNS = ("date", "red_row", "blue_row", "winner", "method", "red_card")


def continue_list(path: str, world: World, begin: Begin) -> Callable[[Iterable[WorldBout]], None]:
    """Begins a copy of the world's list, or a new one. Gives the function that adds to it."""
    check_writable(path, "--bouts-out")
    if not path.lower().endswith(".csv"):
        raise TitleBoutError(f"--bouts-out: {path!r} must end in .csv")
    write, last = begin(path), None
    if Path(path).exists() and Path(path).stat().st_size:
        last = _checked_end(path, world)
        with _opened(path) as file:
            write(BOM)
            while lines := file.readlines(_CHARACTERS_AT_ONCE):
                write(text := "".join(lines))
            write("" if text.endswith("\n") else LINE_END)
    else:
        write(BOM + _HEADER + LINE_END)

    names = lru_cache(MAX_FIGHTERS)(csv_cells)

    @lru_cache(2 * MAX_FIGHTERS)
    def cells(encoded: bytes) -> tuple[str, str]:
        card = Fighter.FromString(encoded)
        return names((card.name, card.nickname)), b64encode(encoded).decode()

    def rows(bout: WorldBout) -> str:
        if bout.by_hand and last:
            result = bout.red_id, bout.blue_id, _WINNERS[bout.winner], _METHODS[bout.method]
            if [last[column] for column in _RESULT_COLUMNS] == [bout.date, *map(str, result), ""]:
                advice = "for a real rematch in the same month, swap the corners"
                raise TitleBoutError(f"{path}: has this result as bout {last['number']}; {advice}")
        red, red_card = cells(bout.red.SerializeToString())
        blue, blue_card = cells(bout.blue.SerializeToString())
        # The underscores keep a spreadsheet from rounding the seed to 15 digits.
        text = (
            f"{bout.number},{bout.date},{bout.division},{bout.title},"
            f"{red},{bout.red_id},{bout.red_age},{blue},{bout.blue_id},{bout.blue_age},"
            f"{_WINNERS[bout.winner]},{_METHODS[bout.method]},{bout.round or ''},{bout.rounds},"
            f"{bout.seed:_},{',' if bout.by_hand else f'{red_card},{blue_card}'}{LINE_END}"
        )
        for who, retires in (red, bout.red_retires), (blue, bout.blue_retires):
            if retires:
                text += f",{bout.date},,,{who},,,,,,,,retires,,,,,{LINE_END}"
        return text

    return lambda bouts: write("".join(map(rows, bouts)))


def listed_bout(path: str, world: World, number: int) -> WorldBout:
    """With what is needed to retell it, and to check the telling."""
    with _opened(path) as file:
        row = next((row for row in _rows(file) if row["number"] == str(number)), None)
        if row is None:
            raise TitleBoutError(f"NUMBER: {path!r} has no bout {number}")
        if not row["red_card"]:
            raise TitleBoutError(f"NUMBER: bout {number} was played by hand, and cannot be retold")
        red, blue = (Fighter.FromString(b64decode(row[f"{side}_card"])) for side in SIDES)
        return WorldBout(
            date=row["date"],
            red=red,
            blue=blue,
            seed=_seed(row, path, world),
            rounds=int(row["rounds"]),
            round=int(row["round"]),
            winner=Winner.Value(f"WINNER_{row['winner']}"),
            method=Method.Value(f"METHOD_{row['method']}"),
        )


def _checked_end(path: str, world: World) -> dict[str, str] | None:
    """The last bout. A list may lack some of the world's, but must hold none of another history."""
    with _opened(path) as file:
        if file.readline().rstrip() != _HEADER:
            raise TitleBoutError(f"{path}: is not a world's list of bouts; name another file")
        # Only the last rows are parsed, since a list is long.
        end = _rows([_HEADER, *deque(filter(str.strip, file), _ROWS_CHECKED)])
        rows = sorted((row for row in end if row["number"]), key=lambda row: -int(row["number"]))
        for row in rows:
            _seed(row, path, world)
            if int(row["number"]) > world.bouts:
                raise TitleBoutError(
                    f"{path}: goes on to bout {row['number']}, but the world has had only "
                    f"{world.bouts}; name another file with --bouts-out"
                )
        if rows and not _fits(rows, world):
            raise _another_world(path)
        return rows[0] if rows else None


def _fits(rows: list[dict[str, str]], world: World) -> bool:
    """Tells worlds of one seed apart, by who fought whom. `rows` has the latest first."""
    active, has_moved_on = {str(each.id): each for each in world.fighters}, dict[int, bool]()
    for row, (side, other) in product(rows, permutations(SIDES)):
        if fighter := active.get(row[f"{side}_row"]):
            card = b64decode(row[f"{side}_card"])
            if card and Fighter.FromString(card).name != fighter.card.name:
                return False
            has_moved_on.setdefault(fighter.id, fighter.last_opponent != int(row[f"{other}_row"]))
    unlisted = world.bouts - int(rows[-1]["number"]) + 1 - len({row["number"] for row in rows})
    return sum(has_moved_on.values()) <= len(SIDES) * unlisted


def _another_world(path: str) -> TitleBoutError:
    return TitleBoutError(f"{path}: lists the bouts of another world; name another file")


def _rows(lines: Iterable[str]) -> Iterator[dict[str, str]]:
    for row in csv.DictReader(lines):
        if None in row.values():
            raise ValueError("a row is cut short")
        yield row


def _seed(row: dict[str, str], path: str, world: World) -> int:
    if (seed := int(row["seed"])) != bout_seed(world.seed, int(row["number"])):
        raise _another_world(path)
    return seed


@contextmanager
def _opened(path: str) -> Iterator[TextIO]:
    try:
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            yield file
    except TitleBoutError:
        raise
    except FileNotFoundError:
        raise TitleBoutError(f"{path}: there is no such list of bouts") from None
    except (KeyError, ValueError, csv.Error, DecodeError) as error:
        raise TitleBoutError(f"{path}: is not as a world wrote it: {error!s:.200}") from None
