"""The file of a bout at a table: a game's, with the pile in place of a side."""

from typing import Any, NamedTuple

from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout_cli.saves.file_header import TABLE_FILE
from titlebout_cli.saves.games import GameFile, check_unedited
from titlebout_cli.saves.reading import house_rules_in, read_json, saved_message

# For each round that has orders, and each card of it: whether that came off the pile.
OffPile = list[list[bool]]


class TableState(NamedTuple):
    # Its events are those of the last round that has orders.
    bout: Bout
    off_pile: OffPile

    @property
    def turned(self) -> list[int]:
        """The cards that have come off the pile in this round."""
        flags = self.off_pile[-1] if self.off_pile else []
        cards = self.bout.setup.cards
        return [c for c, off in zip(cards[len(cards) - len(flags) :], flags, strict=True) if off]


class SavedTable(NamedTuple):
    setup: Setup
    off_pile: OffPile
    house_rules: str
    points: object
    has_checksum: bool


class TableSaves(GameFile[TableState]):
    file_type, command = TABLE_FILE, "table"

    def _bout_and_extras(self, game: TableState) -> tuple[Bout, dict[str, Any]]:
        return game.bout, {"off_pile": game.off_pile}


def read_table(path: str) -> SavedTable:
    return read_json(path, TABLE_FILE, "a bout saved by 'titlebout table'", _interpret)


def _interpret(saved: dict[str, Any]) -> SavedTable:
    setup = saved_message(saved, "setup", Setup(), "fingerprint", "options", "deck", "manual")
    check_unedited(saved)
    off_pile = saved.get("off_pile")
    if not (
        isinstance(off_pile, list)
        and all(isinstance(flags, list) for flags in off_pile)
        and sorted(each.round for each in setup.orders) == list(range(1, len(off_pile) + 1))
        and sum(map(len, off_pile)) == len(setup.cards)
    ):
        raise ValueError("is damaged: off_pile does not fit its orders and cards")
    return SavedTable(
        setup, off_pile, house_rules_in(saved), saved.get("points"), "checksum" in saved
    )
