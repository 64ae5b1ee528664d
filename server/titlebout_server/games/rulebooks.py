"""The stateless calls, under the pack and the deck with which a game began."""

from functools import lru_cache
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


class Rulebook:
    def __init__(self, defaults: Defaults, threads: int | None, deck: Deck | None = None) -> None:
        self._bouts = BoutService(defaults, Limits(threads=threads), WorkCounts())
        # Unless it is the server's, a setup needs it in order to be replayed elsewhere.
        self.deck = deck

    def bout(self, **request: Any) -> Bout:
        reply = self._bouts.SimulateBout(pb.SimulateBoutRequest(**request), Job())
        return pb.SimulateBoutResponse.FromString(reply).bout

    def advice(self, **request: Any) -> pb.Advice:
        reply = self._bouts.Advise(pb.AdviseRequest(**request), Job())
        return pb.AdviseResponse.FromString(reply).advice


class Rulebooks:
    def __init__(self, store: Store, defaults: Defaults, threads: int | None) -> None:
        self._store, self._defaults, self._threads = store, defaults, threads
        self._loaded = Rulebook(defaults, threads)
        self._stored = lru_cache(maxsize=64)(self._read)

    def begin(self, **request: Any) -> Setup:
        """The setup of a bout before its first round. Its pack and deck are stored."""
        setup = self._loaded.bout(**request, seed=0, through_round=0).setup
        used = BoutSetup(self._defaults, pb.SimulateBoutRequest(**request)).simulator
        deck = deck_message(used.deck).SerializeToString()
        self._store.keep_rules(setup.fingerprint, used.pack.source, deck)
        setup.ClearField("deck")
        return setup

    def of(self, setup: Setup) -> Rulebook:
        return self._stored(setup.fingerprint, setup.options.edition)

    def _read(self, fingerprint: str, edition: str) -> Rulebook:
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
        return Rulebook(defaults, self._threads, None if deck == deck_message(usual) else deck)
