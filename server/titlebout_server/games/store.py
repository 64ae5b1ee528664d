"""Every query of the games database. The tables are those that the migrations make."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.bouts_pb2 import RoundOrders, Setup
from titlebout_server.games.database import Database
from titlebout_server.games.recent import Recent
from titlebout_server.games.record import Record

_BATCH = 200


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(f"titlebout_{name}", *map(sa.column, columns))


_COLUMNS = [each.name for each in fields(Record)]
GAMES = _table("games", *_COLUMNS)
_GUESTS = _table("guests", "token_hash", "player")
_RULES = _table("rules", "fingerprint", "pack", "deck")
_FINISHED = _table("finished", "games")
_game = GAMES.c
_given: sa.BindParameter[Any] = sa.bindparam("given")

# Those of each round are built once, since that takes longer than running them.
_GUEST = sa.select(_GUESTS.c.player).where(_GUESTS.c.token_hash == _given)
_RULES_BY = _RULES.select().where(_RULES.c.fingerprint == _given)
_GAME_BY = {
    name: GAMES.select().where(_game[name] == _given)
    for name in ("id", "invitation", "request_hash")
}
# A database that was restored may reach the same version again, but not at the same time.
_UNCHANGED = "id", "version", "due"
_REPLACE = GAMES.update().where(
    *(_game[name] == sa.bindparam(f"was_{name}") for name in _UNCHANGED)
)
_COUNT_ONE = _FINISHED.update().values(games=_FINISHED.c.games + 1).returning(_FINISHED.c.games)
_VERSIONS = sa.select(_game.id, _game.version).where(_game.id.in_(_given))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._written = Recent[dict[str, Any]]()

    def add_guest(self, token_hash: bytes, player: str) -> None:
        self._insert(_GUESTS, {"token_hash": token_hash, "player": player})

    def guest(self, token_hash: bytes) -> str | None:
        return next((row.player for row in self._database.rows(_GUEST, given=token_hash)), None)

    def keep_rules(self, fingerprint: str, pack: str, deck: bytes) -> None:
        # PostgreSQL would log an error, and keep a dead row, for each insert that fails.
        if not self._database.rows(_RULES_BY, given=fingerprint):
            self._insert(_RULES, {"fingerprint": fingerprint, "pack": pack, "deck": deck})

    def rules(self, fingerprint: str) -> sa.Row[Any]:
        return self._database.rows(_RULES_BY, given=fingerprint)[0]

    def add(self, game: Record) -> bool:
        """False if its request has already made a game."""
        return self._insert(GAMES, _columns(game))

    def find(self, column: str, value: str | bytes) -> Record | None:
        return next(iter(self._games(_GAME_BY[column], given=value)), None)

    def last_written(self, game_id: str) -> Record | None:
        """A guess at a game, without a query. `replace` refuses one that was out of date."""
        stored = self._written.take(game_id)
        return _record(stored) if stored else None

    def replace(self, game: Record) -> bool:
        """False if the stored version is no longer the one before this."""
        if game.state == pb.GAME_STATE_FINISHED and game.place is None:
            with self._database.transaction() as connection:
                # The counter stays locked until the commit, so places become visible in order.
                game.place = connection.execute(_COUNT_ONE).scalar_one()
                return bool(connection.execute(_REPLACE, _changes(game)).rowcount)
        if is_written := bool(self._database.write(_REPLACE, **_changes(game))):
            self._written.put(game.id, game.stored)
        return is_written

    def games_of(self, player: str, before: int, most: int) -> list[Record]:
        """Newest first. Each corner has an index, which one query for both would not follow."""
        newest = GAMES.select().where(_game.number < before).order_by(_game.number.desc())
        corners = _game.red_player, _game.blue_player
        reds, blues = (self._games(newest.where(each == player).limit(most)) for each in corners)
        return sorted(reds + blues, key=lambda game: game.number or 0, reverse=True)[:most]

    def finished(self, after: int, most: int) -> list[Record]:
        later = GAMES.select().where(_game.place > after)
        return self._games(later.order_by(_game.place).limit(most))

    def overdue(self, now: float) -> list[Record]:
        return self._games(GAMES.select().where(_game.due <= now).order_by(_game.due).limit(_BATCH))

    def open_games_of(self, player: str) -> list[Record]:
        theirs = (_game.red_player == player) | (_game.blue_player == player)
        return self._games(GAMES.select().where(theirs, _game.ended.is_(None)))

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        return {row.id: row.version for row in self._database.rows(_VERSIONS, given=list(ids))}

    def forget(self, player: str) -> None:
        changed = GAMES.update().values(version=_game.version + 1)
        with self._database.transaction() as connection:
            reds = changed.where(_game.red_player == player)
            connection.execute(reds.values(red_player=None, request_hash=None))
            connection.execute(changed.where(_game.blue_player == player).values(blue_player=None))
            connection.execute(_GUESTS.delete().where(_GUESTS.c.player == player))

    def delete_ended(self, before: float) -> None:
        """Only some at a time, so that no order waits long for the database."""
        old = sa.select(_game.number).where(_game.ended < before).limit(_BATCH)
        self._database.write(GAMES.delete().where(_game.number.in_(old)))

    def _insert(self, table: sa.TableClause, values: dict[str, Any]) -> bool:
        with suppress(sa.exc.IntegrityError):
            self._database.write(table.insert(), **values)
            return True
        return False

    def _games(self, query: sa.Executable, **values: Any) -> list[Record]:
        return [_record(row._asdict()) for row in self._database.rows(query, **values)]


def _record(stored: dict[str, Any]) -> Record:
    messages: dict[str, Any] = {
        "setup": Setup.FromString(stored["setup"]),
        "orders": RoundOrders.FromString(stored["orders"]),
        "blue_is_fixed": bool(stored["blue_is_fixed"]),
    }
    game = Record(**stored | messages)
    game.stored = stored
    return game


def _columns(game: Record) -> dict[str, Any]:
    encoded = {"setup": game.setup.SerializeToString(), "orders": game.orders.SerializeToString()}
    return {name: getattr(game, name) for name in _COLUMNS if name != "number"} | encoded


def _changes(game: Record) -> dict[str, Any]:
    """SQLite writes the index of each column that is set, even to the value that it has."""
    before, game.stored = game.stored, game.stored | _columns(game)
    changed = dict(game.stored.items() - before.items())
    return changed | {f"was_{name}": before[name] for name in _UNCHANGED}
