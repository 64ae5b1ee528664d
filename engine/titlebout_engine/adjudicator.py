"""The engine's front door for table checks."""

from collections.abc import Sequence
from typing import Annotated, Any

from titlebout_engine.charts.loader import DEFAULT_EDITION, load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.memo import Memo
from titlebout_engine.checks.odds import Odds, odds
from titlebout_engine.checks.ruling import Check, OutcomeT, Ruling, checked, make_ruling
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.cards import Card
from titlebout_engine.ring.generator import MASK, SEEDS, new_seed
from titlebout_engine.validation.hints import validated_value

_MOST_RULINGS = 8_192


class Adjudicator:
    """Rules on the checks of one edition. Safe to share between threads.

    It remembers its latest rulings, unless `remember` is false.
    """

    def __init__(self, edition: str | Pack = DEFAULT_EDITION, *, remember: bool = True) -> None:
        self.pack = edition if isinstance(edition, Pack) else load_pack(edition)
        self._memo: Memo[Ruling[Any]] | None = Memo() if remember else None
        self._remembered = 0

    def resolve(
        self,
        check: Check[OutcomeT],
        *,
        cards: Sequence[Card] = (),
        seed: int | None = None,
        manual: bool = False,
    ) -> Ruling[OutcomeT]:
        """Make a check. Rolls read `cards`, then `seed`; with neither, a seed is picked.

        Raises `Refusal` for bad input, or when the cards run out and no seed may be used.
        """
        if seed is None:
            if not cards and not manual:
                seed = new_seed()
        elif type(seed) is not int or not 0 <= seed <= MASK:
            seed = validated_value(Annotated[int, SEEDS], seed, "seed")
        rolls_from = None if manual else seed
        if self._memo is None:
            return make_ruling(check, Table(self.pack, cards, rolls_from), seed)
        try:
            ruling = self._memo.find((type(check), check), cards, rolls_from)
        except TypeError:  # A list among the inputs, or a card without a number.
            check, ruling = checked(check, self.pack), None
        if ruling is None:
            table = Table(self.pack, cards, rolls_from)
            ruling = make_ruling(check, table)
            if self._remembered >= _MOST_RULINGS:
                self._memo, self._remembered = Memo(), 0
            turns = [(number, (face,), None) for number, face in table.draws]
            self._memo.keep((type(check), check), turns, ruling)
            self._remembered += 1
        return ruling if seed is None else ruling._replace(seed=seed)

    def odds(self, check: Check[OutcomeT], *, cards: Sequence[Card] = ()) -> Odds[OutcomeT]:
        """The exact odds of each outcome, once `cards` have been turned."""
        return odds(check, self.pack, cards)

    def look_up(self, chart: str, columns: bytes, rolls: bytes) -> bytes:
        """A row index for each column index and roll, without modifiers or explanation."""
        from titlebout_engine.charts.lookup import look_up  # Only this needs NumPy.

        return look_up(self.pack.chart(chart), columns, rolls)
