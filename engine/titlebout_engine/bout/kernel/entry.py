"""The kernel's one entry point. A second would compile the whole flow again."""

from titlebout_engine.bout.kernel.ratings import size_up
from titlebout_engine.bout.kernel.records import BoutArray, CardArray, PairingArray, ResultArray
from titlebout_engine.bout.kernel.rounds import fight
from titlebout_engine.ring.cards import JUDGES


def play(arena: BoutArray, cards: CardArray, pairings: PairingArray, results: ResultArray) -> None:
    """Fight each pairing. Given none, bring the last bout's ratings up to date for its report."""
    bout = arena[0]
    for index in range(len(pairings)):
        pairing, result = pairings[index], results[index]
        fight(bout, cards[pairing.red], cards[pairing.blue], pairing.seed, pairing.rounds)
        result.winner, result.method = bout.winner, bout.method
        result.round_number = bout.round_number
        result.knockdowns = bout.fighters[0].times_down + bout.fighters[1].times_down
        for judge in range(JUDGES):
            result.totals[judge, 0] = bout.totals[judge, 0]
            result.totals[judge, 1] = bout.totals[judge, 1]
    if len(pairings) == 0:
        bout.recording = False
        size_up(bout, bout.fighters[0], bout.fighters[1])
