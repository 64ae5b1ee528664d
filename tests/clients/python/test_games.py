"""Hosted games through both clients, on a real server."""

import selectors
import socket
import threading
import traceback
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.server.games.hosted import KEY, hosted
from titlebout import Client, TitleBoutError
from titlebout._connection import clients
from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.checks_pb2 import WINNER_BLUE
from titlebout.v1.ring_pb2 import TACTIC_INSIDE

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with hosted(str(tmp_path_factory.mktemp("games") / "games.db")) as host:
        yield host.server.address


@pytest.fixture
def guest(connect, address):
    def signed_in(at=address, **arguments):
        client = connect(at, **arguments)
        client.me = client.sign_in_guest(timeout=30)
        return client

    return signed_in


def watching(client, game, **view):
    if isinstance(client, Client):
        yield from client.watch_game(game, **view)
        return
    changes = client.client.watch_game(game, **view)

    async def following():
        return await anext(changes, None)

    while (change := client.runner.run(following())) is not None:
        yield change


def refused(call, *arguments, **keywords):
    with pytest.raises(TitleBoutError) as caught:
        call(*arguments, **keywords)
    return caught.value


class Relay:
    """Passes bytes on to a server, until its open connections are cut or go silent."""

    def __init__(self, address):
        host, port = address.split(":")
        self.target, self.listener = (host, int(port)), socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.ends, self.silent, self.cut_at, self.is_open = [], [], None, True

    def run(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self.listener, selectors.EVENT_READ)
            while self.is_open:
                for key, _ in selector.select(0.02):
                    if key.fileobj is self.listener:
                        pair = self.listener.accept()[0], socket.create_connection(self.target)
                        self.ends += pair
                        selector.register(pair[0], selectors.EVENT_READ, pair[1])
                        selector.register(pair[1], selectors.EVENT_READ, pair[0])
                    elif not self.passed_on(key.fileobj, key.data):
                        selector.unregister(key.fileobj)

    def passed_on(self, source, sink):
        with suppress(OSError):
            data = source.recv(65536)
            if self.cut_at and self.cut_at in data:
                self.cut_at = None
                sink.shutdown(socket.SHUT_RDWR)
            elif data and source not in self.silent:
                sink.sendall(data)
                return True
        return False


@contextmanager
def relayed(address):
    relay = Relay(address)
    (thread := threading.Thread(target=relay.run)).start()
    try:
        yield relay
    finally:
        relay.is_open = False
        thread.join()
        for end in (relay.listener, *relay.ends):
            end.close()


def test_a_guest_plays_a_whole_game_and_comes_back_with_his_token(guest, connect, address):
    client = guest()
    game = client.create_game("Whitlock", "Karpenko", level="easy", rounds=3)
    events = []
    while not game.ended:
        game = client.play_round(game, "inside", events=True)
        events += game.bout.events
    assert (game.level, game.red.player) == (pb.LEVEL_EASY, client.me.player)
    assert game.bout.setup.orders[0].red_tactic == TACTIC_INSIDE
    assert "over" in str(refused(client.play_round, game, "inside"))

    later = connect(address, token=f"{client.me.token}\n").game(game.id, events=True)
    assert (later.winner, list(later.bout.events)) == (game.winner, events)
    assert refused(guest().game, game).reason == "GAME_NOT_FOUND"


@pytest.mark.parametrize("edition", ["revised", "classic", "realistic"])
def test_a_watcher_gets_each_event_once_from_the_invitation_to_giving_up(guest, edition):
    red, blue = guest(), guest()
    game = red.create_game("Whitlock", opponent="friend", edition=edition)
    changes = watching(red, game, events=True)
    seen = [next(changes)]
    joined = blue.join_game(game.invitation, "Karpenko")
    seen.append(next(changes))
    red.play_round(game, "cover up")
    seen.append(next(changes))
    fought = blue.play_round(joined, "cover up")
    seen.append(next(changes))
    if not fought.ended:
        assert red.give_up(game).winner == WINNER_BLUE
    seen += changes
    whole = red.game(game, events=True)
    assert [each.version for each in seen] == list(range(game.version, whole.version + 1))
    assert [event for each in seen for event in each.bout.events] == list(whole.bout.events)


def test_a_call_whose_reply_is_lost_counts_once(guest, address):
    with relayed(address) as relay:
        client = guest(relay.address)
        relay.cut_at = client.me.player.encode()
        game = client.create_game("Whitlock", "Karpenko")
        assert relay.cut_at is None
        relay.cut_at = client.me.player.encode()
        client.play_round(game, "cover up")
        assert relay.cut_at is None
        assert [each.bout.round for each in client.games().games] == [1]


def test_a_watch_notices_a_silent_connection(guest, address, monkeypatch):
    monkeypatch.setattr(clients, "_PING_MS", 1000)
    with relayed(address) as relay:
        client = guest(relay.address)
        game = client.create_game("Whitlock", "Karpenko")
        changes = watching(client, game, timeout=30)
        next(changes)
        relay.silent = relay.ends.copy()
        with Client(address, token=client.me.token) as direct:
            assert [direct.give_up(game)] == list(changes)


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_watch_outlives_restarts_and_the_clients_timeout(guest, tmp_path, stop):
    database = str(tmp_path / "games.db")
    with ExitStack() as servers:
        server = servers.enter_context(hosted(database)).server
        port = server.address.rpartition(":")[2]
        client = guest(server.address, timeout=1)
        game = None
        while game is None or game.ended:
            game = client.create_game("Whitlock", "Karpenko", timeout=30)
            game = client.play_round(game, "cover up", timeout=30)
        changes = watching(client, game, events=True)
        seen = [next(changes)]
        getattr(server.process, stop)()
        server.process.wait()

        def come_back():
            servers.enter_context(hosted(database, "--port", port))
            with Client(server.address, token=client.me.token) as other:
                if not other.play_round(game, "cover up").ended:
                    other.give_up(game)

        (thread := threading.Thread(target=come_back)).start()
        seen += changes
        thread.join()
        whole = client.game(game, events=True, timeout=30)
    versions = [each.version for each in seen]
    assert (versions, versions[-1]) == (sorted(set(versions)), whole.version)
    assert [event for each in seen for event in each.bout.events] == list(whole.bout.events)


def test_a_watch_ends_with_a_refusal_or_its_own_timeout(guest):
    client = guest()
    game = client.create_game("Whitlock", "Karpenko")
    assert refused(list, watching(guest(), game)).code == "NOT_FOUND"
    assert refused(list, watching(client, game, timeout=0.3)).code == "DEADLINE_EXCEEDED"


def test_a_player_pages_through_his_games_and_a_key_follows_the_feed(guest, connect, address):
    client, key = guest(), connect(address, api_key=KEY)
    feed = key.games(page_size=100)
    ids = [client.create_game("Whitlock", "Karpenko").id for _ in range(3)]
    first = client.games(page_size=2)
    last = client.games(first.next_page_token, page_size=2)
    assert [game.id for game in (*first.games, *last.games)] == ids[::-1]
    assert not last.next_page_token

    client.give_up(ids[1])
    feed = key.games(feed.next_page_token)
    assert [game.id for game in feed.games] == [ids[1]]
    client.delete_player()
    assert {game.id for game in key.games(feed.next_page_token).games} == {ids[0], ids[2]}
    assert refused(client.games).reason == "TOKEN_INVALID"


def test_a_token_function_is_asked_for_each_call(guest, connect, address):
    players = [guest().me for _ in range(2)]
    tokens = iter(each.token for each in players)
    client = connect(address, token=lambda: next(tokens))
    assert [client.create_game("Whitlock", "Lamb").red.player for _ in players] == [
        each.player for each in players
    ]


def test_no_token_is_shown(guest, connect, address):
    me = guest().me
    errors = [
        refused(connect, address, token=me),
        refused(connect, address, token=me.token.encode()),
        refused(connect, address, token=f"Bearer {me.token}"),
        refused(connect, address, token=me.token, api_key=KEY),
        refused(connect, address, token=me.token, headers={"Authorization": me.token}),
        refused(connect(address, token=lambda: [me.token]).games),
        refused(connect(address, token=f"{me.token}x").games),
    ]
    shown = [repr(me), *(f"{traceback.format_exception(each)}{vars(each)}" for each in errors)]
    assert not [text for text in shown if me.token[6:16] in text]


def test_a_token_that_would_go_unencrypted_gives_a_warning():
    with pytest.warns(UserWarning, match="the token goes to games.invalid:1 unencrypted"):
        Client("games.invalid:1", token="abc")


def test_mistakes_are_named(guest, connect, address):
    client = guest()
    game = client.create_game("Whitlock", "Karpenko")
    assert refused(client.play_round, game.id, "inside").fields == ("game",)
    assert refused(client.play_round, game, "bite").fields == ("tactic",)
    assert refused(client.create_game, "Whitlock", "Lamb", levl="easy").reason == "UNKNOWN_FIELD"
    assert refused(connect(address, api_key=KEY).sign_in_guest).fields == ("api_key",)
    assert client.game(game) == game
