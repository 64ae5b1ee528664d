"""Which bouts of a fight card are for a title."""

from collections.abc import Iterator, Mapping, Sequence


class Titles(Mapping[int, str]):
    """The titles by bout number. They are worked out, since repeats may make billions of bouts."""

    def __init__(self, by_pairing: Sequence[str], bouts_each: int, repeats: int) -> None:
        self._by_pairing, self._bouts_each = by_pairing, bouts_each
        self._numbers = range(1, len(by_pairing) * bouts_each * repeats + 1)
        self._count = sum(map(bool, by_pairing)) * bouts_each * repeats

    def __getitem__(self, number: int) -> str:
        if number in self._numbers:
            pairing = (number - 1) // self._bouts_each % len(self._by_pairing)
            if title := self._by_pairing[pairing]:
                return title
        raise KeyError(number)

    def __iter__(self) -> Iterator[int]:
        return filter(self.__contains__, self._numbers)

    def __len__(self) -> int:
        return self._count
