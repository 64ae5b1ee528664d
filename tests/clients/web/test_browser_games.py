"""The demo page on a server that hosts games, with a separate profile for each player."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from load.harness.players import Player
from tests.clients.web.node import toolbox
from tests.server.games.hosted import hosted
from tests.waiting import eventually
from titlebout.v1 import bouts_pb2, ring_pb2
from titlebout.v1 import game_service_pb2 as pb

pytestmark = pytest.mark.slow


def demo(folder, *flags):
    """It has a player's usual limits and rates."""
    return hosted(str(folder / "games.db"), "--demo", *flags, rates=())


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with demo(tmp_path_factory.mktemp("games")) as started:
        yield started


@pytest.fixture
def browse(browser):
    def visiting(host, visit, **given):
        return browser(
            url=f"http://{host.server.http_address}/",
            visit=visit,
            width=360,
            reducedMotion="reduce",
            given=given,
        )["seen"]

    return visiting


def test_two_people_play_through_an_invitation(browse, host):
    seen = browse(host, "playAFriend")
    invitation = re.fullmatch(r"http://[\d.:]+/#invitation=(\w{32})", seen["url"])[1]
    assert seen["invited"]["status"] == "Waiting for your friend to join."
    assert seen["own"]["errors"] == ["Invitation: is your own; send it to a friend"]
    assert seen["used"]["errors"] == ["Invitation: is unknown, or has been used"]
    for shown in seen["joined"]:
        assert shown["status"] == "Round 1: waiting for your order and your friend's."
        assert shown["deadline"].startswith("Orders are due by ")
        assert (shown["fragment"], shown["errors"], shown["overflow"]) == ("", [], 0)

    red, blue = seen["ordered"]
    assert "waiting for your friend's order. Yours (Cover up)" in red["status"]
    assert (red["buttons"], red["errors"]) == (["Back to your games", "Give up"], [])
    assert blue["order"] == ["TACTIC_OUTSIDE"]
    assert (seen["toldToBlue"]["hasOrdered"], seen["toldToBlue"]["tactic"]) == (
        True,
        "TACTIC_UNSPECIFIED",
    )
    assert seen["reloaded"] == seen["ordered"]

    player = Player(host.channel, seen["token"])
    [game] = player.ListGames().games
    game = player.GetGame(game_id=game.id, event_detail=bouts_pb2.EVENT_DETAIL_ACTION)
    first = game.bout.setup.orders[0]
    assert first.red_tactic == ring_pb2.TACTIC_COVER_UP
    assert first.blue_tactic == ring_pb2.TACTIC_KNOCKOUT
    assert game.ending == pb.GAME_ENDING_BOUT
    winner = game.DESCRIPTOR.fields_by_name["winner"].enum_type.values_by_number[game.winner].name
    results = {"WINNER_RED": ["You won.", "You lost."], "WINNER_BLUE": ["You lost.", "You won."]}
    assert [shown["status"] for shown in seen["end"]] == results.get(winner, ["Nobody won."] * 2)
    for shown in seen["end"]:
        assert shown["commentary"] == [event.commentary for event in game.bout.events]
        assert (shown["buttons"], shown["errors"]) == (["Back to your games"], [])
    assert seen["listed"]["games"] == [seen["end"][0]["status"]]
    log = host.server.log_path.read_text()
    assert invitation not in log
    assert seen["token"] not in log


def test_the_computer_plays_at_three_levels_beside_the_browsers_own_bout(browse, host):
    seen = browse(host, "playTheComputer")
    hard, normal, easy = Player(host.channel, seen["token"]).ListGames().games
    assert (easy.level, normal.level, hard.level) == (pb.LEVEL_EASY, pb.LEVEL_NORMAL, pb.LEVEL_HARD)
    assert [game.bout.round for game in (easy, normal, hard)] == [0, 0, 1]
    assert [shown["deadline"] for shown in seen["started"]] == [""] * 3
    assert seen["listed"]["games"] == ["Round 1: waiting for your order."] * 3
    assert seen["listed"]["commentary"] == seen["ownBout"]["commentary"] != []
    assert seen["listed"]["isAtTop"]
    assert seen["ownBout"]["errors"] == seen["telling"]["errors"] == []
    assert seen["telling"]["buttons"] == ["Back to your games"]
    assert (seen["asked"]["question"], seen["sentUnasked"]) == ("Give up, and lose the game?", 0)
    assert (seen["end"]["status"], easy.ending) == (
        "You lost: you gave up.",
        pb.GAME_ENDING_GAVE_UP,
    )


def test_a_friend_hears_that_a_game_is_given_up(browse, host):
    seen = browse(host, "giveUpOnAFriend")
    assert [(shown["status"], shown["buttons"]) for shown in seen["ends"]] == [
        ("You won: your friend gave up.", ["Back to your games"]),
        ("You lost: you gave up.", ["Back to your games"]),
    ]
    assert seen["withdrawn"]["status"] == "This game ended before anyone joined."


def test_a_game_outlasts_a_restart_and_an_unknown_guest_starts_anew(browse, tmp_path):
    request = tmp_path / "restart"
    with ThreadPoolExecutor() as threads:
        with demo(tmp_path) as first:
            visit = threads.submit(browse, first, "outlastRestarts", file=str(request))
            eventually(lambda: request.exists() or visit.done(), toolbox.PATIENCE_SECONDS)
        with demo(tmp_path, "--http-port", first.server.http_address.rpartition(":")[2]):
            request.unlink(missing_ok=True)
            seen = visit.result()
    assert seen["down"]["errors"][0].startswith("Reconnecting…")
    red, blue = seen["fought"]
    assert red["commentary"] == blue["commentary"]
    assert len(red["commentary"]) > len(seen["down"]["commentary"])
    assert red["errors"] == blue["errors"] == []
    new_guest, no_game = seen["unknown"]["errors"]
    assert new_guest.endswith("You are signed in as a new guest.")
    assert no_game == "The server does not have the game that was open."
    assert seen["unknown"]["games"] == []
    assert seen["anew"]["status"] == "Round 1: waiting for your order."


def test_every_check_fits_a_guests_limits(browse, host):
    tried = browse(host, "tryEveryCheck", edition=0, seed="1")
    assert {(shown["error"], shown["happened"]) for shown in tried} == {("", 1)}


def test_a_guest_loads_a_small_roster_and_is_told_why_not_a_large_one(browse, host, tmp_path):
    small, large = (
        toolbox.ROOT / "engine/titlebout_engine/rosters/samples/roster.csv",
        tmp_path / "a.csv",
    )
    large.write_bytes(small.read_bytes() + b"\n" * 1_000_000)
    loaded, refused = browse(host, "loadAsAGuest", files=[str(small), str(large)])
    assert loaded["roster"] == refused["roster"] == "Roster in use: roster.csv. Fighters: 16."
    [error] = refused["errors"]
    assert error.startswith("File: is larger than this server takes from a guest")
