"""The stateless calls, under the pack and the deck with which a game began."""

import threading
from functools import lru_cache, partial
from typing import Any

from titlebout.v1 import bout_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout.v1.deck_pb2 import Deck
from titlebout_engine import Job
from titlebout_engine.house_rules.files import parse_pack
from titlebout_server.codec.cards import deck_message, read_deck
from titlebout_server.games.store import Store
from titlebout_server.handlers.bout_setup import BoutSetup, Defaults
from titlebout_server.handlers.bouts import BoutService
from titlebout_server.handlers.packs import Packs
from titlebout_server.settings import Limits
from titlebout_server.telemetry.metrics import WorkCounts

# A bout is mostly Python, so threads that fought together would only take the interpreter in turns.
_one_at_a_time = threading.Lock()


class Rulebook:
    """For one call. `telling` has its choice of events and language, as SimulateBout takes them."""

    def __init__(self, bouts: BoutService, deck: Deck | None = None, **telling: Any) -> None:
        self._bouts, self._telling, self._last = bouts, telling, Bout()
        # Unless it is the server's, a setup needs it in order to be replayed elsewhere.
        self.deck = deck

    def bout(self, **request: Any) -> Bout:
        asked = pb.SimulateBoutRequest(**request, **self._telling)
        with _one_at_a_time:
            reply = self._bouts.SimulateBout(asked, Job())
        self._last = pb.SimulateBoutResponse.FromString(reply).bout
        return self._last

    def bout_of(self, setup: Setup) -> Bout:
        """A round that has just been fought is not fought again in order to be shown."""
        return self._last if self._last.setup == setup else self.bout(resume=setup)

    def advice(self, **request: Any) -> pb.Advice:
        reply = self._bouts.Advise(pb.AdviseRequest(**request), Job())
        return pb.AdviseResponse.FromString(reply).advice


class Rulebooks:
    def __init__(self, store: Store, defaults: Defaults, threads: int | None) -> None:
        self._store, self._defaults = store, defaults
        self._service = partial(BoutService, limits=Limits(threads=threads), counts=WorkCounts())
        self._stored = lru_cache(maxsize=64)(self._read)

    def begin(self, **request: Any) -> Setup:
        """The setup of a bout before its first round. Its pack and deck are stored."""
        setup = (
            Rulebook(self._service(self._defaults)).bout(**request, seed=0, through_round=0).setup
        )
        used = BoutSetup(self._defaults, pb.SimulateBoutRequest(**request)).simulator
        deck = deck_message(used.deck).SerializeToString()
        self._store.keep_rules(setup.fingerprint, used.pack.source, deck)
        setup.ClearField("deck")
        return setup

    def of(self, setup: Setup, **telling: Any) -> Rulebook:
        return Rulebook(*self._stored(setup.fingerprint, setup.options.edition), **telling)

    def _read(self, fingerprint: str, edition: str) -> tuple[BoutService, Deck | None]:
        row, defaults = self._store.rules(fingerprint), self._defaults
        loaded = (
            pack for pack in defaults.packs.all if (pack.id, pack.source) == (edition, row.pack)
        )
        pack = next(loaded, None) or parse_pack(edition, row.pack)
        deck = Deck.FromString(row.deck)
        usual = BoutSetup(defaults, pb.SimulateBoutRequest()).simulator.deck
        defaults = defaults._replace(
            packs=Packs(defaults.max_text, [pack]), deck=tuple(read_deck(deck))
        )
        return self._service(defaults), (None if deck == deck_message(usual) else deck)
