"""Picks a tournament's entrants from a roster."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from titlebout import TitleBoutError
from titlebout_engine import Refusal
from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.files import key_of
from titlebout_engine.ring.wording import counted
from titlebout_engine.rosters import FighterIndex, RosterEntry

_FLAG = "--entrants"

# Gives the index of the card that a name picks, or else what is wrong with the name.
Finder = Callable[[str], int | str]


def finder(cards: Sequence[RosterEntry]) -> Finder:
    misses = 0
    search = FighterIndex(cards)

    @cache
    def find(name: str) -> int | str:
        nonlocal misses
        if len(places := search.places(name)) == 1:
            return places[0]
        misses += 1
        # Suggesting cards takes milliseconds, so it is only for the faults that are shown.
        if misses <= FAULTS_SHOWN:
            try:
                search.find(name)
            except Refusal as refusal:
                return refusal.faults[0].message
        return f"{quoted(name)} fits {len(places) or 'no'} card{'s' * bool(places)}"

    return find


def first_of(faults: Sequence[str]) -> list[str]:
    """The first faults, and a count of the rest."""
    more = len(faults) - FAULTS_SHOWN
    return [*faults[:FAULTS_SHOWN], *[f"and {counted(more, 'more fault')}"] * (more > 0)]


def chosen(cards: Sequence[RosterEntry], given: Sequence[str]) -> list[RosterEntry]:
    """Those who are named, in that order; for a lone number, so many of the best rated."""
    if len(given) == 1 and given[0].isdecimal() and len(given[0]) < 10:
        return _best(cards, int(given[0]))
    find, faults = finder(cards), []
    picked: dict[int, str] = {}
    for name in _names(cards, given):
        if isinstance(found := find(name), str):
            faults.append(found)
        elif found in picked:
            faults.append(f"{quoted(picked[found])} and {quoted(name)} are the same card")
        else:
            picked[found] = name
    if faults or len(picked) < 2:
        raise TitleBoutError(f"{_FLAG}: {'; '.join(first_of(faults)) or 'name at least two'}")
    return [cards[index] for index in picked]


def _best(cards: Sequence[RosterEntry], count: int) -> list[RosterEntry]:
    if not 2 <= count <= len(cards):
        raise TitleBoutError(f"{_FLAG}: is {count}; must be from 2 to the roster's {len(cards)}")
    ranked = sorted(range(len(cards)), key=lambda index: -(cards[index].fighter.overall or 0))
    return [cards[index] for index in sorted(ranked[:count])]


def _names(cards: Sequence[RosterEntry], given: Sequence[str]) -> Iterator[str]:
    """A comma parts two names, unless it is within a card's own."""
    with_commas = [card.fighter.name for card in cards if "," in card.fighter.name]
    whole = {tuple(map(key_of, name.split(","))) for name in with_commas}
    sizes = sorted(set(map(len, whole)), reverse=True)
    for text in given:
        parts = text.split(",")
        while parts:
            size = next((n for n in sizes if tuple(map(key_of, parts[:n])) in whole), 1)
            if name := ",".join(parts[:size]).strip():
                yield name
            del parts[:size]
