"""The kernel's one entry point. A second would compile the whole flow again."""

from titlebout_engine.bout.kernel.jit import Entry, array_of, offer_the_core
from titlebout_engine.bout.kernel.ratings import size_up
from titlebout_engine.bout.kernel.records import (
    BOUT,
    FIGHTER_CARD,
    PAIRING,
    RESULT,
    Record,
)
from titlebout_engine.bout.kernel.rounds import fight
from titlebout_engine.ring.cards import JUDGES

# About a fifth of a millisecond.
_BOUTS_BETWEEN_OFFERS = 32


def _play(arena: Record, cards: Record, pairings: Record, results: Record) -> None:
    """Fight each pairing. Given none, bring the last bout's ratings up to date for its report."""
    bout = arena[0]
    for index in range(len(pairings)):
        if (index + 1) % _BOUTS_BETWEEN_OFFERS == 0:
            offer_the_core()
        pairing, result = pairings[index], results[index]
        fight(bout, cards[pairing.red], cards[pairing.blue], pairing.seed)
        result.winner, result.method, result.round_number = (
            bout.winner,
            bout.method,
            bout.round_number,
        )
        result.knockdowns = bout.fighters[0].times_down + bout.fighters[1].times_down
        for judge in range(JUDGES):
            result.totals[judge, 0] = bout.totals[judge, 0]
            result.totals[judge, 1] = bout.totals[judge, 1]
    if len(pairings) == 0:
        bout.recording = False
        size_up(bout, bout.fighters[0], bout.fighters[1])


PLAY = Entry(_play, *map(array_of, (BOUT, FIGHTER_CARD, PAIRING, RESULT)))
