"""Players' names, guests' tokens, and how often a caller may call."""

import re
import secrets
from time import monotonic

from titlebout_engine import Reason, Refusal
from titlebout_server.games.store import Store
from titlebout_server.scheduling.admission import Limit
from titlebout_server.security.keys import digest_of

# Whom a key plays as if it names nobody. No token may claim this name, or a guest's.
KEY_PLAYER = "key:"
# It begins each guest's name, and alone it is nobody's.
GUEST = "guest:"
OUR_NAMES = (KEY_PLAYER, GUEST)
GUEST_TOKEN = re.compile("guest_[0-9a-f]{64}")
_LONGEST_NAME = 255
_MINUTE = 60


def valid_player(name: str, field: str) -> str:
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        message = f"must be 1-{_LONGEST_NAME} printable characters"
        raise Refusal.of(Reason.UNKNOWN_VALUE, field, message)
    return name


def new_guest(store: Store) -> tuple[str, str]:
    """Its token and its name."""
    token, player = f"guest_{secrets.token_hex(32)}", GUEST + secrets.token_hex(12)
    store.add_guest(digest_of(token), player)
    return token, player


class Rate:
    """Each caller may spend a minute's calls at once, and gets them back evenly over a minute."""

    def __init__(self, per_minute: Limit) -> None:
        self._limit = per_minute
        self._rested_at: dict[str, float] = {}

    def spend(self, caller: str) -> None:
        now = monotonic()
        rested_at = max(now, self._rested_at.get(caller, now)) + _MINUTE / self._limit.allowed
        if rested_at > now + _MINUTE:
            raise self._limit.reached()
        self._rested_at[caller] = rested_at

    def forget_the_rested(self) -> None:
        now = monotonic()
        self._rested_at = {caller: at for caller, at in self._rested_at.items() if at > now}
