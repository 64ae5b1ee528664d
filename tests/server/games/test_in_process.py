"""What cannot be seen, or brought about, from outside a server."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from unittest.mock import Mock

import pytest
import sqlalchemy as sa

from titlebout.v1 import game_service_pb2 as pb
from titlebout_engine import Job, Refusal
from titlebout_server.games import turns
from titlebout_server.games.database import Database
from titlebout_server.games.rulebooks import Rulebooks
from titlebout_server.games.service import GameService
from titlebout_server.games.store import Store
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Hosting


@contextmanager
def before_each_statement(act):
    def listener(connection, cursor, statement, *_):
        act(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", listener)


@pytest.fixture
def service(tmp_path):
    with closing(Database(str(tmp_path / "games.db"), Mock(), Mock())) as database:
        store, defaults = Store(database), Handlers().defaults
        yield GameService(Hosting(), store, Rulebooks(store, defaults, 1), defaults, Mock())


def create(service):
    request = pb.CreateGameRequest(red_name="Crane", blue_name="Okonjo", level=pb.LEVEL_HARD)
    return pb.CreateGameResponse.FromString(service.CreateGame(request, Job(), "ann")).game


def test_a_faulty_order_is_refused_before_the_computer_looks_ahead(service, monkeypatch):
    monkeypatch.setattr(turns, "computer_order", Mock(side_effect=AssertionError))
    order = pb.PlayRoundRequest(game_id=create(service).id, round=1, language="xx")
    with pytest.raises(Refusal, match="language"):
        service.PlayRound(order, Job(), "ann")


def test_rules_that_are_stored_are_not_written_again(service):
    with before_each_statement((statements := []).append):
        create(service), create(service)
    assert sum("INSERT INTO titlebout_rules" in each for each in statements) == 1


def test_a_worker_starts_though_another_has_just_locked_the_new_file(tmp_path):
    file, others = str(tmp_path / "games.db"), []

    def lock(statement):
        if "journal_mode" in statement:
            others.append(stack.enter_context(closing(sqlite3.connect(file))))
            others[0].execute("BEGIN IMMEDIATE")

    with ExitStack() as stack, before_each_statement(lock):
        Database(file, Mock(), Mock()).close()
    assert others
