"""Finds out who is calling, and gives each caller the method that he may use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from titlebout_engine import Reason, Refusal
from titlebout_server.games.database import unavailable
from titlebout_server.games.players import GUEST, GUEST_TOKEN, Rate
from titlebout_server.games.recent import Recent
from titlebout_server.games.service import GameService
from titlebout_server.games.store import Store
from titlebout_server.games.tokens import SignedTokens, invalid_token
from titlebout_server.games.watching import Watchers
from titlebout_server.handlers.registry import Handlers, RpcMethod
from titlebout_server.scheduling.admission import Limit
from titlebout_server.scheduling.executor import Executor, Key
from titlebout_server.scheduling.lanes import Lane, Needs
from titlebout_server.security.keys import HeaderItems, Keys, digest_of, offered
from titlebout_server.settings import Hosting, Limits
from titlebout_server.telemetry.logs import Log

# A player's limits, where the server's own are not lower. Advice with its default bouts fits.
PLAYER_LIMITS = {
    "max_message_bytes": 65_536,
    "max_batch": 32,
    "max_lookups": 10_000,
    "max_bouts": 150_000,
    "max_entrants": 64,
}
_CALLS_AT_ONCE, _LONG_CALLS_AT_ONCE = 32, 2


class Gate:
    def __init__(
        self,
        settings: Hosting,
        keys: Keys | None,
        store: Store,
        executor: Executor,
        is_up: Callable[[], bool],
        log: Log,
    ) -> None:
        self._keys, self._store, self._executor, self._is_up = keys, store, executor, is_up
        self._takes_guests = settings.guests
        self._recent_guests = Recent[str]()
        self._tokens = SignedTokens(settings, log) if settings.jwks_url else None
        self._calls = Rate(Limit("max_player_calls", settings.max_player_calls))
        self._sign_ins = Rate(Limit("max_sign_ins", settings.max_sign_ins))

    def before(
        self, handlers: Handlers, limits: Limits, games: GameService, watchers: Watchers
    ) -> dict[str, RpcMethod]:
        """Every method of the server, each of which asks this gate first."""
        lower = {name: min(most, getattr(limits, name)) for name, most in PLAYER_LIMITS.items()}
        small = replace(limits, **lower, threads=1)
        for_players = handlers.methods_under(small)
        pairs = [(method, for_players[name]) for name, method in handlers.methods.items()]
        for rpc in games.DESCRIPTOR.methods:
            handle = getattr(watchers if rpc.server_streaming else games, rpc.name)
            pairs.append((method := handlers.method(rpc, handle, small), method))
        return {
            full.name: full._replace(admit=partial(self._admit, full, _for_players(less, small)))
            for full, less in pairs
        }

    async def caller(self, headers: HeaderItems, rpc: str = "") -> tuple[str | None, bytes]:
        """The player, or None for a key, and a digest to count the caller by."""
        if not (tokens := offered(headers)):
            message = "send a player's token or an API key, as 'authorization: Bearer TOKEN'"
            raise Refusal.of(Reason.API_KEY_MISSING, "", message)
        if self._keys and (key := self._keys.find(tokens)):
            return None, key
        token, player = tokens[0], None
        if self._takes_guests and GUEST_TOKEN.fullmatch(token):
            player = await self._guest(digest_of(token), rpc)
        elif self._tokens and "." in token:
            player = await self._tokens.player(token)
        if player is None:
            raise invalid_token("it is none of this server's keys or guests")
        return player, digest_of(player)

    def forget_the_rested(self) -> None:
        self._calls.forget_the_rested()
        self._sign_ins.forget_the_rested()

    async def _guest(self, digest: bytes, rpc: str) -> str | None:
        self._require_database()
        name = self._recent_guests.take(digest)
        # An order needs no query, since a guest who has been forgotten has no game left.
        if not name or rpc != "PlayRound":
            name = await self._executor.run(Needs(Lane.GAMES), lambda _: self._store.guest(digest))
        if rpc == "DeletePlayer":  # He may be forgotten already, and have lost the reply.
            return name or GUEST
        if name:
            self._recent_guests.put(digest, name)
        return name

    async def _admit(
        self, full: RpcMethod, for_players: RpcMethod, headers: HeaderItems, address: str
    ) -> tuple[RpcMethod, Key]:
        is_game = full.needs.lane is Lane.GAMES
        if full.name == "SignInGuest":
            self._sign_ins.spend(address)
            player, key = None, None
        else:
            player, key = await self.caller(headers, full.name)
        # An order is never turned away, as its deadline may be near. Games bound their number.
        if player and (not is_game or full.name == "CreateGame"):
            self._calls.spend(player)
        method = for_players if player else full
        if not is_game:
            return method, key
        self._require_database()
        return method._replace(handle=partial(method.handle, player=player)), key

    def _require_database(self) -> None:
        if not self._is_up():
            raise unavailable()


def _for_players(method: RpcMethod, limits: Limits) -> RpcMethod:
    at_once = _LONG_CALLS_AT_ONCE if method.needs.lane >= Lane.LONG else _CALLS_AT_ONCE
    needs = method.needs._replace(per_caller=Limit("max_player_calls_at_once", at_once))
    return method._replace(needs=needs, max_message_bytes=limits.max_message_bytes)
