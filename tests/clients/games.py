"""What a client must do in hosted games, checked through a program that uses it.

The program takes an address, a mode, a token and a game's id. In the mode "play", the first reply
to each CreateGame and PlayRound is lost. The other modes watch, and print each game as JSON:
"cancel" stops after a moment, "suspended" is like "plain" but has its process stopped for a time,
"buffered" gets no byte of a reply before its end, "silent" gets nothing after its first stream's
first game, and "fresh" has a token function that reads a file and fails if that is empty.
"""

import json
import signal
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from http.server import ThreadingHTTPServer

from google.protobuf.json_format import ParseDict

from load.harness.players import Player
from tests.server.games.hosted import hosted
from tests.server.games.test_tokens import AUDIENCE, ISSUER, KeySet, token
from tests.waiting import eventually
from titlebout.v1.game_service_pb2 import Game

WATCH_MODES = "plain", "buffered", "silent", "suspended", "fresh"


def output(program, host, mode, credential="", game_id=""):
    command = [*program, f"http://{host.server.http_address}", mode, credential, game_id]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def check_lost_replies(program, host):
    guest = output(program, host, "play").strip()
    (game,) = Player(host.channel, guest).ListGames().games
    assert game.ended
    assert game.version - len(game.bout.setup.orders) == (
        host.guest().against_the_computer().version
    )


def check_refusals(program, host):
    game, stranger = host.guest().against_the_computer(), host.guest().token
    for credential, game_id, expected in (
        (stranger, game.id, "GAME_NOT_FOUND"),
        ("a-secret", game.id, "TOKEN_INVALID"),
        ("a-secret\nb", game.id, "must be visible ASCII"),
    ):
        printed = output(program, host, "plain", credential, game_id)
        assert expected in printed
        assert credential[:16].split()[0] not in printed


def check_cancelling(program, host):
    game = (player := host.guest()).against_the_computer()
    assert output(program, host, "cancel", player.token, game.id).endswith("cancelled\n")
    eventually(lambda: host.server.metric("titlebout_game_watchers") == 0, 5)


CHECKS = check_lost_replies, check_refusals, check_cancelling


class Watcher:
    def __init__(self, process, mode, path):
        self.process, self.mode, self.path = process, mode, path

    def has_seen(self, game):
        return game.version in [int(each["version"]) for each in self._printed()]

    def games(self):
        return [ParseDict(each, Game()) for each in self._printed()]

    def _printed(self):
        return map(json.loads, self.path.read_text(encoding="utf-8").split("\n")[:-1])


@contextmanager
def watching(command, mode, path):
    with path.open("wb") as out, subprocess.Popen(command, stdout=out) as process:
        try:
            yield Watcher(process, mode, path)
        finally:
            process.kill()


@contextmanager
def sign_in_flags():
    with ThreadingHTTPServer(("127.0.0.1", 0), KeySet) as keys:
        keys.published, keys.is_down, keys.fetches = ["rsa"], False, 0
        threading.Thread(target=keys.serve_forever).start()
        try:
            url = f"http://127.0.0.1:{keys.server_port}"
            yield "--jwks-url", url, "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE
        finally:
            keys.shutdown()


def play_a_round(red, blue, game_id):
    if not (before := red.GetGame(game_id=game_id)).ended:
        red.order(before)
        blue.order(before)
    return red.GetGame(game_id=game_id)


def await_watchers(watchers, game, *but):
    waited_for = [each for each in watchers if each.mode not in but]
    eventually(lambda: all(each.has_seen(game) for each in waited_for), 60)


def check_watching(programs_and_modes, folder):
    """One game goes on through a kill of its server, and is then given up."""
    database, token_file, ann = str(folder / "games.db"), folder / "token", token()
    token_file.write_text(ann)
    with ExitStack() as stack:
        flags, watchers = stack.enter_context(sign_in_flags()), []
        with hosted(database, *flags) as host:
            address, red, blue = host.server.http_address, Player(host.channel, ann), host.guest()
            game = red.against(blue)
            for number, (program, mode) in enumerate(programs_and_modes):
                credential = token_file if mode == "fresh" else ann
                command = [*program, f"http://{address}", mode, credential, game.id]
                watchers.append(stack.enter_context(watching(command, mode, folder / str(number))))
            await_watchers(watchers, game)
            streams = sum(each.mode != "buffered" for each in watchers)
            eventually(lambda: host.server.metric("titlebout_game_watchers") >= streams)
            await_watchers(watchers, play_a_round(red, blue, game.id))
            (suspended,) = (each.process for each in watchers if each.mode == "suspended")
            suspended.send_signal(signal.SIGSTOP)
            token_file.write_text("")
            host.server.process.kill()
        with hosted(database, *flags, "--http-port", address.rpartition(":")[2]) as host:
            red, blue = Player(host.channel, ann), Player(host.channel, blue.token)
            await_watchers(watchers, play_a_round(red, blue, game.id), "suspended", "fresh")
            game = play_a_round(red, blue, game.id)
            suspended.send_signal(signal.SIGCONT)
            token_file.write_text(token(jti="fresh"))
            await_watchers(watchers, game)
            if not game.ended:
                blue.PlayRound(game_id=game.id, retire=True)
            whole = red.GetGame(game_id=game.id, events=True)
            for each in watchers:
                assert each.process.wait(30) == 0, each.mode
                versions = [seen.version for seen in each.games()]
                assert versions == sorted({*versions, whole.version}), each.mode
                events = [event for seen in each.games() for event in seen.bout.events]
                assert events == list(whole.bout.events), each.mode
