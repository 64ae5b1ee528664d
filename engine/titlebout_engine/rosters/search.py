"""Finds a fighter in a roster by what someone would type."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple, TypeVar

from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.rosters.reading import RosterEntry

T = TypeVar("T")

CANDIDATES_SHOWN = 10
_ROW = re.compile(r"\s*row\s*:\s*([0-9]{1,9})\s*", re.IGNORECASE)
# Letters that Unicode does not split into a base and an accent, and marks that people leave out.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øđðłħ\u0131", "oddlhi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
# These accents are those of Latin, Greek and Cyrillic. Other scripts' marks tell names apart.
_UNTYPED = re.compile("[\u0300-\u036f\ufe00-\ufe0f'`\u2018\u2019\u02bb\u02bc]")
_PUNCTUATION = re.compile(r"[\W_]+")
_COMPARED_CHARACTERS = 80
_COMPARED_CARDS = 100
_MISSPELLING_SIMILARITY = 0.6


class _Names(NamedTuple):
    name: str
    nickname: str
    both: str


def find_fighter(entries: Sequence[RosterEntry], query: str, field: str = "name") -> RosterEntry:
    """`field` names the query in a refusal. For many queries, keep a `FighterIndex`."""
    return FighterIndex(entries).find(query, field)


def find_official(names: Sequence[str], query: str) -> int:
    """The index of a name, which is found as a fighter's is. `row:1` is the first."""
    blank = Fighter._make([None] * len(Fighter._fields))._replace(nickname="", short_name="")
    entries = [RosterEntry(row, blank._replace(name=name)) for row, name in enumerate(names, 1)]
    return find_fighter(entries, query).row - 1


class FighterIndex:
    """Finds many fighters in one roster. Each table is made when a query first needs it."""

    def __init__(self, entries: Sequence[RosterEntry]) -> None:
        self._entries = entries

    def find(self, query: str, field: str = "name") -> RosterEntry:
        places = self.places(query)
        if len(places) == 1:
            return self._entries[places[0]]
        if places:
            message = f"{quoted(query)} fits {len(places)} cards: {self._candidates(places)}"
            raise Refusal.of(Reason.AMBIGUOUS_FIGHTER, field, message)
        row = _ROW.fullmatch(query)
        message = self._no_row(int(row[1])) if row else self._no_name(query)
        raise Refusal.of(Reason.UNKNOWN_FIGHTER, field, message)

    def places(self, query: str) -> Sequence[int]:
        """Those of the entries that fit best. It suggests nothing, which is what takes time."""
        if row := _ROW.fullmatch(query):
            return self._by_row.get(int(row[1]), [])
        return next(filter(None, self._matches(query)), [])

    @cached_property
    def _cards(self) -> list[_Names]:
        return list(map(_names_of, self._entries))

    @cached_property
    def _by_row(self) -> dict[int, list[int]]:
        return _places([entry.row] for entry in self._entries)

    @cached_property
    def _by_exact_name(self) -> dict[str, list[int]]:
        return _places([entry.fighter.name] for entry in self._entries)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _places([card.name] for card in self._cards)

    @cached_property
    def _by_both(self) -> dict[str, list[int]]:
        return _places([card.both] for card in self._cards)

    @cached_property
    def _by_pair(self) -> dict[str, list[int]]:
        return _places(_pairs(card.both) for card in self._cards)

    def _matches(self, query: str) -> Iterator[Sequence[int]]:
        """The places of the cards that fit, by ever looser standards."""
        yield self._by_exact_name.get(query, [])
        if not (wanted := folded(query)):
            return
        yield self._by_name.get(wanted, [])
        yield self._by_both.get(f" {wanted} ", [])
        cards, words = self._cards, set(wanted.split())
        # A card that fits has every pair of letters, so only those with the rarest are compared.
        having = (self._by_pair.get(pair, []) for word in words for pair in _pairs(word))
        places: Sequence[int] = min(having, key=len, default=range(len(cards)))
        for word in words:
            places = [place for place in places if word in cards[place].both]
        yield [place for place in places if wanted in cards[place].both]
        yield places

    def _no_row(self, row: int) -> str:
        message = f"row {row} has no card"
        if self._entries:
            message += f"; the cards are in rows {min(self._by_row)} to {max(self._by_row)}"
        return message

    def _no_name(self, query: str) -> str:
        message = f"{quoted(query)} fits no card"
        if (wanted := folded(query)) and (near := self._nearest(wanted[:_COMPARED_CHARACTERS])):
            message += f"; the nearest: {self._candidates(near)}"
        elif self._entries:
            message += f"; the roster has {self._candidates(range(len(self._entries)))}"
        return message

    def _nearest(self, wanted: str) -> list[int]:
        # Counting shared pairs of letters is cheap enough for every card; difflib is not.
        shared: Counter[int] = Counter()
        for pair in _pairs(f" {wanted} "):
            shared.update(self._by_pair.get(pair, []))
        similarity = {
            place: _similarity(self._cards[place], wanted)
            for place, _ in shared.most_common(_COMPARED_CARDS)
        }
        best = nlargest(CANDIDATES_SHOWN, similarity, key=similarity.__getitem__)
        return [place for place in best if similarity[place] >= _MISSPELLING_SIMILARITY]

    def _candidates(self, places: Sequence[int]) -> str:
        shown = ", ".join(_described(self._entries[place]) for place in places[:CANDIDATES_SHOWN])
        more = len(places) - CANDIDATES_SHOWN
        return f"{shown} and {more} more" if more > 0 else shown


def _places(keys_of_each: Iterable[Iterable[T]]) -> dict[T, list[int]]:
    places = defaultdict(list)
    for place, keys in enumerate(keys_of_each):
        for key in keys:
            places[key].append(place)
    return places


def _pairs(text: str) -> Iterable[str]:
    return dict.fromkeys(map(str.__add__, text, text[1:]))


def folded(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return _PUNCTUATION.sub(" ", _UNTYPED.sub("", text)).strip()
    text = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    # Composing again keeps a bare kana or a part of a Hangul syllable from matching the whole.
    text = unicodedata.normalize("NFC", _UNTYPED.sub("", text))
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in text)
    return " ".join("".join(kept).split())


def _names_of(entry: RosterEntry) -> _Names:
    name, nickname = folded(entry.fighter.name), folded(entry.fighter.nickname)
    return _Names(name, nickname, f" {name} {nickname} ")


def _similarity(card: _Names, wanted: str) -> float:
    both = card.both[:_COMPARED_CHARACTERS]
    texts = (card.name, card.nickname, both.strip(), *both.split())
    return max(SequenceMatcher(None, text[:_COMPARED_CHARACTERS], wanted).ratio() for text in texts)


def _described(entry: RosterEntry) -> str:
    name, nickname = entry.fighter.name, entry.fighter.nickname
    label = _printable(name) + (f' "{_printable(nickname)}"' if nickname else "")
    return f"{label} (row:{entry.row})"


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in text[:_COMPARED_CHARACTERS])
