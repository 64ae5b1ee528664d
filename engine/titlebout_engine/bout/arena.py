"""Puts fighters, deck, rules and options into the records that the kernel reads."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from titlebout_engine.bout.kernel import records
from titlebout_engine.bout.kernel.dealing import CardsRanOut
from titlebout_engine.bout.loader import KERNEL, Kernel
from titlebout_engine.bout.options import (
    MAX_ROUNDS,
    STANDING_ORDERS,
    BoutOptions,
    notes_on,
    seeded_by_round,
)
from titlebout_engine.bout.results import Setup
from titlebout_engine.bout.saved import BoutProgress
from titlebout_engine.bout.tables import Tables, tables_for
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.traits import trait_rows
from titlebout_engine.checks.stoppages import stoppage_limits
from titlebout_engine.execution.jobs import Job
from titlebout_engine.ring import generator
from titlebout_engine.ring.bout_terms import EventKind, Method, Punch
from titlebout_engine.ring.cards import INJURY, RN, SPECIAL
from titlebout_engine.ring.deck import Deck, Incident, SpecialAction
from titlebout_engine.ring.fighters import Fighter, HittingBands, Strategy, has_anger, usual_style
from titlebout_engine.ring.officials import CornerQuality
from titlebout_engine.ring.tactics import Tactic

Array = NDArray[Any]

# Some hundredths of a second of work, so that a cancel is noticed soon.
CHUNK_BOUTS = 4_096

# Its fields are read by NumPy's own code, which is quicker than that of a record.
_PLAIN_BOUT = np.dtype((np.void, records.BOUT))
_CHANGING_BYTES = cast(Any, records.BOUT.fields)["rules"][1]

BLOCKED_RESULT = 1
_BLOCKED = (Punch.BLOCKED, 1)
_PAST_THE_BANDS = (Punch.UPPERCUT, 2)
_BANDS = [(Punch[name[:-1].upper()], int(name[-1])) for name in HittingBands._fields]


def fighter_cards(fighters: Sequence[Fighter], pack: Pack) -> Array:
    return np.frombuffer(bytearray().join(map(_card, fighters, repeat(pack))), records.FIGHTER_CARD)


@lru_cache(maxsize=1024)
def _card(fighter: Fighter, pack: Pack) -> bytes:
    by_result: list[tuple[Punch, int]] = []
    for top, band in zip([*fighter.hitting, RN.faces[-1]], [*_BANDS, _PAST_THE_BANDS], strict=True):
        by_result += [band] * (top + 1 - len(by_result))
    by_result[BLOCKED_RESULT] = _BLOCKED
    card = (
        sum(1 << row for row in trait_rows(pack, fighter.traits)) if fighter.traits else 0,
        fighter.style,
        has_anger(fighter.traits),
        fighter.overall or 0,
        fighter.endurance,
        fighter.corner or CornerQuality.AVERAGE,
        fighter.trainer or CornerQuality.AVERAGE,
        usual_style(fighter) or 0,
        fighter.tactic or Tactic.NONE,
        tuple(fighter.ratings),
        tuple(fighter.fatigued_ratings or fighter.ratings),
        [records.UNRATED if n is None else max(0, n) for n in fighter.strategy or Strategy()],
        *zip(*by_result, strict=True),
        0,  # The record's padding.
    )
    return np.array(card, records.FIGHTER_CARD).tobytes()


def seeds(root: int, indexes: Array) -> Array:
    """`generator.output` for many indexes at once."""
    states: Any = (indexes.astype(np.uint64) + np.uint64(1)) * np.uint64(generator.GAMMA)
    return np.asarray(generator.mix(states + np.uint64(root)))


class PackAndDeck:
    """A pack in one era, with a deck. It is its own key in the caches of what follows from it."""

    def __init__(self, pack: Pack, tables: Tables, deck: Deck) -> None:
        self.pack, self.tables, self.deck = pack, tables, deck


_rules = lru_cache(maxsize=16)(PackAndDeck)


@lru_cache(maxsize=16)
def _empty_arena(rules: PackAndDeck) -> bytes:
    tables, deck = rules.tables, rules.deck
    arena = np.zeros(1, records.BOUT)
    arena["rules"] = tables.rules
    cards = arena["deck"][0]
    for field in ("control", "action", "special", "result", "position", "rn", "kd", "ko", "count"):
        cards[field] = [getattr(card, field) or 0 for card in deck]
    cards["cut"] = [card.cut or records.NO_CUT for card in deck]
    cards["judges"] = [card.judges for card in deck]
    cards["number"] = range(1, len(deck) + 1)
    columns = arena["columns"][0, 1:].T
    columns[records.KD2_COLUMN] = [card.kd2 or card.kd for card in deck]
    for column, number, shown in (
        (records.INJURY_COLUMN, INJURY, [card.injury for card in deck]),
        (records.SPECIAL_COLUMN, SPECIAL, [card.special_action for card in deck]),
    ):
        # Without the column, a card's place in the deck is the roll.
        faces = number.faces if set(shown) == {None} else shown
        columns[column] = [(face or 0) + 1 for face in faces]
    return arena.tobytes()


@lru_cache(maxsize=32)
def _incident_cards(rules: PackAndDeck, incident: Incident) -> list[int]:
    lulls = {at: card for at, card in enumerate(rules.deck) if card.special is SpecialAction.LULL}
    if any(card.incident for card in lulls.values()):
        return [at for at, card in lulls.items() if card.incident is incident]
    return list(lulls)[incident - 1 : incident]


@lru_cache(maxsize=256)
def _numbers(options: BoutOptions) -> tuple[int, ...]:
    return tuple(
        sum({1 << kind for kind in each}) if isinstance(each, tuple) else each or 0
        for each in options
    )


class Arena:
    """One thread's place to fight bouts under one set of resolved options."""

    def __init__(
        self, pack: Pack, deck: Deck, options: BoutOptions, job: Job | None = None
    ) -> None:
        assert options.year is not None
        self.tables = tables_for(pack, options.year, job)
        self.rules = _rules(pack, self.tables, deck)
        memory = self._memory(_empty_arena(self.rules))
        self.record = np.frombuffer(memory, records.BOUT)
        self.bout = bout = np.frombuffer(memory, _PLAIN_BOUT)[0]
        bout["options"] = _numbers(options)
        for incident, is_on in zip(
            Incident, (options.injuries, options.special_actions), strict=True
        ):
            if is_on:
                # Such a card's special action is its kind of event.
                bout["deck"]["special"][_incident_cards(self.rules, incident)] = EventKind[
                    incident.name
                ]
                bout["reads_kd2"] = True
        if (
            options.red_injuries
            or options.blue_injuries
            or options.red_cut_points
            or options.blue_cut_points
        ):
            for blank, side in zip(bout["blank"], ("red", "blue"), strict=True):
                blank["injured"] = bout["options"][f"{side}_injuries"]
                blank["cut_points"] = blank["cut_points_taken"] = bout["options"][
                    f"{side}_cut_points"
                ]
        for name in STANDING_ORDERS:
            if order := getattr(options, name):
                bout["orders"][name] = order
        bout["through_round"] = MAX_ROUNDS
        bout["stoppage_limits"] = stoppage_limits(pack, options.referee_stoppage)

    def _memory(self, empty: bytes) -> bytearray:
        return bytearray(empty)

    def copy_record(self) -> Array:
        """For another thread."""
        return np.frombuffer(bytearray(self.record.view(np.uint8).data), records.BOUT)

    def follow(self, play: Setup) -> None:
        """Take a bout's orders, cards and last round."""
        bout = self.bout
        bout["seeded_by_round"] = seeded_by_round(play.orders)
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

    def replay(self, setup: Setup, kernel: Kernel, recording: bool = False) -> None:
        """Fight one bout as far as its setup goes."""
        cards = fighter_cards([setup.red, setup.blue], self.rules.pack)
        one = paired([np.uint64(setup.seed or 0)])
        self.follow(setup)
        self.bout["recording"] = recording
        with suppress(CardsRanOut):
            fight_in(self.record, cards, one, kernel)
        fight_in(self.record, cards, one[:0], kernel)  # This brings the ratings up to date.

    def notes(self, setup: Setup) -> tuple[str, ...]:
        return notes_on(setup.options, self.rules.pack, (setup.red, setup.blue))

    @property
    def progress(self) -> BoutProgress:
        bout = self.bout
        number, method, waits = int(bout["round_number"]), bout["method"], bool(bout["wanted_for"])
        # A real table begins each round at once, but nothing is decided until a card is turned.
        is_untouched = waits and bout["cards_used"] == bout["cards_before_round"]
        played = max(0, number - 1) if is_untouched else number
        return BoutProgress(played, played + int(method == Method.RETIREMENT), bool(method), waits)

    def leave_open(self, saved: Setup, played: int) -> None:
        """Have every bout repeat the played rounds, and take the rest from its own seed."""
        bout = self.bout
        self.follow(saved._replace(through_round=None))
        bout["seeded_by_round"], bout["deals_on"] = False, bout["at_table"]
        if saved.seed is not None:
            bout["orders"]["seed"] = seeds(saved.seed, np.arange(MAX_ROUNDS + 1))
        bout["orders"]["has_seed"] = (np.arange(MAX_ROUNDS + 1) <= played) & (saved.cards is None)


class ReusedArena(Arena):
    """For a single bout. It is good only until its thread makes the next."""

    _last = threading.local()

    def _memory(self, empty: bytes) -> bytearray:
        last = self._last
        if getattr(last, "empty", None) is empty:
            last.memory[:_CHANGING_BYTES] = memoryview(empty)[:_CHANGING_BYTES]
        else:
            last.empty, last.memory = empty, bytearray(empty)
        memory: bytearray = last.memory
        return memory


def paired(bout_seeds: Any) -> Array:
    """For each seed, a bout of the first card against the second."""
    pairings = np.zeros(len(bout_seeds), records.PAIRING)
    pairings["seed"], pairings["blue"] = bout_seeds, 1
    return pairings


def fight_in(arena: Array, cards: Array, pairings: Array, kernel: Kernel | None = None) -> Array:
    """Unless it is given a kernel, this waits for the compiled one."""
    results = np.empty(len(pairings), records.RESULT)
    # The generator wraps round on purpose, which NumPy remarks on when nothing is compiled.
    with np.errstate(over="ignore"):
        (kernel or KERNEL.load())(arena, cards, pairings, results)
    return results
