"""Streams every bout of a tournament to a file."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Method
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_RED, Winner
from titlebout.v1.rosters_pb2 import RosterEntry
from titlebout_cli.inputs.billing import Billing
from titlebout_cli.reports.report import enum_names, of_bout
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.saves.destination import Begin, FilePath, Write, checked_format
from titlebout_cli.saves.file_header import file_header
from titlebout_cli.wording import SIDES
from titlebout_engine.files import BOUTS_FILE

_FLAG = "--bouts-out"
_METHODS = enum_names(Method)
_WINNERS = {0: ""} | enum_names(Winner)
_IDENTITY = ("name", "nickname", "row")


class BoutsWriter(ABC):
    """Names are encoded once, not for each of millions of bouts."""

    _closing = ""

    def __init__(self, write: Write, entrants: Iterable[RosterEntry]) -> None:
        self._write = write
        identities = [(each.fighter.name, each.fighter.nickname, each.row) for each in entrants]
        self._entrants = [self._entrant(identity) for identity in identities]
        self._names = [self._text(name) for name, _, _ in identities]
        self._stages: list[str] = []
        self._billings: list[str] = []
        self._bouts_each = 1

    def begin(self, start: pb.TournamentStart, billings: Sequence[Billing] = ()) -> None:
        """`billings` has one for each pairing, or one for all."""
        self._billings = list(map(cache(self._billing), billings or [Billing()]))
        self._bouts_each = start.tournament.bouts_per_pairing or 1
        self._stages = [self._text(stage.name) for stage in start.stages]
        self._write(self._opening(start.tournament))

    def add(self, message: pb.TournamentBouts) -> None:
        self._write("".join(map(self._line, message.bouts)))

    def end(self) -> None:
        self._write(self._closing)

    def _winner_name(self, bout: pb.TournamentBout, nobody: str) -> str:
        if bout.winner == WINNER_RED:
            return self._names[bout.red]
        return self._names[bout.blue] if bout.winner == WINNER_BLUE else nobody

    @abstractmethod
    def _opening(self, tournament: pb.Tournament) -> str: ...

    @abstractmethod
    def _text(self, text: str) -> str: ...

    @abstractmethod
    def _entrant(self, identity: Sequence[object]) -> str: ...

    @abstractmethod
    def _billing(self, billing: Billing) -> str: ...

    @abstractmethod
    def _line(self, bout: pb.TournamentBout) -> str: ...


class _Csv(BoutsWriter):
    _HEADINGS = (
        *("number", "repeat", "stage"),
        *(f"{corner}_{part}" for corner in SIDES for part in _IDENTITY),
        *("winner", "winner_name", "method", "round"),
        *(f"judge_{judge}_{corner}" for judge in (1, 2, 3) for corner in SIDES),
        *("seed", *Billing._fields),
    )

    def _opening(self, tournament: pb.Tournament) -> str:
        return BOM + csv_cells(self._HEADINGS) + LINE_END

    def _text(self, text: str) -> str:
        return csv_cells([text])

    def _entrant(self, identity: Sequence[object]) -> str:
        return csv_cells(identity)

    def _billing(self, billing: Billing) -> str:
        # The date is left unmarked, for a spreadsheet to take as one.
        title, division = (text and self._text(text) for text in (billing.title, billing.division))
        return f"{title},{billing.date},{division}"

    def _line(self, bout: pb.TournamentBout) -> str:
        one, two, three = bout.scorecards[:]
        # The underscores keep a spreadsheet from rounding the seed to 15 digits.
        return (
            f"{bout.number},{bout.repeat},{self._stages[bout.stage]},"
            f"{self._entrants[bout.red]},{self._entrants[bout.blue]},"
            f"{_WINNERS[bout.winner]},{self._winner_name(bout, '')},"
            f"{_METHODS[bout.method]},{bout.round},"
            f"{one.red},{one.blue},{two.red},{two.blue},{three.red},{three.blue},"
            f"{bout.seed:_},{of_bout(bout.number, self._billings, self._bouts_each)}{LINE_END}"
        )


class _Json(BoutsWriter):
    _closing = "\n]}\n"
    _comma = ""

    def _opening(self, tournament: pb.Tournament) -> str:
        origin = {"seed": str(tournament.seed), "fingerprint": tournament.expected_fingerprint}
        return json.dumps({**file_header(BOUTS_FILE), **origin, "bouts": []}).removesuffix("]}")

    def _text(self, text: str) -> str:
        return json.dumps(text)

    def _entrant(self, identity: Sequence[object]) -> str:
        return json.dumps(dict(zip(_IDENTITY, identity, strict=True)))

    def _billing(self, billing: Billing) -> str:
        return "".join(f', "{key}": {json.dumps(v)}' for key, v in billing._asdict().items() if v)

    def _line(self, bout: pb.TournamentBout) -> str:
        comma, self._comma = self._comma, ","
        billing = of_bout(bout.number, self._billings, self._bouts_each)
        cards = ", ".join([f'{{"red": {c.red}, "blue": {c.blue}}}' for c in bout.scorecards[:]])
        return (
            f'{comma}\n{{"number": {bout.number}, "repeat": {bout.repeat}, '
            f'"stage": {self._stages[bout.stage]}, '
            f'"red": {self._entrants[bout.red]}, "blue": {self._entrants[bout.blue]}, '
            f'"winner": "{_WINNERS[bout.winner]}", '
            f'"winner_name": {self._winner_name(bout, "null")}, '
            f'"method": "{_METHODS[bout.method]}", "round": {bout.round}, '
            f'"scorecards": [{cards}], "seed": "{bout.seed}"{billing}}}'
        )


_FORMATS: dict[str, type[BoutsWriter]] = {".csv": _Csv, ".json": _Json}


def check_bouts_path(path: FilePath) -> None:
    checked_format(path, _FORMATS, _FLAG)


def bouts_file(path: FilePath, entrants: Iterable[RosterEntry], begin: Begin) -> BoutsWriter:
    return checked_format(path, _FORMATS, _FLAG)(begin(path), entrants)
