"""Deadlines, restarts, replicas and failures, each on servers of its own."""

import signal
import sqlite3
import subprocess
import sys
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from load.harness.launch import TITLEBOUT, running_server, server_environment
from load.harness.players import Player
from load.harness.postgres import PASSWORD
from tests.server.games.hosted import connected, hosted, refusal
from tests.waiting import eventually
from titlebout.v1 import adjudication_pb2
from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_EVEN, WINNER_RED
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER, TACTIC_COVER_UP
from titlebout_engine.ring.deck import DECK_SIZE

pytestmark = pytest.mark.slow

DAY = 86_400
CUT = adjudication_pb2.ResolveRequest(check={"cut": {}})


def age(host, game, seconds, column="due"):
    with connected(host.database) as connection:
        change = (
            f"UPDATE titlebout_games SET {column} = {column} - {seconds} WHERE id = '{game.id}'"
        )
        connection.exec_driver_sql(change)


def finished(host):
    return {game.id: game for game in host.key.ListGames(page_size=100).games}


def test_the_computer_orders_for_whoever_is_late_and_a_third_miss_in_a_row_forfeits(host):
    red, blue = host.guest(), host.guest()

    def misses():
        game, seen = red.against(blue), []
        for is_late in (True, True, False, True, True, True):
            red.order(game)
            age(host, game, DAY) if is_late else blue.order(game)
            game = blue.GetGame(game_id=game.id)
            if game.ending == pb.GAME_ENDING_BOUT:
                return None
            seen.append(game.blue.misses)
        return game, seen

    game, seen = eventually(misses)
    assert (seen, game.ending, game.winner) == (
        [1, 2, 0, 1, 2, 3],
        pb.GAME_ENDING_FORFEIT,
        WINNER_RED,
    )
    first = game.bout.setup.orders[0]
    assert (first.red_tactic, first.blue_tactic) == (TACTIC_COVER_UP, TACTIC_COMPUTER)
    assert "OUT_OF_TURN" in refusal(blue.order, game, round=1)


def test_games_that_everyone_has_left_end_unread(host):
    me = host.guest()
    alone, unjoined = me.against_the_computer(), me.against_the_computer(opponent="OPPONENT_FRIEND")
    pairs = [me.against(host.guest()) for _ in range(6)]
    for game in (alone, unjoined, *pairs):
        age(host, game, 30 * DAY)
    eventually(lambda: finished(host).keys() >= {game.id for game in (alone, *pairs)})
    over = finished(host)
    assert (over[alone.id].winner, over[alone.id].ending) == (WINNER_BLUE, pb.GAME_ENDING_FORFEIT)
    left = [over[game.id] for game in pairs if over[game.id].ending == pb.GAME_ENDING_FORFEIT]
    assert {(game.winner, game.bout.round) for game in left} == {(WINNER_EVEN, 2)}
    assert me.GetGame(game_id=unjoined.id).state == pb.GAME_STATE_CANCELLED
    assert unjoined.id not in over


def test_a_game_keeps_its_cards_rules_and_deck_whatever_is_loaded_later(new_database, tmp_path):
    database, pack = new_database(), tmp_path / "gym.toml"
    text = 'format = 2\nparent = "revised"\n[charts.tactic_effects]\nrows.knockout.gain.kp = {}\n'
    pack.write_text(text.format(8))
    with hosted(database, "--rules", str(tmp_path)) as host:
        me = host.guest()
        games = [me.against_the_computer(edition="gym") for _ in range(2)]
        before = me.order(games[0], "TACTIC_KNOCKOUT", events=True)
        invited = me.against_the_computer(edition="gym", opponent="OPPONENT_FRIEND")
    pack.write_text(text.format(1))
    rows = "".join(f"{n % 20 + 1},{n % 80 + 1},9,5,5,5,ropes,h,l,e\n" for n in range(DECK_SIZE))
    deck = tmp_path / "deck.csv"
    deck.write_text(f"Control,Action,Result,KD,KO,Count,Position,Judge 1,Judge 2,Judge 3\n{rows}")
    with hosted(database, "--rules", str(tmp_path), "--deck", str(deck)) as host:
        me, fingerprint = Player(host.channel, me.token), before.bout.setup.fingerprint
        now = me.GetGame(game_id=before.id, events=True)
        assert len(now.bout.setup.deck.cards) == DECK_SIZE
        now.bout.setup.ClearField("deck")
        assert now == before
        assert me.order(games[1]).bout.setup.fingerprint == fingerprint
        joined = host.guest().JoinGame(invitation=invited.invitation)
        assert joined.bout.setup.fingerprint == fingerprint
        assert me.against_the_computer(edition="gym").bout.setup.fingerprint != fingerprint
    with connected(database) as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM titlebout_rules").scalar() == 2


def test_replicas_start_together_agree_on_one_order_and_tell_each_other(new_database):
    database = new_database()
    with hosted(database, "--workers", "2") as one, hosted(database) as two:
        red, blue = one.guest(), two.guest()
        there = Player(two.channel, red.token)
        with ThreadPoolExecutor(2) as pool:
            for _ in range(10):
                game = red.against(blue)
                changes = blue.WatchGame(game_id=game.id)
                next(changes)
                orders = [red.order, there.order], [game] * 2, ["TACTIC_INSIDE", "TACTIC_OUTSIDE"]
                assert list(pool.map(refusal, *orders)).count("accepted") == 1
                assert next(changes).game.version == game.version + 1
                changes.cancel()
        # The first replica still knows his name, which no longer opens anything.
        game = there.against_the_computer()
        there.DeletePlayer()
        assert refusal(red.order, game).split()[1] in ("GAME_NOT_FOUND", "TOKEN_INVALID")
        assert refusal(red.against_the_computer) == "UNAUTHENTICATED TOKEN_INVALID"


def test_old_games_go_only_when_asked_and_a_stop_ends_the_watches(new_database):
    with hosted(new_database(), "--keep-days", "7") as host:
        me = host.guest()
        old, new, open_game = (me.against_the_computer() for _ in range(3))
        for game, days in ((old, 8), (new, 6)):
            me.PlayRound(game_id=game.id, retire=True)
            age(host, game, days * DAY, "ended")
        eventually(lambda: list(finished(host)) == [new.id])
        changes = me.WatchGame(game_id=open_game.id)
        next(changes)
        host.server.process.send_signal(signal.SIGTERM)
        assert refusal(next, changes) == "UNAVAILABLE STOPPING"
        assert host.server.process.wait(30) == 0


def test_players_and_sign_ins_have_rates_but_orders_do_not(tmp_path):
    rates = "--max-sign-ins=2", "--max-player-calls=3"
    with hosted(str(tmp_path / "games.db"), rates=rates) as host:
        me, other, resolve = (
            host.guest(),
            host.guest(),
            AdjudicationServiceStub(host.channel).Resolve,
        )
        assert refusal(host.guest) == "RESOURCE_EXHAUSTED OVERLOADED"
        game = me.against_the_computer()
        answers = [refusal(resolve, CUT, metadata=me.metadata) for _ in range(3)]
        assert answers == ["accepted", "accepted", "RESOURCE_EXHAUSTED OVERLOADED"]
        assert refusal(me.against_the_computer) == "RESOURCE_EXHAUSTED OVERLOADED"
        assert refusal(me.order, game) == refusal(other.against_the_computer) == "accepted"
        assert (tmp_path / "games.db").stat().st_mode & 0o077 == 0


def is_ready(host):
    try:
        return bool(host.server.fetch(host.server.http_address, "/readyz"))
    except urllib.error.HTTPError:
        return False


def test_while_the_database_is_down_only_what_needs_it_fails(postgres):
    with hosted(postgres.new_database()) as host:
        me, resolve = host.guest(), AdjudicationServiceStub(host.channel).Resolve
        played, game = me.order(me.against_the_computer()), me.against_the_computer()
        changes = me.WatchGame(game_id=game.id)
        next(changes)
        postgres.stop()
        try:
            assert refusal(me.order, game) == refusal(next, changes) == "UNAVAILABLE DATABASE_DOWN"
            assert refusal(host.key.ListGames) == refusal(host.guest) == "UNAVAILABLE DATABASE_DOWN"
            assert refusal(resolve, CUT, metadata=host.key.metadata) == "accepted"
            assert not is_ready(host) and host.server.metric("titlebout_database_up") == 0
            asked = health_pb2.HealthCheckRequest(service="titlebout.v1.GameService")
            health = health_pb2_grpc.HealthStub(host.channel).Check(asked)
            assert health.status == health.NOT_SERVING
        finally:
            postgres.start()
        eventually(lambda: is_ready(host))
        assert me.GetGame(game_id=played.id) == played and me.order(game).bout.round == 1
        assert host.server.metric("titlebout_database_errors_total") > 0
        assert PASSWORD not in host.server.log_path.read_text()


def failed_start(*flags, cwd=None):
    done = subprocess.run(
        [*TITLEBOUT, "serve", *flags],
        env=server_environment(bouts=True),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def test_a_database_of_a_later_release_is_refused_untouched(new_database):
    def content():
        return Path(database).read_bytes() if "://" not in database else None

    with hosted(database := new_database()) as host:
        host.guest()
    with connected(database) as connection:
        connection.exec_driver_sql("UPDATE titlebout_version SET version_num = '9999'")
    before = content()
    assert "a later release" in failed_start("--games", database, "--guests")
    assert content() == before
    with connected(database) as connection:
        assert connection.exec_driver_sql("SELECT * FROM titlebout_version").scalar() == "9999"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--games g.db", "nobody could play"),
        ("--guests", "--guests: needs --games"),
        ("--games g.db --jwt-issuer x", "give all three"),
        ("--games g.db --jwt-issuer x --jwt-audience y --jwks-url http://keys.invalid", "https://"),
        ("--guests --games no/such/folder.db", "cannot open the file"),
        ("--guests --games notes.txt", "not a database"),
        ("--guests --games mysql://me:hunter2@127.0.0.1/x", "must be a file's name, or"),
        ("--guests --games postgresql://me:hunter2@127.0.0.1:x/x", "must be a file's name, or"),
        ("--guests --games postgresql://me:a@hunter2@127.0.0.1/x", "%40"),
        ("--guests --games postgresql://me:hunter2@127.0.0.1:1/x", "cannot open the database"),
    ],
)
def test_a_faulty_start_says_why_and_shows_no_password(tmp_path, flags, words):
    (tmp_path / "notes.txt").write_text("These are not games. " * 50)
    said = failed_start(*flags.split(), cwd=tmp_path)
    assert words in said and "hunter2" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_backup_taken_under_play_opens_with_its_games(tmp_path):
    with hosted(str(tmp_path / "games.db")) as host:
        me = host.guest()
        game = me.order(me.against_the_computer())
        with closing(sqlite3.connect(host.database)) as live:
            live.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    with hosted(str(tmp_path / "backup.db")) as host:
        assert Player(host.channel, me.token).GetGame(game_id=game.id) == game


def test_without_games_nothing_of_them_is_offered_or_imported():
    command = sys.executable, "-X", "importtime", "-m", "titlebout_cli", "serve"
    with (
        running_server(bouts=True, command=command) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        with pytest.raises(grpc.RpcError, match="UNIMPLEMENTED"):
            Player(channel)
        assert "database" not in server.metrics_text()
        imported = {line.split()[-1] for line in server.log_path.read_text().splitlines()}
    assert "uvicorn" in imported
    assert not imported & {"sqlalchemy", "alembic", "jwt", "psycopg", "titlebout_server.games"}
