"""The least that a bout could cost: a compiled loop that only deals each round's cards."""

import numba
import numpy as np
from numpy.typing import NDArray

from titlebout_engine.ring import generator
from titlebout_engine.ring.deck import DECK_SIZE

CARDS_A_ROUND = 50

# All unsigned: a signed operand would make floats, and a signed index is tested for wrapping.
_GAMMA = np.uint64(generator.GAMMA)
_FIRST = np.uint64(generator.FIRST_MULTIPLIER)
_SECOND = np.uint64(generator.SECOND_MULTIPLIER)


@numba.njit(nogil=True)
def deal(field: NDArray[np.uint8], rounds: int, state: np.uint64) -> int:
    """The sum of one field over the cards dealt. The field itself is shuffled, to save a load."""
    cards = field.copy()
    total = 0
    for _ in range(rounds):
        for dealt in range(CARDS_A_ROUND):
            state += _GAMMA
            z = (state ^ (state >> np.uint64(30))) * _FIRST
            z = (z ^ (z >> np.uint64(27))) * _SECOND
            z ^= z >> np.uint64(31)
            top = np.uint64(dealt)
            place = top + ((z >> np.uint64(32)) * np.uint64(DECK_SIZE - dealt) >> np.uint64(32))
            card = cards[place]
            cards[place] = cards[top]
            cards[top] = card
            total += card
    return total


def deal_plainly(field: list[int], rounds: int, seed: int) -> int:
    """The same sum from the engine's own generator, to prove the compiled loop."""
    cards, total = field.copy(), 0
    for draw in range(rounds * CARDS_A_ROUND):
        top = draw % CARDS_A_ROUND
        place = generator.pick(tuple(range(top, DECK_SIZE)), seed, draw)
        cards[top], cards[place] = cards[place], cards[top]
        total += cards[top]
    return total
