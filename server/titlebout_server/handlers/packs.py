"""The packs that a server has."""

from collections.abc import Iterable

from titlebout_engine import EDITIONS, Reason, Refusal
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.faults import unknown_name
from titlebout_server.limits import too_long


class Packs:
    def __init__(self, max_text: int, more_packs: Iterable[Pack] = ()) -> None:
        self.all = tuple({p.id: p for p in (*map(load_pack, EDITIONS), *more_packs)}.values())
        self.default = self.all[0]
        self._by_edition = {"": self.default} | {pack.id: pack for pack in self.all}
        self._max_text = max_text
        # With the server's deck, once that is loaded.
        self.bout_fingerprints: dict[Pack, str] = {}

    def pack(self, edition: str) -> Pack:
        if edition in self._by_edition:
            return self._by_edition[edition]
        if len(edition) > self._max_text:
            raise Refusal([too_long("edition", edition, self._max_text)])
        raise unknown_name(Reason.UNKNOWN_EDITION, "edition", edition, (p.id for p in self.all))
