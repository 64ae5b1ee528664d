"""All that is known of a finished tournament."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from titlebout.toolkit import enum_words
from titlebout.v1 import tournament_service_pb2 as pb


class Report(NamedTuple):
    tournament: pb.Tournament
    start: pb.TournamentStart
    matches: list[pb.Match]
    standings: list[pb.Standing]
    summary: pb.TournamentSummary
    # The text of the house pack, if it was fought under one.
    house_rules: str = ""
    # The first bouts, if they are to be shown.
    bouts: Sequence[pb.TournamentBout] = ()
    # The title at stake, by bout number.
    titles: Mapping[int, str] = MappingProxyType({})

    @property
    def is_repeated(self) -> bool:
        return self.start.tournament.repeat > 1

    @property
    def has_bracket(self) -> bool:
        return not self.is_repeated and any(stage.bracket for stage in self.start.stages)

    def namesakes(self) -> list[pb.Standing]:
        cards = Counter(standing.name for standing in self.standings)
        return [standing for standing in self.standings if cards[standing.name] > 1]

    def names(self, beside_seeds: bool = False) -> dict[int, str]:
        """By entrant. A shared name has the nickname too, or the row if that would not do."""
        names = {each.entrant: each.name for each in self.standings}
        cards = Counter((each.name, each.nickname) for each in self.standings)
        for each in self.namesakes():
            will_do = each.nickname and (beside_seeds or cards[each.name, each.nickname] == 1)
            names[each.entrant] += f" ({each.nickname if will_do else f'row {each.row}'})"
        return names

    def groups(self) -> dict[int, list[pb.Standing]]:
        """Each group's entrants, best first."""
        groups: dict[int, list[pb.Standing]] = {}
        for each in sorted(self.standings, key=lambda each: (each.group, each.group_place)):
            if each.group:
                groups.setdefault(each.group, []).append(each)
        return groups


def enum_names(enum: Any) -> dict[int, str]:
    """An enum's names without their prefix, by number."""
    words = enum_words(enum.DESCRIPTOR).items()
    return {number: word.upper() for word, number in words}


def of_bout(number: int, by_pairing: Sequence[str], bouts_each: int) -> str:
    return by_pairing[(number - 1) // bouts_each % len(by_pairing)]


class Titles(Mapping[int, str]):
    """The titles by bout number. They are worked out, since repeats may make billions of bouts."""

    def __init__(self, by_pairing: Sequence[str], bouts_each: int, repeats: int) -> None:
        self._by_pairing, self._bouts_each = by_pairing, bouts_each
        self._numbers = range(1, len(by_pairing) * bouts_each * repeats + 1)
        self._count = sum(map(bool, by_pairing)) * bouts_each * repeats

    def __getitem__(self, number: int) -> str:
        if number in self._numbers and (
            title := of_bout(number, self._by_pairing, self._bouts_each)
        ):
            return title
        raise KeyError(number)

    def __iter__(self) -> Iterator[int]:
        return filter(self.__contains__, self._numbers)

    def __len__(self) -> int:
        return self._count
