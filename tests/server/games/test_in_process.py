"""What cannot be seen, or brought about, from outside a server."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from unittest.mock import Mock

import pytest
import sqlalchemy as sa

from tests.server.games.hosted import connected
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
def replica(tmp_path):
    def start():
        store, defaults = Store(database), Handlers().defaults
        return GameService(Hosting(), store, Rulebooks(store, defaults, 1), defaults, Mock())

    with closing(Database(str(tmp_path / "games.db"), Mock(), Mock())) as database:
        yield start


@pytest.fixture
def service(replica):
    return replica()


def create(service, level=pb.LEVEL_HARD):
    request = pb.CreateGameRequest(red_name="Crane", blue_name="Okonjo", level=level)
    return pb.CreateGameResponse.FromString(service.CreateGame(request, Job(), "ann")).game


def order(service, game, tactic="TACTIC_COVER_UP"):
    request = pb.PlayRoundRequest(game_id=game.id, round=game.round, tactic=tactic, events=True)
    return pb.PlayRoundResponse.FromString(service.PlayRound(request, Job(), "ann")).game


@pytest.fixture
def seeded(monkeypatch):
    """With this luck, the bout lasts."""
    monkeypatch.setattr(turns.secrets, "randbits", lambda _: 1)


def test_a_round_takes_one_statement_and_shows_what_a_later_read_does(service, replica, seeded):
    game = order(service, create(service, pb.LEVEL_NORMAL))
    with before_each_statement((statements := []).append):
        played = order(service, game)
    assert [each.split()[0] for each in statements] == ["UPDATE"]
    assert played.bout.events and played == order(replica(), game)


def test_what_a_replica_remembers_never_overrules_the_database(service, replica, seeded):
    second = order(service, create(service, pb.LEVEL_NORMAL))
    third = order(other := replica(), second)
    with pytest.raises(Refusal, match="the game is at round 3"):
        order(service, second, "TACTIC_INSIDE")
    fourth = order(service, third)
    assert order(other, fourth).round == 5
    assert order(service, fourth).round == 5


def test_a_faulty_order_is_refused_before_the_computer_looks_ahead(service, monkeypatch):
    monkeypatch.setattr(turns, "computer_order", Mock(side_effect=AssertionError))
    faulty = pb.PlayRoundRequest(game_id=create(service).id, round=1, language="xx")
    with pytest.raises(Refusal, match="language"):
        service.PlayRound(faulty, Job(), "ann")


def test_a_failed_transaction_leaves_nothing_and_a_lone_write_after_it_lasts(new_database):
    count_one = sa.text("UPDATE titlebout_finished SET games = games + 1")
    with closing(Database(address := new_database(), Mock(), Mock())) as database:
        with pytest.raises(KeyError), database.transaction() as connection:
            connection.execute(count_one)
            raise KeyError
        assert database.write(count_one) == 1
        with connected(address) as other:
            assert other.exec_driver_sql("SELECT games FROM titlebout_finished").scalar() == 1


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
