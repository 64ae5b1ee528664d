"""Joins the attempts at a tournament into one stream, in which nothing comes twice."""

from collections import Counter
from typing import Any

from titlebout._calls.plans import Call
from titlebout._calls.retries import Attempts
from titlebout._calls.tournaments import LISTS
from titlebout._errors import TitleBoutError
from titlebout._requests.tournaments import completed
from titlebout.v1 import tournament_service_pb2 as wire


class Delivery:
    """What the caller has been given. `call` is the next attempt."""

    ENDING = "its summary"

    def __init__(self, call: Call, attempts: Attempts) -> None:
        self.call = call
        self.attempts = attempts
        self._start: wire.TournamentStart | None = None
        self._progress = -1
        self._finished = False
        self._delivered = Counter[str]()
        self._to_skip = Counter[str]()
        self._last: dict[str, bytes] = {}

    def news(self, update: wire.RunTournamentResponse) -> wire.RunTournamentResponse | None:
        return update if self._is_news(update) else None

    def _is_news(self, update: wire.RunTournamentResponse) -> bool:
        """Removes from an update what was delivered before, and says whether any is left."""
        kind = update.WhichOneof("update") or ""
        if kind == "start":
            return self._is_first(update.start)
        if kind == "progress":
            if update.progress.bouts <= self._progress:
                return False
            self._progress = update.progress.bouts
        elif kind in LISTS and not self._has_new_items(kind, getattr(getattr(update, kind), kind)):
            return False
        self._finished |= kind == "summary"
        self.attempts.succeeded()
        return True

    def pause_after(self, error: TitleBoutError) -> float | None:
        """How long to wait before the next attempt; None if all has come. Raises to give up."""
        if self._finished:
            return None
        if (pause := self.attempts.pause_after(error)) is None:
            raise error
        self._to_skip = self._delivered.copy()
        if self._start is not None:
            # Pins the defaults and the fingerprint, which a restarted server may not share.
            request: Any = self.call.request
            pinned = completed(self._start, request.tournament)
            # The server's roster is not sent back, so that the next start shows it again.
            del pinned.entrants[len(request.tournament.entrants) :]
            request.tournament.CopyFrom(pinned)
        return pause

    def _is_first(self, start: wire.TournamentStart) -> bool:
        if self._start is None:
            self._start = wire.TournamentStart()
            self._start.CopyFrom(start)
            return True
        if start != self._start:
            raise _changed()
        return False

    def _has_new_items(self, kind: str, items: Any) -> bool:
        if skipped := min(self._to_skip[kind], len(items)):
            self._to_skip[kind] -= skipped
            is_caught_up = not self._to_skip[kind]
            if is_caught_up and items[skipped - 1].SerializeToString() != self._last[kind]:
                raise _changed()
            del items[:skipped]
        if items:
            self._delivered[kind] += len(items)
            self._last[kind] = items[-1].SerializeToString()
        return bool(items)


def _changed() -> TitleBoutError:
    message = "the tournament was run again after a failure, and differs; has the roster changed?"
    return TitleBoutError(message, code="ABORTED", reason="TOURNAMENT_CHANGED")
