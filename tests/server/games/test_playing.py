import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from load.harness.players import Player
from load.harness.postgres import PASSWORD
from tests.server.games.hosted import KEY, connected, refusal
from tests.waiting import eventually
from titlebout.v1 import adjudication_pb2, bout_service_pb2
from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.bouts_pb2 import EVENT_KIND_RESULT, METHOD_RETIREMENT, SIDE_BLUE, SIDE_RED
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_RED
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER, TACTIC_COVER_UP, TACTIC_INSIDE
from titlebout_engine import rosters
from titlebout_server.codec.cards import deck_message, fighter_message

OUT_OF_TURN = "FAILED_PRECONDITION OUT_OF_TURN"
NOT_FOUND = "NOT_FOUND GAME_NOT_FOUND"
CARDS = [fighter_message(entry.fighter) for entry in rosters.sample_roster().entries]


def replayed(host, player, game, **more):
    request = bout_service_pb2.SimulateBoutRequest(resume=game.bout.setup, **more)
    return BoutServiceStub(host.channel).SimulateBout(request, metadata=player.metadata).bout


def under_way(red, blue, rounds=1):
    """A game that has lasted for some rounds, which a rare one does not."""
    while True:
        game = red.against(blue)
        while game.round and game.round <= rounds:
            red.order(game)
            game = blue.order(game)
        if game.round:
            return game


@pytest.mark.parametrize("level", ["LEVEL_UNSPECIFIED", "LEVEL_EASY", "LEVEL_HARD"])
def test_a_whole_game_against_the_computer_is_one_that_anyone_can_replay(host, level):
    me, events = host.guest(), []
    game = me.against_the_computer(level=level, rounds=3, edition="realistic")
    assert (game.side, game.round, game.deadline, game.red.player) == (SIDE_RED, 1, "", me.name)
    while game.state == pb.GAME_STATE_PLAYING:
        game = me.order(game, events=True)
        events += game.bout.events
        assert len(game.bout.setup.orders) == game.bout.round
    assert not game.bout.setup.HasField("seed")
    assert (game.ending, game.winner) == (pb.GAME_ENDING_BOUT, game.bout.winner)
    again = replayed(host, me, game, events=True)
    assert (list(again.events), again.sentence) == (events, game.bout.sentence)
    if level != "LEVEL_HARD":
        by_plan = {each.blue_tactic == TACTIC_COMPUTER for each in game.bout.setup.orders}
        assert by_plan == {level == "LEVEL_UNSPECIFIED"}


def test_no_two_rounds_have_the_same_luck(host):
    me = host.guest()
    seeds = {me.order(me.against_the_computer()).bout.setup.orders[0].seed for _ in range(5)}
    assert len(seeds) == 5


def test_a_round_cannot_be_tried_again_but_its_order_can_be_repeated(host):
    me = host.guest()
    game = me.against_the_computer()
    after = me.order(game, events=True)
    assert me.order(game, events=True) == after
    assert refusal(me.order, game, "TACTIC_INSIDE").startswith(OUT_OF_TURN)
    assert refusal(me.order, game, round=3).startswith(OUT_OF_TURN)
    assert refusal(me.PlayRound, game_id=game.id, round=1, retire=True).startswith(OUT_OF_TURN)
    assert me.GetGame(game_id=game.id, events=True) == after


def test_of_racing_orders_exactly_one_counts(host):
    me, tactics = (
        host.guest(),
        ["TACTIC_INSIDE", "TACTIC_OUTSIDE", "TACTIC_KNOCKOUT", "TACTIC_NONE"],
    )
    with ThreadPoolExecutor(len(tactics)) as pool:
        for _ in range(10):
            game = me.against_the_computer()
            answers = list(pool.map(refusal, [me.order] * 4, [game] * 4, tactics))
            assert answers.count("accepted") == 1
            assert me.order(game, tactics[answers.index("accepted")]).bout.round == 1


def test_an_order_is_final_and_hidden_until_its_round_is_fought(host):
    red, blue = host.guest(), host.guest()
    game = red.against(blue)
    assert (game.side, game.round, game.invitation) == (SIDE_BLUE, 1, "") and game.deadline
    waiting = red.order(game, "TACTIC_INSIDE")
    assert (waiting.round, waiting.red.tactic) == (1, TACTIC_INSIDE)
    assert red.order(game, "TACTIC_INSIDE") == waiting
    assert refusal(red.order, game, "TACTIC_OUTSIDE") == f"{OUT_OF_TURN} round"
    game.red.has_ordered, game.version = True, game.version + 1
    assert blue.GetGame(game_id=game.id) == blue.ListGames().games[0] == game
    assert not host.key.GetGame(game_id=game.id).red.tactic
    (orders,) = blue.order(game).bout.setup.orders
    assert (orders.red_tactic, orders.blue_tactic) == (TACTIC_INSIDE, TACTIC_COVER_UP)


def test_an_invitation_admits_one_other_player(host):
    red, blue, late = host.guest(), host.guest(), host.guest()
    game = red.CreateGame(red_name="Whitlock", opponent="OPPONENT_FRIEND")
    assert (game.state, game.HasField("bout")) == (pb.GAME_STATE_WAITING, False)
    join = {"invitation": game.invitation, "blue_name": "Crane"}
    assert refusal(red.order, game, round=1) == f"{OUT_OF_TURN} game_id"
    assert refusal(red.JoinGame, **join) == f"{OUT_OF_TURN} invitation"
    assert refusal(blue.JoinGame, invitation=game.invitation).endswith("MISSING_FIELD blue_name")
    assert "UNKNOWN_FIGHTER blue_name" in refusal(blue.JoinGame, **join | {"blue_name": "Zzyzx"})
    assert blue.JoinGame(**join) == blue.JoinGame(**join)
    assert refusal(late.JoinGame, **join) == f"{NOT_FOUND} invitation"
    assert red.GetGame(game_id=game.id).bout.setup.blue.name == "Hollis Crane"


def test_an_invitation_can_be_withdrawn(host):
    red = host.guest()
    game = red.against_the_computer(opponent="OPPONENT_FRIEND")
    assert red.PlayRound(game_id=game.id, retire=True).state == pb.GAME_STATE_CANCELLED
    assert refusal(host.guest().JoinGame, invitation=game.invitation) == f"{NOT_FOUND} invitation"


def test_another_player_s_game_does_not_exist(host):
    game, other = host.guest().against_the_computer(), host.guest()
    assert refusal(other.GetGame, game_id=game.id) == f"{NOT_FOUND} game_id"
    assert refusal(other.order, game) == f"{NOT_FOUND} game_id"
    assert refusal(lambda: next(other.WatchGame(game_id=game.id))) == f"{NOT_FOUND} game_id"
    assert not other.ListGames().games


def test_a_request_id_gives_each_player_one_game(host):
    me, other = host.guest(), host.guest()
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: me.against_the_computer(request_id="a\0'b").id, range(4)))
    assert [game.id for game in me.ListGames().games] == list(ids)
    assert other.against_the_computer(request_id="a\0'b").id not in ids


def test_a_player_may_give_up_before_round_1_and_after_an_order(host):
    red, blue = host.guest(), host.guest()
    game = red.against_the_computer()
    over = red.PlayRound(game_id=game.id, retire=True)
    assert (over.winner, over.ending, over.round) == (WINNER_BLUE, pb.GAME_ENDING_GAVE_UP, 0)
    assert red.PlayRound(game_id=game.id, round=1, retire=True) == over
    assert refusal(red.order, game) == f"{OUT_OF_TURN} game_id"

    game = under_way(red, blue)
    blue.order(game)
    over = blue.PlayRound(game_id=game.id, retire=True, event_detail="EVENT_DETAIL_HIGHLIGHTS")
    assert (over.winner, over.bout.winner) == (WINNER_RED, WINNER_RED)
    assert over.bout.method == replayed(host, red, over).method == METHOD_RETIREMENT
    assert [event.kind for event in over.bout.events] == [EVENT_KIND_RESULT]
    assert refusal(red.PlayRound, game_id=game.id, retire=True) == f"{OUT_OF_TURN} game_id"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"round": None}, "MISSING_FIELD round"),
        ({"round": 0}, "OUT_OF_RANGE round"),
        ({"round": 99}, "OUT_OF_RANGE round"),
        ({"tactic": 77}, "UNKNOWN_VALUE tactic"),
        ({"style": "STYLE_BOXER"}, "CONFLICTING_FIELDS style"),
        ({"style": "STYLE_EITHER"}, "CONFLICTING_FIELDS style"),
        ({"retire": True}, "CONFLICTING_FIELDS retire"),
        ({"language": "xx"}, "UNKNOWN_VALUE language"),
        ({"event_detail": 9}, "UNKNOWN_VALUE event_detail"),
        ({"game_id": ""}, "MISSING_FIELD game_id"),
        ({"game_id": "\0' OR 1"}, "GAME_NOT_FOUND game_id"),
        ({"player": "somebody"}, "NOT_ALLOWED player"),
    ],
)
def test_a_faulty_order_changes_nothing(host, fields, fault):
    me = host.guest()
    game = me.against_the_computer(red_name="Granberry")
    assert refusal(me.order, game, **fields).endswith(fault)
    assert me.GetGame(game_id=game.id) == game


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"red_name": "Zzyzx"}, "UNKNOWN_FIGHTER red_name"),
        ({"red_name": "Zzyzx", "blue_name": "", "opponent": 2}, "UNKNOWN_FIGHTER red_name"),
        ({"blue_name": ""}, "MISSING_FIELD blue_name"),
        ({"edition": "nine"}, "UNKNOWN_EDITION edition"),
        ({"rounds": 0}, "OUT_OF_RANGE rounds"),
        ({"level": 9}, "UNKNOWN_VALUE level"),
        ({"opponent": 9}, "UNKNOWN_VALUE opponent"),
        ({"opponent": 2, "level": 1}, "CONFLICTING_FIELDS level"),
        ({"language": "xx"}, "UNKNOWN_VALUE language"),
        ({"language": "xx", "opponent": 2}, "UNKNOWN_VALUE language"),
        ({"request_id": "x" * 201}, "TEXT_TOO_LONG request_id"),
        ({"options": {"red_corner": 1}}, "NOT_ALLOWED options"),
        ({"red": CARDS[0], "red_name": ""}, "NOT_ALLOWED red"),
        ({"deck": {}}, "NOT_ALLOWED deck"),
        ({"blue_player": "somebody"}, "NOT_ALLOWED blue_player"),
    ],
)
def test_a_faulty_request_makes_no_game(host, fields, fault):
    me = host.guest()
    assert refusal(me.against_the_computer, **fields).endswith(fault)
    assert not me.ListGames().games


def test_a_key_makes_a_game_for_named_players_with_any_cards_rules_and_deck(host):
    red, blue, deck = host.guest(), host.guest(), deck_message(rosters.house_deck()[::-1])
    sent = {"red": CARDS[2], "blue": CARDS[3], "deck": deck, "options": {"year": 1950}, "rounds": 4}
    game = host.key.CreateGame(player=red.name, blue_player=blue.name, **sent)
    assert "MISSING_FIELD player" in refusal(host.key.order, game)
    host.key.order(game, player=red.name)
    game = blue.order(game)
    setup = game.bout.setup
    assert (setup.blue, setup.deck, setup.options.year) == (CARDS[3], deck, 1950)
    assert replayed(host, blue, game) == game.bout
    assert "UNKNOWN_VALUE player" in refusal(host.key.ListGames, player="a\0b")

    game = host.key.CreateGame(player=red.name, opponent="OPPONENT_FRIEND", **sent)
    join = {"invitation": game.invitation}
    assert "NOT_ALLOWED blue_name" in refusal(blue.JoinGame, **join, blue_name="Crane")
    assert blue.JoinGame(**join).bout.setup.deck == deck


def test_a_player_s_list_is_newest_first_in_pages(host):
    me, other = host.guest(), host.guest()
    made = [(me.against(other) if n % 2 else other.against(me)).id for n in range(5)]
    listed, token = [], ""
    for size in (2, 2, 1):
        page = me.ListGames(page_size=size, page_token=token)
        listed, token = [*listed, *(game.id for game in page.games)], page.next_page_token
    assert (listed, token) == (made[::-1], "")
    assert "UNKNOWN_VALUE page_token" in refusal(me.ListGames, page_token="after-1")
    assert "OUT_OF_RANGE page_size" in refusal(me.ListGames, page_size=0)


def test_a_key_s_list_skips_and_repeats_no_game_that_ends_while_it_is_read(host):
    me, token, listed = host.guest(), "", []

    def read():
        nonlocal token
        page = host.key.ListGames(page_token=token, page_size=7)
        token = page.next_page_token
        listed.extend(game.id for game in page.games if game.red.player == me.name)
        return page.games

    while read():
        pass
    games = [me.against_the_computer() for _ in range(40)]
    with ThreadPoolExecutor(6) as pool:
        endings = [pool.submit(me.PlayRound, game_id=game.id, retire=True) for game in games[1:]]
        while not all(each.done() for each in endings):
            read()
    while read():
        pass
    assert sorted(listed) == sorted(game.id for game in games[1:])


def test_a_deleted_player_loses_open_games_and_leaves_no_name(host):
    red, blue = host.guest(), host.guest()
    game = under_way(red, blue)
    assert refusal(red.DeletePlayer) == refusal(red.DeletePlayer) == "accepted"
    assert refusal(red.DeletePlayer, player=blue.name) == "PERMISSION_DENIED NOT_ALLOWED player"
    assert refusal(red.ListGames) == refusal(red.order, game) == "UNAUTHENTICATED TOKEN_INVALID"
    kept = blue.GetGame(game_id=game.id)
    assert (kept.winner, kept.red.player, kept.blue.player) == (WINNER_BLUE, "", blue.name)
    assert not host.key.ListGames(player=red.name).games


def test_a_watcher_sees_each_change_and_each_event_once(host):
    red, blue = host.guest(), host.guest()
    game = red.against_the_computer(opponent="OPPONENT_FRIEND", rounds=2)
    changes = (reply.game for reply in red.WatchGame(game_id=game.id, events=True))
    assert next(changes) == game
    blue.JoinGame(invitation=game.invitation)
    events = [*(game := next(changes)).bout.events]
    while game.state == pb.GAME_STATE_PLAYING:
        blue.order(game)
        game = next(changes)
        assert game.blue.has_ordered and not game.blue.tactic and not game.bout.events
        red.order(game)
        events += (game := next(changes)).bout.events
    assert list(changes) == []
    assert events == list(red.GetGame(game_id=game.id, events=True).bout.events)


def test_a_watcher_that_leaves_is_no_longer_counted(host):
    me = host.guest()
    watch = me.WatchGame(game_id=me.against_the_computer().id)
    next(watch)
    assert host.server.metric("titlebout_game_watchers") == 1
    watch.cancel()
    eventually(lambda: host.server.metric("titlebout_game_watchers") == 0)


def post(host, path, body, token="", kind="application/json"):
    headers = {"content-type": kind, "authorization": f"Bearer {token}", "accept-language": "es"}
    request = urllib.request.Request(f"http://{host.server.http_address}{path}", body, headers)
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=30
        )
    except urllib.error.HTTPError as error:
        return error


def test_a_phone_plays_and_watches_as_json(host):
    def call(rpc, token="", **fields):
        reply = post(host, f"/titlebout.v1.GameService/{rpc}", json.dumps(fields).encode(), token)
        return json.load(reply)

    def frame():
        return json.loads(stream.read(int.from_bytes(stream.read(5)[1:])))

    assert call("CreateGame")["code"] == "unauthenticated"
    token = call("SignInGuest")["token"]
    game = call("CreateGame", token, redName="Crane", blueName="Okonjo", rounds=1)["game"]
    body = json.dumps({"gameId": game["id"]}).encode()
    path, framed = "/titlebout.v1.GameService/WatchGame", len(body).to_bytes(5) + body
    stream = post(host, path, framed, token, "application/connect+json")
    assert frame()["game"] == game and game["bout"]["language"] == "es"
    over = call("PlayRound", token, gameId=game["id"], round=1)["game"]
    assert frame()["game"] == over and over["state"] == "GAME_STATE_FINISHED"
    assert "error" not in frame()


def test_every_call_needs_a_credential_and_a_player_has_small_limits(host):
    me, checks = host.guest(), AdjudicationServiceStub(host.channel)
    cut = adjudication_pb2.ResolveRequest(check={"cut": {}})
    many = bout_service_pb2.SimulateMatchupRequest(
        red_name="Crane", blue_name="Okonjo", bouts=150_001
    )
    matchup = BoutServiceStub(host.channel).SimulateMatchup
    assert refusal(checks.Resolve, cut) == "UNAUTHENTICATED API_KEY_MISSING"
    for token in ("guest_" + "0" * 64, "a.b.c", KEY + "x"):
        stranger = Player(host.channel, token).metadata
        assert refusal(checks.Resolve, cut, metadata=stranger) == "UNAUTHENTICATED TOKEN_INVALID"
    assert refusal(checks.Resolve, cut, metadata=me.metadata) == "accepted"
    assert refusal(checks.Resolve, cut, metadata=host.key.metadata) == "accepted"
    assert refusal(matchup, many, metadata=me.metadata) == "RESOURCE_EXHAUSTED LIMIT_EXCEEDED bouts"
    assert refusal(matchup, many, metadata=host.key.metadata) == "accepted"
    large, path = b"{" + b" " * 200_000 + b"}", "/titlebout.v1.BoutService/ParseRoster"
    assert [post(host, path, large, token).status for token in (me.token, KEY)] == [429, 200]
    assert [post(host, "/openapi.json", None, token).status for token in ("", me.token)] == [
        401,
        200,
    ]


def test_no_secret_reaches_the_log_or_as_a_token_the_database(host):
    red, blue = host.guest(), host.guest()
    game = red.against_the_computer(opponent="OPPONENT_FRIEND")
    refusal(red.JoinGame, invitation=game.invitation)
    refusal(blue.JoinGame, invitation=f"https://game.example/#{game.invitation}")
    refusal(blue.GetGame, game_id=game.invitation)
    refusal(blue.ListGames, page_token=red.token)
    refusal(blue.JoinGame, invitation=game.invitation, blue_name=game.invitation)
    refusal(blue.against_the_computer, edition=(signed := "eyJhbGciOiJSUzI1NiJ9.e30.c2ln"))
    for wrong in ({game.invitation: 1}, {"round": red.token}, {"gameId": [game.invitation]}):
        body = json.dumps(wrong).encode()
        assert post(host, "/titlebout.v1.GameService/PlayRound", body, blue.token).status == 400
    log = host.server.log_path.read_text()
    assert "JoinGame" in log and "INTERNAL" not in log
    secrets = game.invitation, red.token[6:30], signed, KEY, PASSWORD
    assert not [each for each in secrets if each in log]
    with connected(host.database) as connection:
        guests = connection.exec_driver_sql("SELECT * FROM titlebout_guests").all()
    assert red.name in repr(guests) and red.token[6:] not in repr(guests)
