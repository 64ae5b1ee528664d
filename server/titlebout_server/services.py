"""The services, for a host program to put behind its own transports."""

from collections.abc import Iterable

from titlebout_server.assembly import Assembly
from titlebout_server.keys import Keys
from titlebout_server.ledger import Ledger
from titlebout_server.logs import Log, silent_log
from titlebout_server.settings import Content, Limits, Settings


class Services(Assembly):
    """Making these starts nothing. Raises `Refusal` if one of the content's files is faulty.

    With `api_keys`, every call needs one of them. `log` is a structlog logger, which gets a line
    for each failure and for one success in `log_every`. Without it nothing is logged.
    """

    def __init__(
        self,
        limits: Limits | None = None,
        content: Content | None = None,
        *,
        api_keys: Iterable[str] | None = None,
        log: Log | None = None,
        log_every: int = Settings.log_every,
    ) -> None:
        keys = None if api_keys is None else Keys(api_keys)
        super().__init__(
            limits or Limits(), content, keys, Ledger(), log or silent_log(), log_every
        )
