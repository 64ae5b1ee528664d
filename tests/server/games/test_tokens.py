"""Players' JWTs, against a key server of our own."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from load.harness.players import Player
from tests.server.games.hosted import hosted, refusal
from tests.waiting import eventually

ISSUER, AUDIENCE = "https://sign-in.example", "upid:boxing"
INVALID = "UNAUTHENTICATED TOKEN_INVALID"
KEYS = {
    "rsa": (rsa.generate_private_key(65537, 2048), "RS256"),
    "ec": (ec.generate_private_key(ec.SECP256R1()), "ES256"),
    "rotated": (ec.generate_private_key(ec.SECP256R1()), "ES256"),
    "p384": (ec.generate_private_key(ec.SECP384R1()), "ES384"),
}


class KeySet(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        if self.server.is_down:
            return self.send_error(503)
        self.send_response(200)
        self.end_headers()
        keys = [public(name) for name in self.server.published]
        return self.wfile.write(json.dumps({"keys": keys}).encode())

    def log_message(self, *_):
        pass


def public(name):
    key, algorithm = KEYS[name]
    fields = jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True)
    return fields | {"kid": name, "alg": algorithm}


def token(name="rsa", kid=None, key=None, algorithm=None, **changes):
    claims = {
        "sub": "ann",
        "iss": ISSUER,
        "aud": ["envName:live", AUDIENCE],
        "exp": time.time() + 600,
    }
    claims = {claim: value for claim, value in (claims | changes).items() if value is not None}
    signer = (key, algorithm) if algorithm else KEYS[name]
    return jwt.encode(claims, *signer, headers={"kid": kid or name})


@pytest.fixture(scope="module")
def key_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), KeySet) as server:
        server.published, server.is_down, server.fetches = ["rsa", "ec", "p384"], False, 0
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def host(key_server, tmp_path_factory):
    url = f"http://127.0.0.1:{key_server.server_port}/jwks.json"
    flags = "--jwks-url", url, "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE
    with hosted(str(tmp_path_factory.mktemp("games") / "games.db"), *flags) as started:
        yield started


def answer(host, sent):
    return refusal(Player(host.channel, sent).ListGames)


def test_the_player_is_the_token_s_sub(host):
    game = Player(host.channel, token(iat=time.time() + 30)).against_the_computer()
    assert game.red.player == "ann"
    assert Player(host.channel, token("ec")).GetGame(game_id=game.id) == game
    assert "NOT_FOUND" in refusal(Player(host.channel, token(sub="bo")).GetGame, game_id=game.id)


REFUSED = {
    "expired": {"exp": time.time() - 1},
    "without an end": {"exp": None},
    "not yet valid": {"nbf": time.time() + 6_000},
    "another audience": {"aud": "upid:chess"},
    "no audience": {"aud": None},
    "another issuer": {"iss": "https://elsewhere.example"},
    "no player": {"sub": None},
    "an empty player": {"sub": ""},
    "a player with a NUL": {"sub": "a\0"},
    "a guest's name": {"sub": "guest:0123"},
    "a key's name": {"sub": "key:"},
    "HS256": {"key": "x" * 32, "algorithm": "HS256"},
    "RS512": {"key": KEYS["rsa"][0], "algorithm": "RS512"},
    "ES384, though its key is published": {"name": "p384"},
    "unsigned": {"algorithm": "none"},
    "another key's id": {"name": "rotated", "kid": "ec"},
    "another kind of key's id": {"name": "ec", "kid": "rsa"},
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_token_is_refused_and_not_logged(host, name):
    sent = token(**REFUSED[name])
    assert answer(host, sent) == INVALID
    assert sent.split(".")[1][:30] not in host.server.log_path.read_text()


def test_unknown_key_ids_do_not_each_set_off_a_fetch(host, key_server):
    before = key_server.fetches
    assert {answer(host, token("ec", kid=f"made-up-{n}")) for n in range(40)} == {INVALID}
    assert key_server.fetches - before < 10


@pytest.mark.slow
def test_known_keys_outlast_their_server_and_a_rotated_key_is_found(host, key_server):
    assert answer(host, token()) == "accepted"
    key_server.published, key_server.is_down = ["rotated"], True
    eventually(lambda: answer(host, token("rotated")) == "UNAVAILABLE KEY_SET_DOWN")
    before = key_server.fetches
    assert {answer(host, token("rotated")) for _ in range(40)} == {"UNAVAILABLE KEY_SET_DOWN"}
    assert key_server.fetches - before < 10
    assert answer(host, token()) == "accepted"
    key_server.is_down = False
    eventually(lambda: answer(host, token("rotated")) == "accepted")
    assert answer(host, token()) == INVALID
    key_server.published = ["rsa", "ec", "p384"]
    eventually(lambda: answer(host, token()) == "accepted")
