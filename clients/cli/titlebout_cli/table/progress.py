"""The orders and cards so far, and the bout that they give."""

from dataclasses import dataclass
from typing import NamedTuple

from titlebout.toolkit import BlockingMethods
from titlebout.v1.bouts_pb2 import Bout, Setup

# For each round that has orders, and each card of it: whether that came off the pile.
OffPile = list[list[bool]]


class Progress(NamedTuple):
    # Its events are those of the last round that has orders.
    bout: Bout
    off_pile: OffPile

    @property
    def turned(self) -> list[int]:
        """The cards that have come off the pile in this round."""
        flags = self.off_pile[-1] if self.off_pile else []
        cards = self.bout.setup.cards
        return [c for c, off in zip(cards[len(cards) - len(flags) :], flags, strict=True) if off]


@dataclass
class Replayer:
    """Each step leaves the earlier progress as it was, so a failed one loses nothing."""

    client: BlockingMethods
    language: str | None

    def restored(self, setup: Setup, off_pile: OffPile) -> Progress:
        return Progress(self._bout(setup, len(off_pile)), off_pile)

    def with_orders(self, now: Progress, orders: dict[str, str | None]) -> Progress:
        number = len(now.off_pile) + 1
        bout = self.client.bout(
            resume=now.bout.setup,
            orders=[{"round": number, **orders}],
            events_from_round=number,
            language=self.language,
        )
        return Progress(bout, [*now.off_pile, []])

    def with_card(self, now: Progress, card: int) -> Progress:
        *earlier, last = now.off_pile
        setup = _copy(now.bout.setup)
        setup.cards.append(card)
        return self.restored(setup, [*earlier, [*last, now.bout.next_card.on_the_clock]])

    def undone(self, now: Progress) -> Progress:
        """Without the round's last card or, if it has none, without its orders."""
        *earlier, last = now.off_pile
        setup = _copy(now.bout.setup)
        if last:
            del setup.cards[-1]
            return self.restored(setup, [*earlier, last[:-1]])
        setup.orders.sort(key=lambda orders: orders.round)
        del setup.orders[-1]
        return self.restored(setup, earlier)

    def gives_the_pile(self, now: Progress) -> bool:
        """Whether the round's cards were asked for off the pile just where `off_pile` says."""
        for flag in reversed(now.off_pile[-1] if now.off_pile else []):
            now = self.undone(now)
            if flag != now.bout.next_card.on_the_clock:
                return False
        return True

    def _bout(self, setup: Setup, rounds: int) -> Bout:
        # A finished bout's setup has no stop, and would run on into the next round after an undo.
        setup.through_round = rounds
        return self.client.bout(
            resume=setup, events_from_round=max(rounds, 1), language=self.language
        )


def _copy(setup: Setup) -> Setup:
    return Setup.FromString(setup.SerializeToString())
