"""Checks the JWTs of a game's own sign-in against its key set."""

import asyncio
from time import monotonic

import jwt

from titlebout_engine import Reason, Refusal
from titlebout_server.games.players import OUR_NAMES, valid_player
from titlebout_server.settings import Hosting
from titlebout_server.telemetry.logs import Log

_ALGORITHMS = ["RS256", "ES256"]
_FETCH_SECONDS = 3
# PyJWT pauses only after a fetch that succeeds, and would ask a server that is down for each call.
_PAUSE_SECONDS = 2
_FRESH_SECONDS = 300
# A phone's token is often newer than this machine's clock.
_CHECKS: jwt.types.Options = {"require": ["exp", "sub"], "verify_iat": False}


def invalid_token(why: str) -> Refusal:
    return Refusal.of(Reason.TOKEN_INVALID, "", f"the credential is refused: {why}")


class SignedTokens:
    """The last keys that could be fetched stay in use while their server is down."""

    def __init__(self, settings: Hosting, log: Log) -> None:
        self._settings, self._log = settings, log
        self._client = jwt.PyJWKClient(
            settings.jwks_url or "", cache_jwk_set=False, timeout=_FETCH_SECONDS
        )
        self._keys: dict[object, jwt.PyJWK] = {}
        self._fetching: asyncio.Task[None] | None = None
        self._fetched_at, self._is_down = 0.0, False

    async def player(self, token: str) -> str:
        try:
            key = await self._key(jwt.get_unverified_header(token).get("kid"))
            claims = jwt.decode(
                token,
                key,
                _ALGORITHMS,
                _CHECKS,
                audience=self._settings.jwt_audience,
                issuer=self._settings.jwt_issuer,
            )
        except (jwt.PyJWTError, RecursionError) as error:
            # Its own words may quote the token.
            raise invalid_token(f"it is no valid token ({type(error).__name__})") from None
        try:
            if not claims["sub"].startswith(OUR_NAMES):
                return valid_player(claims["sub"], "its sub")
        except Refusal as refusal:
            raise invalid_token(str(refusal)) from None
        raise invalid_token(f"its sub must not begin with {' or '.join(OUR_NAMES)}")

    async def _key(self, key_id: object) -> jwt.PyJWK:
        age = _FRESH_SECONDS if key_id in self._keys else _PAUSE_SECONDS
        if not self._fetching or (self._fetching.done() and monotonic() > self._fetched_at + age):
            self._fetching = asyncio.create_task(self._fetch())
        if key_id not in self._keys:
            await asyncio.wait([self._fetching], timeout=_FETCH_SECONDS)
        if key_id in self._keys:
            return self._keys[key_id]
        if self._is_down or not self._fetching.done():
            raise Refusal.of(Reason.KEY_SET_DOWN, "", "the sign-in's keys cannot be had; try again")
        raise invalid_token("its key is not in the sign-in's key set")

    async def _fetch(self) -> None:
        try:
            keys = await asyncio.to_thread(self._client.get_signing_keys)
        except (jwt.PyJWTError, OSError, ValueError) as error:
            self._log.error("key set failed", error=str(error))
            self._is_down = True
        else:
            self._keys, self._is_down = {key.key_id: key for key in keys}, False
        finally:
            self._fetched_at = monotonic()
