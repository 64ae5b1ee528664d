"""Puts fighters, deck, rules and options into the records that the kernel reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlebout_engine.bout.kernel import records
from titlebout_engine.bout.loader import KERNEL, Kernel
from titlebout_engine.bout.options import MAX_ROUNDS, BoutOptions, Play
from titlebout_engine.bout.tables import Tables, tables_for
from titlebout_engine.charts.pack import Pack
from titlebout_engine.ring import generator
from titlebout_engine.ring.bout_terms import Punch
from titlebout_engine.ring.cards import RN
from titlebout_engine.ring.deck import Deck
from titlebout_engine.ring.fighters import Fighter, HittingBands, has_anger

Array = NDArray[Any]

# Some hundredths of a second of work, so that a cancel is noticed soon.
CHUNK_BOUTS = 4_096

BLOCKED_RESULT = 1
_BLOCKED = (Punch.BLOCKED, 1)
_PAST_THE_BANDS = (Punch.UPPERCUT, 2)
_BANDS = [(Punch[name[:-1].upper()], int(name[-1])) for name in HittingBands._fields]


def fighter_cards(fighters: Sequence[Fighter]) -> Array:
    return np.frombuffer(bytearray().join(map(_card, fighters)), records.FIGHTER_CARD)


@lru_cache(maxsize=1024)
def _card(fighter: Fighter) -> bytes:
    by_result: list[tuple[Punch, int]] = []
    for top, band in zip([*fighter.hitting, RN.faces[-1]], [*_BANDS, _PAST_THE_BANDS], strict=True):
        by_result += [band] * (top + 1 - len(by_result))
    by_result[BLOCKED_RESULT] = _BLOCKED
    card = (
        fighter.style,
        has_anger(fighter.traits),
        fighter.overall or 0,
        fighter.endurance,
        tuple(fighter.ratings),
        tuple(fighter.fatigued_ratings or fighter.ratings),
        *zip(*by_result, strict=True),
    )
    return np.array(card, records.FIGHTER_CARD).tobytes()


def seeds(root: int, indexes: Array) -> Array:
    """`generator.output` for many indexes at once."""
    states: Any = (indexes.astype(np.uint64) + np.uint64(1)) * np.uint64(generator.GAMMA)
    return np.asarray(generator.mix(states + np.uint64(root)))


@lru_cache(maxsize=16)
def _empty_arena(tables: Tables, deck: Deck) -> bytes:
    arena = np.zeros(1, records.BOUT)
    arena["rules"] = tables.rules
    cards = arena["deck"][0]
    for field in ("control", "action", "special", "result", "position", "rn", "kd", "ko", "count"):
        cards[field] = [getattr(card, field) or 0 for card in deck]
    cards["cut"] = [card.cut or records.NO_CUT for card in deck]
    cards["judges"] = [card.judges for card in deck]
    cards["number"] = range(1, len(deck) + 1)
    return arena.tobytes()


class Arena:
    """One thread's place to fight bouts under one set of resolved options."""

    def __init__(self, pack: Pack, deck: Deck, options: BoutOptions) -> None:
        assert options.year is not None
        self.tables = tables_for(pack, options.year)
        self.record = np.frombuffer(bytearray(_empty_arena(self.tables, deck)), records.BOUT)
        self.bout = bout = self.record[0]
        bout["options"] = tuple(value or 0 for value in options)
        bout["orders"]["red_style"] = options.red_style or 0
        bout["orders"]["blue_style"] = options.blue_style or 0
        bout["through_round"] = MAX_ROUNDS

    def copy_record(self) -> Array:
        """For another thread."""
        return np.frombuffer(bytearray(self.record.view(np.uint8).data), records.BOUT)

    def follow(self, play: Play, recording: bool) -> None:
        bout = self.bout
        bout["recording"], bout["seeded_by_round"] = recording, play.seeded_by_round
        if play.through_round is not None:
            bout["through_round"] = play.through_round
        if play.cards is not None:
            bout["at_table"], bout["table_cards"] = True, len(play.cards)
            bout["table"][: len(play.cards)] = play.cards
        for given in play.orders:
            orders = bout["orders"][given.round]
            orders["has_seed"] = given.seed is not None
            for name, value in given._asdict().items():
                if name != "round" and value is not None:
                    orders[name] = value

    def fight(
        self, cards: Array, red: Any, blue: Any, bout_seeds: Any, kernel: Kernel | None = None
    ) -> Array:
        """A `RESULT` for each seed. `red` and `blue` are positions in `cards`."""
        pairings = np.empty(len(bout_seeds), records.PAIRING)
        pairings["seed"], pairings["red"], pairings["blue"] = bout_seeds, red, blue
        return fight_in(self.record, cards, pairings, kernel)


def fight_in(arena: Array, cards: Array, pairings: Array, kernel: Kernel | None = None) -> Array:
    """Unless it is given a kernel, this waits for the compiled one."""
    results = np.empty(len(pairings), records.RESULT)
    # The generator wraps round on purpose, which NumPy remarks on when nothing is compiled.
    with np.errstate(over="ignore"):
        (kernel or KERNEL.load())(arena, cards, pairings, results)
    return results
