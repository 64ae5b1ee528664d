"""Invents names from a pack's lists."""

from collections.abc import Container, Iterator
from itertools import count

from titlebout_engine.charts.numbers import FighterNumbers
from titlebout_engine.ring.generator import output

_INITIALS = "ABCDEFGHJKLMNOPRSTVW"
# A name in use is drawn again, then with a middle initial, and at last with a number.
_PLAIN_TRIES, _UNNUMBERED_TRIES = 3, 12


def new_names(numbers: FighterNumbers, seed: int, taken: Container[str]) -> Iterator[str]:
    """Without end, none of them twice, and none that is `taken`."""
    lists = [each for each in numbers.names.values() for _ in range(each.weight)]
    draws, made = count(), set[str]()
    while True:
        for tries in count():
            luck = output(seed, index := next(draws))
            words = lists[(luck >> 48) % len(lists)]
            given = words.given[(luck >> 36 & 0xFFF) % len(words.given)]
            surname = words.stems[(luck >> 24 & 0xFFF) % len(words.stems)]
            if words.endings:
                surname += words.endings[(luck >> 12 & 0xFFF) % len(words.endings)]
            if tries >= _PLAIN_TRIES:
                given += f" {_INITIALS[(luck & 0xFFF) % len(_INITIALS)]}."
            name = f"{given} {surname}" + (f" {index}" if tries >= _UNNUMBERED_TRIES else "")
            if name not in made and name not in taken:
                break
        made.add(name)
        yield name
