"""Takes a bout at a table a step on or back, by fighting it again from its orders and cards."""

from dataclasses import dataclass

from titlebout.toolkit import BlockingMethods
from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout_cli.saves.tables import OffPile, TableState


@dataclass
class Replayer:
    """Each step leaves the earlier state as it was, so a failed one loses nothing."""

    client: BlockingMethods
    language: str | None

    def restored(self, setup: Setup, off_pile: OffPile) -> TableState:
        return TableState(self._bout(setup, len(off_pile)), off_pile)

    def with_orders(self, now: TableState, orders: dict[str, str | None]) -> TableState:
        number = len(now.off_pile) + 1
        bout = self.client.bout(
            resume=now.bout.setup,
            orders=[{"round": number, **orders}],
            events_from_round=number,
            language=self.language,
        )
        return TableState(bout, [*now.off_pile, []])

    def with_card(self, now: TableState, card: int) -> TableState:
        *earlier, last = now.off_pile
        setup = _copy(now.bout.setup)
        setup.cards.append(card)
        return self.restored(setup, [*earlier, [*last, now.bout.next_card.on_the_clock]])

    def undone(self, now: TableState) -> TableState:
        """Without the round's last card or, if it has none, without its orders."""
        *earlier, last = now.off_pile
        setup = _copy(now.bout.setup)
        if last:
            del setup.cards[-1]
            return self.restored(setup, [*earlier, last[:-1]])
        setup.orders.sort(key=lambda orders: orders.round)
        del setup.orders[-1]
        return self.restored(setup, earlier)

    def gives_the_pile(self, now: TableState) -> bool:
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
